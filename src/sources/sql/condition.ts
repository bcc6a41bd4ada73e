import { sql } from 'kysely';
import type { Condition, OneOf, Span, TextMatch, TextRange } from '../../query/filter/condition.js';
import { HALF_MILLISECOND } from '../../query/filter/operand.js';
import { resolveWhere } from '../../query/filter/resolve-where.js';
import { isDateSerial, isoFromSerial } from '../../values/dates.js';
import { isDateType } from '../../values/scalar.js';
import type { RowSubset } from '../source.js';
import { toSqlBoolean, toSqlText } from './coerce.js';
import { dateText } from './dates.js';
import type { Dialect } from './dialect.js';
import { formulaOperand } from './formula.js';
import {
  FALSE,
  allOf,
  anyFails,
  anyOf,
  numberLiteral,
  strictValue,
  textLiteral,
  type ColumnOperand,
  type SqlOperand,
  type Sql,
} from './operand.js';
import { columnOf, type Relation } from './relation.js';
import { hasRowId } from './row-ids.js';
import type { SqlTable } from './table.js';

/** The tests that put a column on one side of a span's edge. They name the stored column, so that an index can serve. */
function edgeTests({ type, value, stored }: ColumnOperand, operator: '>=' | '<', edge: number): Sql[] {
  if (!Number.isFinite(edge)) return [];
  const test = (left: Sql, right: Sql): Sql => sql`${left} ${sql.raw(operator)} ${right}`;
  if (stored && isDateType(type) && isDateSerial(edge + 1)) {
    const moment = isoFromSerial(edge + HALF_MILLISECOND, true).replace('T', ' ');
    return [
      test(
        stored,
        type === 'date' ? sql`date ${sql.lit(isoFromSerial(Math.ceil(edge)))}` : sql`timestamp ${sql.lit(moment)}`,
      ),
    ];
  }
  // A four-byte number differs from the one that is printed for it by up to a part in 2^24.
  const margin = 1 + Math.floor(Math.abs(edge) * 2 ** -22);
  const roughly = operator === '<' ? Math.ceil(edge) + margin : Math.floor(edge) - margin;
  const isIndexable = stored && type === 'number' && Number.isSafeInteger(roughly);
  return [test(value, numberLiteral(edge)), ...(isIndexable ? [test(stored, sql.lit(roughly))] : [])];
}

function oneOf({ spans, values }: OneOf, column: ColumnOperand, dialect: Dialect): Sql {
  const { kind, value, stored = value } = column;
  const within = ({ from, to }: Span): Sql => allOf([...edgeTests(column, '>=', from), ...edgeTests(column, '<', to)]);
  const texts = values.filter((item) => typeof item === 'string').map((item) => dialect.lower(textLiteral(item)));
  const tests = {
    number: () => spans.map(within),
    text: () => (texts.length > 0 ? [sql`${dialect.lower(value)} in (${sql.join(texts)})`] : []),
    boolean: () => values.filter((item) => typeof item === 'boolean').map((item) => sql`${value} = ${sql.lit(item)}`),
  }[kind]();
  const matches = allOf([sql`${stored} is not null`, anyOf(tests)]);
  return values.includes(null) ? anyOf([sql`${stored} is null`, matches]) : matches;
}

function textRange({ low, high }: TextRange, { value }: ColumnOperand, dialect: Dialect): Sql {
  const ordered = (item: Sql): Sql => dialect.collated(dialect.lower(item));
  const beside = (bound: TextRange['low'], operator: string): Sql[] =>
    bound
      ? [
          sql`${ordered(value)} ${sql.raw(bound.isIncluded ? `${operator}=` : operator)} ${ordered(textLiteral(bound.text))}`,
        ]
      : [];
  return allOf([sql`${value} is not null`, ...beside(low, '>'), ...beside(high, '<')]);
}

function textMatch({ kind, text: sought }: Omit<TextMatch, 'columnId'>, column: ColumnOperand, dialect: Dialect): Sql {
  const { type, value, stored = value } = column;
  // Writing out every number is what is slow, and none of them holds a word.
  if (column.kind === 'number' && /[^\d\s.:+\-e]/i.test(sought)) return FALSE;
  const shown = isDateType(type) ? dateText(value, type === 'datetime') : toSqlText(column, dialect);
  const literal = sought.replace(/[!%_]/g, '!$&');
  const pattern = `${kind === 'starts_with' ? '' : '%'}${literal}${kind === 'ends_with' ? '' : '%'}`;
  return allOf([
    sql`${stored} is not null`,
    sql`${dialect.lower(shown)} like ${dialect.lower(textLiteral(pattern))} escape '!'`,
  ]);
}

const test = (value: Sql, fails?: Sql): SqlOperand => ({ kind: 'boolean', value, fails });

/** As in a sheet, an operand fails only in the rows that the earlier operands left undecided. */
function connected(kind: 'and' | 'or', terms: readonly SqlOperand[]): SqlOperand {
  const join = kind === 'and' ? allOf : anyOf;
  const values = terms.map(({ value }) => value);
  const undecidedAt = (i: number): Sql =>
    kind === 'and' ? join(values.slice(0, i)) : sql`not ${join(values.slice(0, i))}`;
  return test(join(values), anyFails(...terms.map(({ fails }, i) => fails && allOf([undecidedAt(i), fails]))));
}

/** True or false in every row, never NULL, so that `not` passes blanks as it does in a sheet. */
export function conditionOperand(condition: Condition, relation: Relation, isLenient = false): SqlOperand {
  const { dialect } = relation;
  const translate = (term: Condition): SqlOperand => conditionOperand(term, relation, isLenient);
  switch (condition.kind) {
    case 'and':
    case 'or':
      return connected(condition.kind, condition.operands.map(translate));
    case 'not': {
      const { value, fails } = translate(condition.operand);
      return test(sql`(not ${value})`, fails);
    }
    case 'formula': {
      const result = formulaOperand(condition.formula, relation);
      const { fails } = result;
      return isLenient && fails
        ? test(sql`coalesce(not (${fails}) and ${toSqlBoolean(result)}, false)`)
        : test(toSqlBoolean(result), fails);
    }
    case 'oneOf':
      return test(oneOf(condition, columnOf(relation, condition.columnId), dialect));
    case 'textRange':
      return test(textRange(condition, columnOf(relation, condition.columnId), dialect));
    default:
      return test(textMatch(condition, columnOf(relation, condition.columnId), dialect));
  }
}

/** Passes the rows of a subset, whose every name and value is checked against the table here. */
export function subsetTest(table: SqlTable, relation: Relation, { filter, search, where, rowIds }: RowSubset): Sql {
  const { scope, dialect } = relation;
  const terms: SqlOperand[] = [];
  if (rowIds) terms.push(test(hasRowId(table, relation.keys, rowIds)));
  if (filter !== undefined) terms.push(conditionOperand(resolveWhere(scope, filter, 'lenient'), relation, true));
  if (search) {
    const sought = { kind: 'contains', text: search.text } as const;
    terms.push(test(anyOf(search.columnIds.map((id) => textMatch(sought, columnOf(relation, id), dialect)))));
  }
  if (where !== undefined) terms.push(conditionOperand(resolveWhere(scope, where), relation));
  return strictValue(connected('and', terms));
}
