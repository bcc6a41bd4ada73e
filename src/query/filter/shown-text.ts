import { LIGHT_STEP, type Sliced } from '../../base/slices.js';
import { numberFormatAt, type Conventions } from '../../store/cell-style.js';
import { SlotList, pickSlots, type Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import { markVector, type CellTest } from './scan.js';
import { notationsOf, textTest, type TextSought } from './text-test.js';

/** For each number format other than the column's, the indexes in `slots` of the cells that have it. */
function* indexesByOwnFormat(column: Column, slots: Slots): Sliced<Map<string | undefined, SlotList>> {
  const groups = new Map<string | undefined, SlotList>();
  if (column.styles.size === 0) return groups;
  const usual = column.format || undefined;
  for (let i = 0; i < slots.length; i++) {
    if (i % LIGHT_STEP === LIGHT_STEP - 1) yield;
    const format = numberFormatAt(column, slots[i]);
    if (format === usual) continue;
    let group = groups.get(format);
    if (!group) groups.set(format, (group = new SlotList()));
    group.push(i);
  }
  return groups;
}

/** 1 for each cell that holds the text, unformatted or in the number format that it is shown in; else 0. */
export function markShown(
  column: Column,
  slots: Slots,
  sought: TextSought,
  conventions: Conventions,
): Sliced<Uint8Array> {
  return markInFormats(column, slots, (format) =>
    textTest(sought, notationsOf({ type: column.type, format }, conventions)),
  );
}

/** 1 for each cell that passes the test for its number format; else 0. */
export function* markInFormats(
  column: Column,
  slots: Slots,
  testFor: (format?: string) => CellTest,
): Sliced<Uint8Array> {
  const mark = (among: Slots, format: string | undefined): Sliced<Uint8Array> =>
    markVector(column.values, among, testFor(format));
  const marks = yield* mark(slots, column.format);
  for (const [format, group] of yield* indexesByOwnFormat(column, slots)) {
    const indexes = group.finish();
    (yield* mark(pickSlots(slots, indexes), format)).forEach((isMarked, i) => (marks[indexes[i]] = isMarked));
  }
  return marks;
}
