import type { Vector } from '../../store/vectors/vector.js';
import { MENTIONS_TOTAL, NAMES_TOTAL } from '../../values/headings.js';
import { quote } from '../../values/names.js';
import { listOf } from '../notes.js';
import type { Note } from '../types.js';
import type { FileColumn } from './infer.js';
import { readNumber } from '../../values/reading/numbers.js';
import { blocksOfCells, type RecordSlots } from './spelled-column.js';
import { kindOf, plainForm } from '../../values/reading/spelling.js';
import type { TextRow } from './text-rows.js';

/** A report has few labels, and has them in its first columns. */
const [MOST_LABELS, LABEL_COLUMNS] = [20_000, 3];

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

/** Points out totals among the rows, which a sum of their column would count twice. */
export function keptTotalNotes(columns: readonly FileColumn[]): Note[] {
  if (!columns.some(({ field }) => field.type === 'number')) return [];
  for (const { field, cells } of columns.slice(0, LABEL_COLUMNS)) {
    const { values } = cells.dictionary;
    const labels =
      values.length > MOST_LABELS ? [] : values.filter((v) => typeof v === 'string' && NAMES_TOTAL.test(v));
    if (labels.length === 0) continue;
    const message = `Column ${quote(field.header)} names totals that stay among the rows, so a sum may count amounts twice: ${listOf(labels)}.`;
    return [{ kind: 'ambiguous', message }];
  }
  return [];
}
