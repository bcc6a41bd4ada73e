import { sql } from 'kysely';
import { parse, type ComparisonOperator, type Node, type Operator } from '../../formula/syntax/parse.js';
import { toSqlBoolean, toSqlNumber, toSqlText, untranslatable } from './coerce.js';
import type { Dialect } from './dialect.js';
import { FUNCTIONS, sqlDivide, sqlPower } from './functions.js';
import {
  anyFails,
  choose,
  numberLiteral,
  textLiteral,
  type OperandKind,
  type SqlOperand,
  type Sql,
} from './operand.js';
import { columnOf, type Relation } from './relation.js';

/** Values of different kinds compare by kind, as in Excel. */
const KIND_RANKS: Record<OperandKind, number> = { number: 0, text: 1, boolean: 2 };

function comparable(operand: SqlOperand, operator: ComparisonOperator, dialect: Dialect): Sql {
  if (operand.kind === 'boolean') return toSqlBoolean(operand);
  if (operand.kind === 'number') return dialect.to15Digits(toSqlNumber(operand));
  const folded = dialect.lower(toSqlText(operand, dialect));
  return operator === '=' || operator === '<>' ? folded : dialect.collated(folded);
}

function compare(left: SqlOperand, operator: ComparisonOperator, right: SqlOperand, dialect: Dialect): Sql {
  const test = (a: Sql, b: Sql): Sql => sql`(${a} ${sql.raw(operator)} ${b})`;
  const asKind = (a: SqlOperand, b: SqlOperand): Sql =>
    test(comparable(a, operator, dialect), comparable(b, operator, dialect));
  if (left.kind === right.kind) return asKind(left, right);
  // A blank takes the kind of the other side, which is what makes [@price]="" true of it.
  const blankLike = ({ kind }: SqlOperand): SqlOperand => ({
    kind,
    value: { number: numberLiteral(0), text: textLiteral(''), boolean: sql`false` }[kind],
  });
  return choose(
    sql`${left.value} is null`,
    asKind(blankLike(right), right),
    choose(
      sql`${right.value} is null`,
      asKind(left, blankLike(left)),
      test(sql.lit(KIND_RANKS[left.kind]), sql.lit(KIND_RANKS[right.kind])),
    ),
  );
}

function applyOperator(left: SqlOperand, operator: Operator, right: SqlOperand, dialect: Dialect): SqlOperand {
  switch (operator) {
    case '+':
    case '-':
    case '*':
      return { kind: 'number', value: sql`(${toSqlNumber(left)} ${sql.raw(operator)} ${toSqlNumber(right)})` };
    case '/':
      return sqlDivide(toSqlNumber(left), toSqlNumber(right));
    case '^':
      return sqlPower(toSqlNumber(left), toSqlNumber(right));
    case '&':
      return { kind: 'text', value: sql`(${toSqlText(left, dialect)} || ${toSqlText(right, dialect)})` };
    default:
      return { kind: 'boolean', value: compare(left, operator, right, dialect) };
  }
}

function literal(value: unknown): SqlOperand {
  if (typeof value === 'number') return { kind: 'number', value: numberLiteral(value) };
  if (typeof value === 'string') return { kind: 'text', value: textLiteral(value) };
  return typeof value === 'boolean' ? { kind: 'boolean', value: sql.lit(value) } : untranslatable('An error value');
}

function call(name: string, args: readonly Node[], relation: Relation): SqlOperand {
  const translation = FUNCTIONS.get(name.toUpperCase());
  if (!translation)
    untranslatable(`The function ${name.toUpperCase()}`, `These can: ${[...FUNCTIONS.keys()].join(', ')}.`);
  const [sought] = args;
  const isPlainText = sought?.kind === 'literal' && !/[*?~]/.test(String(sought.value));
  if (name.toUpperCase() === 'SEARCH' && !isPlainText)
    untranslatable('SEARCH for what may hold wildcards', 'Use FIND.');
  const operands = args.map((node) => translate(node, relation));
  const result = translation.apply(operands, relation.dialect);
  const inherited = translation.seesErrors ? [] : operands.map(({ fails }) => fails);
  return { ...result, fails: anyFails(result.fails, ...inherited) };
}

function translate(node: Node, relation: Relation): SqlOperand {
  switch (node.kind) {
    case 'literal':
      return literal(node.value);
    case 'columns': {
      const { columns, isThisRow, sheet } = node.reference;
      if (isThisRow && columns.length === 1 && sheet === undefined) return columnOf(relation, columns[0]);
      break;
    }
    case 'call':
      return call(node.name, node.args, relation);
    case 'unary': {
      if (node.operator !== '-' && node.operator !== '%') break;
      const operand = translate(node.operand, relation);
      const value = node.operator === '-' ? sql`(0 - ${toSqlNumber(operand)})` : sql`(${toSqlNumber(operand)} / 100)`;
      return { kind: 'number', value, fails: operand.fails };
    }
    case 'chain':
      return node.operands
        .map((operand) => translate(operand, relation))
        .reduce((left, right, i) => {
          const result = applyOperator(left, node.operators[i - 1], right, relation.dialect);
          return { ...result, fails: anyFails(left.fails, right.fails, result.fails) };
        });
    case 'empty':
      return untranslatable('An argument that is left out');
  }
  return untranslatable('A reference to anything but a cell of the same row', 'Write a column as [@name].');
}

/** A formula's result for each row. Answers `unsupported` for what has no translation, and names it. */
export function formulaOperand(formula: string, relation: Relation): SqlOperand {
  return translate(parse(formula, { row: 0, column: 0 }), relation);
}
