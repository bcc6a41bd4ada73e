import type { Area } from '../../../values/address.js';
import { foldCase } from '../../../values/compare.js';
import { MENTIONS_TOTAL, NAMES_TOTAL } from '../../../values/headings.js';
import type { RowOrder } from '../../rows/row-order.js';
import type { Vector } from '../../vectors/vector.js';
import type { Sheet } from '../../workbook.js';
import { REFERENCE, labelsOf, positionFrom, rowShapes } from './row-shapes.js';

const AGGREGATES = /\b(?:SUM|SUBTOTAL|AGGREGATE|AVERAGE|COUNTA?)\(/i;

/** Whether a cell's formula sums up the records above it in its own column, which the cell above doesn't. */
function sumsAbove(sheet: Sheet, records: Area, index: number): boolean {
  const { formulas, fields } = sheet.columns[index];
  const row = records.bottom;
  const template = formulas.get(sheet.order.slotAt(row))?.template;
  if (!template || !AGGREGATES.test(template)) return false;
  if (formulas.get(sheet.order.slotAt(row - 1))?.template === template) return false;
  const names = Object.values(fields).flatMap(({ id, header }) => [id, header]);
  if (names.some((name) => foldCase(template).includes(foldCase(`[${name}]`))) && !template.includes('@')) return true;
  return [...template.matchAll(REFERENCE)].some(([text, first, last, column]) => {
    const [top, end] = [positionFrom(first, row), positionFrom(last, row)];
    // People leave the first or the last record out by mistake, or to keep room for more.
    const isAbove = end < row && end >= row - 2 && top <= records.top + 1;
    return text.includes(':') && positionFrom(column, index) === index && isAbove;
  });
}

/** The latest sum of each column. A table with many subtotals is summed down to each, so the next sum goes on from it. */
const lastSums = new WeakMap<Vector, { order: RowOrder; top: number; bottom: number; sum: number }>();

function sumOf(values: Vector, order: RowOrder, { top, bottom }: Area): number {
  const between = (from: number, to: number): number =>
    values.gather(order.slotsBetween(from, to)).numbers?.reduce((all, n) => all + (n || 0), 0) ?? 0;
  const last = lastSums.get(values);
  const from = last?.order === order && last.top === top ? last : { bottom: top, sum: 0 };
  const sum = from.sum + (bottom < from.bottom ? -between(bottom, from.bottom) : between(from.bottom, bottom));
  lastSums.set(values, { order, top, bottom, sum });
  return sum;
}

function addsUp({ columns, order }: Sheet, records: Area, index: number): boolean {
  const { values } = columns[index];
  const total = values.get(order.slotAt(records.bottom));
  if (typeof total !== 'number' || total === 0) return false;
  return Math.abs(sumOf(values, order, records) - total) <= Math.abs(total) / 200;
}

/** Whether the row under some records holds their totals, by its formulas or by its label. */
export function isTotalsRow(sheet: Sheet, records: Area): boolean {
  const shape = rowShapes(sheet, { ...records, top: records.bottom, bottom: records.bottom + 1 }).at(0);
  if (!shape || records.bottom <= records.top) return false;
  const indexes = shape.columns.map((_, at) => records.left + at);
  if (indexes.some((index) => sumsAbove(sheet, records, index))) return true;
  const labels = labelsOf(shape);
  // A company named Total has a country too, and its figures aren't sums.
  if (labels.length === 1 && NAMES_TOTAL.test(labels[0])) return true;
  const isWorthSumming = records.bottom - records.top > 1 && labels.some((label) => MENTIONS_TOTAL.test(label));
  return isWorthSumming && indexes.some((index) => addsUp(sheet, records, index));
}
