import type { Slot } from '../../store/rows/slots.js';
import type { Vector } from '../../store/vectors/vector.js';
import { MENTIONS_TOTAL, NAMES_TOTAL } from '../../values/headings.js';
import { quote } from '../../values/names.js';
import { readNumber } from '../../values/reading/numbers.js';
import { kindOf, plainForm } from '../../values/reading/spelling.js';
import type { Scalar } from '../../values/scalar.js';
import { listOf } from '../notes.js';
import type { Note } from '../types.js';
import type { FileColumn } from './infer.js';
import { blocksOfCells, type RecordSlots } from './spelled-column.js';
import type { TextRow } from './text-rows.js';

/** A report has few labels, and has them in its first columns. */
const [MOST_LABELS, LABEL_COLUMNS] = [20_000, 3];
const LONGEST_GROUP = 500;

/** Whether the row has numbers, and either speaks of a total or leaves every label and its first cell blank. */
export function looksLikeTotal({ cells }: TextRow): boolean {
  const kinds = cells.map(kindOf);
  const isUnnamed = kinds[0] === 'blank' && !kinds.includes('label') && !kinds.includes('date');
  return kinds.includes('number') && (isUnnamed || cells.some((cell) => MENTIONS_TOTAL.test(cell)));
}

/** The sum of the numbers among a column's records. */
export function sumOfVector(vector: Vector, records: RecordSlots): number {
  let sum = 0;
  for (const [, { numbers }] of blocksOfCells(vector, records)) numbers?.forEach((value) => (sum += value || 0));
  return sum;
}

function isSum(cell: string, sum: number, rowCount: number): boolean {
  return (['.', ','] as const).some((mark) => {
    const total = readNumber(plainForm(cell), mark);
    if (!total || sum === 0) return false;
    // Each number above may have been rounded for display, which is believed up to half a percent of the sum.
    const lastPlace = 10 ** -((total.decimals || 0) + (total.suffix.includes('%') ? 2 : 0));
    const rounding = Math.max(lastPlace / 2, Math.min(lastPlace * Math.sqrt(rowCount), Math.abs(sum) / 200));
    return Math.abs(total.value - sum) <= rounding + Math.abs(sum) * 1e-12;
  });
}

/**
 * Whether the row holds the sum of a column; only that tells a total from a company named Total. A row without a label
 * needs sums for half of its numbers. `sumAt` takes a position in the file.
 */
export function addsUp({ cells }: TextRow, sumAt: (at: number) => number, rowCount: number): boolean {
  const figures = [...cells.keys()].filter((at) => kindOf(cells[at]) === 'number');
  const sums = figures.filter((at) => isSum(cells[at], sumAt(at), rowCount));
  if (cells.some((cell) => MENTIONS_TOTAL.test(cell))) return sums.length > 0;
  return rowCount > 2 && sums.length >= figures.length / 2;
}

/** Whether a record's number is the sum of two or more that lead up to it. */
function sumsRowsAbove(cells: Vector, slot: Slot, firstRecord: Slot): boolean {
  const total = cells.get(slot);
  if (typeof total !== 'number' || total === 0) return false;
  for (let above = slot - 1, sum = 0; above >= Math.max(firstRecord, slot - LONGEST_GROUP); above--) {
    const value = cells.get(above);
    if (typeof value === 'number') sum += value;
    if (above < slot - 1 && Math.abs(sum - total) <= Math.abs(total) * 1e-9) return true;
  }
  return false;
}

/** The labels of a column that name totals. One such as `Total Income` does only beside a sum, since it could be a name. */
function totalLabels(labels: Vector, amounts: readonly Vector[], records: RecordSlots): Scalar[] {
  const { values } = labels.dictionary;
  const texts = values.length > MOST_LABELS ? [] : values.filter((value) => typeof value === 'string');
  const found = new Set<Scalar>(texts.filter((text) => NAMES_TOTAL.test(text)));
  const unchecked = new Set<Scalar>(texts.filter((text) => MENTIONS_TOTAL.test(text) && !found.has(text)));
  const { firstRecord, rowCount } = records;
  for (let slot = firstRecord; unchecked.size > 0 && slot < firstRecord + rowCount; slot++) {
    const label = labels.get(slot);
    if (unchecked.delete(label) && amounts.some((cells) => sumsRowsAbove(cells, slot, firstRecord))) found.add(label);
  }
  return [...found];
}

/** Points out totals among the rows, which a sum of their column would count twice. */
export function keptTotalNotes(columns: readonly FileColumn[], records: RecordSlots): Note[] {
  const amounts = columns.filter(({ field }) => field.type === 'number').map(({ cells }) => cells);
  for (const { field, cells } of amounts.length > 0 ? columns.slice(0, LABEL_COLUMNS) : []) {
    const labels = totalLabels(cells, amounts, records);
    if (labels.length === 0) continue;
    const message = `Column ${quote(field.header)} names totals that stay among the rows, so a sum may count amounts twice: ${listOf(labels)}.`;
    return [{ kind: 'ambiguous', message }];
  }
  return [];
}
