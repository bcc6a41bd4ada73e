import type { Sliced } from '../../base/slices.js';
import { markCells, markedSlots, type CellTest } from '../../query/filter/scan.js';
import { markShown } from '../../query/filter/shown-text.js';
import { notationsOf, textTest } from '../../query/filter/text-test.js';
import { pickTally, tallyColumn } from '../../query/group/tally.js';
import { cellText, notationOf, type Conventions } from '../../store/cell-style.js';
import { requireColumn } from '../../store/lookup.js';
import { slotRange, type Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import { cellAt } from '../../store/vectors/cells.js';
import { toValue } from '../../values/convert.js';
import type { Scalar, Value } from '../../values/scalar.js';
import { displayText } from '../../values/text.js';
import type { Context } from '../define.js';
import { targetingRows, type Target } from '../rows/target-rows.js';

interface ListInput extends Target {
  readonly column: string;
  readonly search?: string;
  readonly order: 'value' | 'count';
  readonly limit: number;
  readonly offset: number;
}

export interface ValueList {
  /** `value` can go in an `in` condition as it is; a blank is `null`. */
  readonly values: { readonly value: Value; readonly text: string; readonly count: number }[];
  /** How many distinct values match the search. */
  readonly total: number;
  readonly truncated: boolean;
}

/** The numbers that show the text in some cell. */
function* numbersShowing(column: Column, slots: Slots, text: string, conventions: Conventions): Sliced<Set<Scalar>> {
  const found = markedSlots(slots, yield* markShown(column, slots, { text }, conventions));
  return new Set(Array.from(found, (slot) => column.values.get(slot)));
}

/** Passes the values that a cell shows with the text in it. Without formats on single cells, the values alone tell. */
function* searchTest(column: Column, slots: Slots, text: string, conventions: Conventions): Sliced<CellTest> {
  const test = textTest({ text }, notationsOf(column, conventions));
  if (column.styles.size === 0) return test;
  const numbers = yield* numbersShowing(column, slots, text, conventions);
  return { ...test, number: (value) => numbers.has(value) };
}

/** The text of each value, as the first cell that holds it shows it. */
function textsOf(values: readonly Scalar[], column: Column, slots: Slots, conventions: Conventions): string[] {
  const notation = notationOf(column, conventions);
  const texts = values.map((value) => displayText(value, notation));
  const unseen = new Map(column.styles.size > 0 ? values.map((value, i) => [value, i]) : []);
  for (let i = 0; i < slots.length && unseen.size > 0; i++) {
    const value = column.values.get(slots[i]);
    const at = unseen.get(value);
    if (at === undefined) continue;
    texts[at] = cellText(column, slots[i], conventions);
    unseen.delete(value);
  }
  return texts;
}

export function* runListValues(
  { column: name, search, order, limit, offset, ...target }: ListInput,
  context: Context,
): Sliced<ValueList> {
  const { locale } = context.workbook;
  const column = requireColumn(context.table, name);
  const slots = yield* targetingRows(context, target);
  let entries = yield* tallyColumn(column, slots, order, locale);
  if (search) {
    const marks = yield* markCells(entries.values, yield* searchTest(column, slots, search, context.workbook));
    entries = pickTally(entries, markedSlots(slotRange(0, marks.length), marks));
  }
  const { values, counts } = entries;
  const page = Array.from(counts.subarray(offset, offset + limit), (_, i) => cellAt(values, offset + i));
  const texts = textsOf(page, column, slots, context.workbook);
  const listed = page.map((value, i) => ({
    value: toValue(value, column.type),
    text: texts[i],
    count: counts[offset + i],
  }));
  return { values: listed, total: counts.length, truncated: offset + limit < counts.length };
}
