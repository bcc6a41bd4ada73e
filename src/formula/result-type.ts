import { findColumn, findSheet } from '../store/lookup.js';
import { tablesOf, type Table } from '../store/tables/table.js';
import type { Field } from '../store/workbook.js';
import { isDateType, type ColumnType } from '../values/scalar.js';
import { isArithmetic } from './evaluate/operators.js';
import { loadedFunction } from './functions/loading.js';
import { tableNamedBy, type FormulaScope } from './scope.js';
import { FIRST_CELL } from './syntax/area-reference.js';
import { parse, type Node, type NodeOf, type Operator } from './syntax/parse.js';

type Type = ColumnType | undefined;

const isDate = (type: Type): boolean => type !== undefined && isDateType(type);

/** For the functions that give one of their arguments, or a value out of one: whether the argument at `index` can be it. */
export const GIVES_ARGUMENT = new Map<string, (index: number, count: number) => boolean>([
  ['IF', (index) => index > 0],
  ['CHOOSE', (index) => index > 0],
  ['IFS', (index) => index % 2 === 1],
  ['SWITCH', (index, count) => index > 0 && (index % 2 === 0 || index === count - 1)],
  ['XLOOKUP', (index) => index === 2 || index === 3],
  ...['IFERROR', 'IFNA', 'MIN', 'MAX', 'MEDIAN'].map((name) => [name, () => true] as const),
  ...['INDEX', 'MINIFS', 'MAXIFS', 'LARGE', 'SMALL'].map((name) => [name, (index: number) => index === 0] as const),
]);

function commonType(types: readonly Type[]): Type {
  if (types.length > 0 && types.every(isDate)) return types.includes('datetime') ? 'datetime' : 'date';
  return types.every((type) => type === types[0]) ? types[0] : undefined;
}

function operatorType(operator: Operator, a: Type, b: Type): Type {
  if (!isArithmetic(operator)) return operator === '&' ? 'text' : 'boolean';
  if ((operator !== '+' && operator !== '-') || isDate(a) === isDate(b)) {
    return operator === '+' && isDate(a) ? 'datetime' : 'number';
  }
  return isDate(a) ? a : operator === '+' ? b : 'number';
}

/** The columns whose records a reference starts and ends in. */
function columnsAtEnds(node: NodeOf<'area' | 'columns'>, scope: FormulaScope): (Field | undefined)[] {
  if (node.kind === 'columns') {
    const columns = node.reference.sections ? [] : (tableNamedBy(node.reference, scope)?.columns ?? []);
    return node.reference.columns.map((name) => findColumn(columns, name));
  }
  const { sheet: name, left, right, bottom } = node.reference;
  const sheet = name === undefined ? scope.table.sheet : findSheet(scope.workbook.sheets, name);
  if (!sheet) return [];
  const isMeant = ({ records }: Table): boolean =>
    !bottom || (bottom.index >= records.top && bottom.index < Math.max(records.bottom, records.top + 1));
  const columns = (sheet === scope.table.sheet ? [scope.table] : tablesOf(sheet))
    .filter(isMeant)
    .flatMap((table) => table.columns);
  return [left, right].map((side) => side && columns.find(({ key }) => key === sheet.columns[side.index]?.key));
}

function referenceType(node: NodeOf<'area' | 'columns'>, scope: FormulaScope): Type {
  const named = columnsAtEnds(node, scope);
  const type = commonType(named.map((column) => column?.type));
  return type === 'any' ? undefined : type === 'select' ? 'text' : type;
}

/** The type of a subexpression, if that can be told without computing it. */
export function typeOfNode(node: Node, scope: FormulaScope): Type {
  switch (node.kind) {
    case 'literal':
      return ({ number: 'number', string: 'text', boolean: 'boolean' } as Record<string, Type>)[typeof node.value];
    case 'area':
    case 'columns':
      return referenceType(node, scope);
    case 'unary':
      return node.operator === '-' || node.operator === '%' ? 'number' : typeOfNode(node.operand, scope);
    case 'chain': {
      const types = node.operands.map((operand) => typeOfNode(operand, scope));
      return node.operators.reduce((type, operator, i) => operatorType(operator, type, types[i + 1]), types[0]);
    }
    case 'call': {
      const name = node.name.toUpperCase();
      const gives = GIVES_ARGUMENT.get(name);
      if (!gives) return loadedFunction(name)?.returns;
      // Empty text is how a formula leaves a cell empty, whatever the column's type.
      const given = node.args.filter(
        (arg, i) => gives(i, node.args.length) && !(arg.kind === 'literal' && arg.value === ''),
      );
      return commonType(given.map((arg) => typeOfNode(arg, scope)));
    }
    default:
      return undefined;
  }
}

/** The type of the results of a formula that is well written, if that can be told without computing it. */
export function staticTypeOf(text: string, scope: FormulaScope): Type {
  return typeOfNode(parse(text, FIRST_CELL), scope);
}
