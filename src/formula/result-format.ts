// The number format that a formula's cell takes when it is entered: that of the cells it reads, or of its function.

import { isDateFormat } from 'numfmt';
import { numberFormatAt } from '../store/cell-style.js';
import { findColumn, findSheet } from '../store/lookup.js';
import { mainTableOf } from '../store/tables/range-table.js';
import { columnAt, recordTableAt, sheetIndexOfColumn } from '../store/tables/table.js';
import type { CellFormula, Sheet } from '../store/workbook.js';
import { customsOf } from '../values/locale.js';
import { showsDay } from '../values/number-format.js';
import { isDateType, type ColumnType } from '../values/scalar.js';
import { loadedFunction } from './functions/loading.js';
import { GIVES_ARGUMENT } from './result-type.js';
import { tableNamedBy, type SheetScope } from './scope.js';
import type { Anchor, AreaReference, Coordinate } from './syntax/area-reference.js';
import type { ColumnReference } from './syntax/column-reference.js';
import { parse, type Node, type NodeOf, type Operator } from './syntax/parse.js';

type Format = string | undefined;
type Kind = 'date' | 'time' | 'percent' | 'currency' | 'number';

interface Site extends SheetScope {
  readonly cell: Anchor;
}

const TIME = 'h:mm AM/PM';
const PERCENT = '0%';
const OWN_FORMATS = new Map([['TIME', TIME], ...['RATE', 'IRR', 'MIRR'].map((name) => [name, PERCENT] as const)]);
/** A range may start with a header or a gap. */
const ROWS_TRIED = 3;

/** The functions whose result is in the unit of an argument: whether that at `index` can be the one. */
const KEEPS_UNIT = new Map<string, (index: number, count: number) => boolean>([
  ...GIVES_ARGUMENT,
  ...['SUM', 'AVERAGE'].map((name) => [name, () => true] as const),
  ...'ABS INT MOD TRUNC ROUND ROUNDUP ROUNDDOWN MROUND CEILING FLOOR SUMIFS AVERAGEIFS'
    .split(' ')
    .map((name) => [name, (index: number) => index === 0] as const),
  ...['SUMIF', 'AVERAGEIF'].map(
    (name) => [name, (index: number, count: number) => index === (count > 2 ? 2 : 0)] as const,
  ),
  ...['PMT', 'PV', 'FV'].map((name) => [name, (index: number) => index === 2 || index === 3] as const),
  ['NPV', (index) => index > 0],
]);
/** The numbers by which SUBTOTAL names AVERAGE, MAX, MIN and SUM. */
const SUBTOTALS_IN_UNIT = new Set([1, 4, 5, 9]);

function kindOf(format: Format): Kind | undefined {
  if (!format) return undefined;
  if (isDateFormat(format)) return showsDay(format) ? 'date' : 'time';
  if (format.includes('%')) return 'percent';
  return /\p{Sc}(?!-)|"\s?[A-Z]{3}\s?"/u.test(format) ? 'currency' : 'number';
}

/** A sum of times can pass a day, which a format for times of day would hide. */
const elapsed = (format: Format): Format =>
  kindOf(format) === 'time' ? format?.replace(/ ?AM\/PM/i, '').replace(/^(h+)/i, '[$1]') : format;

function withTime(date: string, time = 'hh:mm'): string {
  return /h/i.test(date.replace(/"[^"]*"/g, ''))
    ? date
    : `${date.replace(/;@$/, '')} ${time.includes('[') ? 'hh:mm' : time}`;
}

function operatorFormat(operator: Operator, a: Format, b: Format): Format {
  const [left, right] = [kindOf(a), kindOf(b)];
  switch (operator) {
    case '+':
    case '-':
      if (left === 'date' && right === 'date') return undefined;
      if (a && left === 'date') return right === 'time' ? withTime(a, b) : a;
      if (b && right === 'date') return operator === '-' ? undefined : left === 'time' ? withTime(b, a) : b;
      return left === 'time' && right === 'time' && operator === '+' ? elapsed(a) : (a ?? b);
    case '*':
      return left === 'currency' ? a : right === 'currency' ? b : undefined;
    case '/':
      return left === 'currency' && right !== 'currency' ? a : undefined;
    default:
      return undefined;
  }
}

function formatOfCell(sheet: Sheet, row: number, index: number, { workbook }: Site): Format {
  if (row < 0 || row >= sheet.order.count || index < 0 || index >= sheet.columns.length) return undefined;
  const slot = sheet.order.slotAt(row);
  const column = columnAt(sheet, index, slot);
  const format = numberFormatAt(column, slot);
  if (format) return format === 'General' || format === '@' ? undefined : format;
  return isDateType(column.type) ? dateFormat(column.type, workbook.locale) : undefined;
}

function dateFormat(type: ColumnType, locale: string): string {
  const { dateFormat: format } = customsOf(locale);
  return type === 'datetime' ? withTime(format) : format;
}

function areaFormat({ sheet: name, top, left, bottom }: AreaReference, site: Site): Format {
  const sheet = name === undefined ? site.sheet : findSheet(site.workbook.sheets, name);
  if (!sheet) return undefined;
  const at = (side: Coordinate | undefined, origin: number, otherwise: number): number =>
    side ? side.index + (side.isAbsolute ? 0 : origin) : otherwise;
  const { row, column } = site.cell;
  const first = at(top, row, 0);
  const length = Math.min(ROWS_TRIED, at(bottom, row, Infinity) - first + 1);
  return Array.from({ length }, (_, i) => formatOfCell(sheet, first + i, at(left, column, 0), site)).find(Boolean);
}

function columnFormat(reference: ColumnReference, site: Site): Format {
  const { workbook, sheet, cell } = site;
  const own = recordTableAt(sheet, sheet.columns[cell.column], sheet.order.slotAt(cell.row));
  const table = tableNamedBy(reference, { workbook, table: own ?? mainTableOf(sheet) });
  const column = table && findColumn(table.columns, reference.columns[0] ?? '');
  if (!table || !column) return undefined;
  const row = reference.isThisRow ? cell.row : table.records.top;
  return formatOfCell(table.sheet, row, sheetIndexOfColumn(table.sheet, column), site);
}

function callFormat({ name: given, args }: NodeOf<'call'>, site: Site): Format {
  const name = given.toUpperCase();
  const returns = loadedFunction(name)?.returns;
  if (returns && isDateType(returns)) return dateFormat(returns, site.workbook.locale);
  const code = name === 'SUBTOTAL' && args[0]?.kind === 'literal' ? Number(args[0].value) % 100 : 0;
  const keeps = SUBTOTALS_IN_UNIT.has(code) ? (index: number): boolean => index > 0 : KEEPS_UNIT.get(name);
  if (!keeps) return OWN_FORMATS.get(name);
  const format = args.map((arg, i) => (keeps(i, args.length) ? formatOf(arg, site) : undefined)).find(Boolean);
  return name.startsWith('SUM') || code === 9 ? elapsed(format) : format;
}

function formatOf(node: Node, site: Site): Format {
  switch (node.kind) {
    case 'area':
      return areaFormat(node.reference, site);
    case 'columns':
      return columnFormat(node.reference, site);
    case 'unary':
      return node.operator === '%' ? undefined : formatOf(node.operand, site);
    case 'chain': {
      const formats = node.operands.map((operand) => formatOf(operand, site));
      return node.operators.reduce(
        (format, operator, i) => operatorFormat(operator, format, formats[i + 1]),
        formats[0],
      );
    }
    case 'call':
      return callFormat(node, site);
    default:
      return undefined;
  }
}

/** The format for a well-written formula in a cell: `=A1+30` on a date is a date, and the difference of two dates a number. */
export function resultFormat({ template }: CellFormula, cell: Anchor, scope: SheetScope): Format {
  return formatOf(parse(template), { ...scope, cell });
}
