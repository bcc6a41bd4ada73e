// What a model is told of its write beside the report, so that it needn't read the cells again.

import { shortened } from '../base/shortened.js';
import type { ChangeSet } from '../controller/changes/change-set.js';
import type { SheetChanges } from '../controller/changes/sheet-changes.js';
import { rulesOf } from '../operations/cells/cell-rules.js';
import { spillsIn, toldValue, withoutEmpty } from '../operations/ranges/dense-cells.js';
import { excerptOf, type Excerpt } from '../operations/ranges/excerpt.js';
import { cellFormulaText } from '../formula/formula-of-cell.js';
import { isFilled, usedArea } from '../store/filled-cells.js';
import { columnByKey, sheetById } from '../store/lookup.js';
import { SlotSet, except, filterSlots, type Slot, type Slots } from '../store/rows/slots.js';
import { tablesOf } from '../store/tables/table.js';
import { createSheetColumn, type Sheet, type SheetColumn, type Workbook } from '../store/workbook.js';
import { areaAddress, cellAddress, cellCountOf, holdsCell, hullOf, type Area } from '../values/address.js';
import { ERRORS, isError, type Value } from '../values/scalar.js';

/** Some cells, with the first few by address. */
interface Tally<T> {
  readonly count: number;
  readonly range: string;
  readonly first: Record<string, T>;
}

/** What a write did to one sheet. The excerpt is of `range`, as it is now. */
export interface SheetOutcome extends Excerpt {
  /** What holds the cells that were entered or, if rows or columns came, went or moved, the used cells from there on. */
  readonly range?: string;
  /** Filled cells that now hold something else, with the value or the formula that each had. */
  readonly overwritten?: Tally<Value>;
  /** Results that changed in cells that weren't entered, each before and after. */
  readonly downstream?: Tally<[Value, Value]>;
  /** Results that became errors, each with its reason. */
  readonly newErrors?: Tally<string>;
}

/** A large write shows only its shape, since nobody checks it by reading. */
const ROOM = {
  small: { characters: 2400, rows: 12 },
  newSheet: { characters: 1200, rows: 12 },
  large: { characters: 360, rows: 3 },
};
const MANY_CELLS = 20_000;
const MOST_SHEETS = 6;
const MOST_NAMED = 4;
const LONGEST_TEXT = 60;

/** Cells of one column that a write changed, with the column as it was and as it is. */
interface Changed {
  readonly index: number;
  readonly was: SheetColumn;
  readonly is: SheetColumn;
  readonly slots: Slots;
}

function hullOfCells({ order }: Sheet, columns: readonly Changed[]): Area | undefined {
  let hull: Area | undefined;
  for (const { index: left, slots } of columns) {
    const rows = order.rowsOf(slots);
    if (rows.length > 0)
      hull = hullOf(hull, { top: rows[0], left, bottom: rows[rows.length - 1] + 1, right: left + 1 });
  }
  return hull;
}

function tally<T>(sheet: Sheet, all: Changed[], tell: (column: Changed, slot: Slot) => T): Tally<T> | undefined {
  const columns = all.filter(({ slots }) => slots.length > 0);
  const hull = hullOfCells(sheet, columns);
  if (!hull) return undefined;
  const first = columns.slice(0, MOST_NAMED).flatMap((column) => {
    const slots = column.slots.subarray(0, Math.ceil(MOST_NAMED / columns.length));
    return Array.from(
      slots,
      (slot) => [cellAddress(sheet.order.rowOf(slot), column.index), tell(column, slot)] as const,
    );
  });
  const count = columns.reduce((sum, { slots }) => sum + slots.length, 0);
  return { count, range: areaAddress(hull), first: Object.fromEntries(first) };
}

/** The cells of a column that a write entered, or gave a column formula. */
function enteredIn(sheet: Sheet, { was, is }: Pick<Changed, 'was' | 'is'>, changes: SheetChanges | undefined): Slots {
  const computed = tablesOf(sheet).filter(({ id }) => {
    const formula = id in is.fields ? is.fields[id].formula : undefined;
    return formula !== undefined && formula !== (id in was.fields ? was.fields[id].formula : undefined);
  });
  const written = changes?.addedColumns.has(is.key) ? [is.input.filledSlots()] : changes?.written.get(is.key)?.content;
  return sheet.order.present(SlotSet.of(...(written ?? []), ...computed.map(({ order }) => order.slots)).toSlots());
}

function isRearranged(changes: SheetChanges): boolean {
  const { addedRows, removedRows, addedColumns, removedColumns, movedColumns, movedRows, hasShifts } = changes;
  return (
    hasShifts ||
    movedRows > 0 ||
    [addedRows, removedRows, addedColumns, removedColumns, movedColumns].some(({ size }) => size > 0)
  );
}

/** The used cells, less the rows at either end that are where they were. One of those stays on each side, for bearing. */
function rearrangedArea(sheet: Sheet, earlier: Sheet): Area | undefined {
  const used = usedArea(sheet);
  if (!used || used.bottom - used.top <= ROOM.small.rows) return used;
  const hasStayed = (row: number): boolean =>
    row < earlier.order.count && earlier.order.slotAt(row) === sheet.order.slotAt(row);
  let { top, bottom } = used;
  while (top < bottom && hasStayed(top)) top++;
  while (top < bottom && hasStayed(bottom - 1)) bottom--;
  return top < bottom ? { ...used, top: Math.max(used.top, top - 1), bottom: Math.min(used.bottom, bottom + 1) } : used;
}

/** Why the array of a cell doesn't spill. */
function blockedSpill(sheet: Sheet, { is, index: left }: Changed, slot: Slot): string | undefined {
  const spill = sheet.spills.find((other) => other.isBlocked && other.slot === slot && other.columnKey === is.key);
  const top = sheet.order.rowOf(slot);
  const area = spill && { top, left, bottom: top + spill.height, right: left + spill.width };
  return area && `The array can't spill over ${areaAddress(area)}.`;
}

function shown(workbook: Workbook, sheet: Sheet, area: Area | undefined, usualRoom = ROOM.small): SheetOutcome {
  if (!area) return {};
  const room = cellCountOf(area) > MANY_CELLS ? ROOM.large : usualRoom;
  return { range: areaAddress(area), ...excerptOf(workbook, sheet, area, room) };
}

function outcomeOn(sheet: Sheet, earlier: Sheet, changeSet: ChangeSet, isMove: boolean): SheetOutcome {
  const { baseline, after } = changeSet;
  const changes = changeSet.sheets.get(sheet.id);
  const columns = sheet.columns.flatMap((is, index) => {
    const was = columnByKey(earlier, is.key) ?? createSheetColumn(is.key);
    if (was === is) return [];
    const isOpen = (slot: Slot): boolean => is.values.get(slot) !== ERRORS.denied;
    const open = (slots: Slots): Slots => (is.values.dictionary.mayHoldErrors ? filterSlots(slots, isOpen) : slots);
    const changed = open(sheet.order.present(is.values.changedSlots(was.values)));
    return { index, was, is, changed, slots: open(enteredIn(sheet, { was, is }, changes)) };
  });
  const entered = hullOfCells(sheet, columns);
  const spills = entered ? spillsIn(sheet, entered).filter(({ top, left }) => holdsCell(entered, top, left)) : [];
  const results = spills.reduce<Area | undefined>(hullOf, entered);
  const each = (slotsOf: (column: (typeof columns)[number]) => Slots): Changed[] =>
    columns.map((column) => ({ ...column, slots: slotsOf(column) }));
  const valueIn = (workbook: Workbook, on: Sheet, { key }: SheetColumn, slot: Slot): Value =>
    columnByKey(on, key) ? shortened(toldValue(rulesOf(on, { key })(slot), slot, workbook), LONGEST_TEXT) : null;

  const overwritten = each(({ was, is, slots }) => {
    if (isMove || changes?.hasShifts || (was.values.isEmpty && was.formulas.size === 0)) return slots.subarray(0, 0);
    const differs = (slot: Slot): boolean =>
      was.input.get(slot) !== is.input.get(slot) ||
      was.formulas.get(slot)?.template !== is.formulas.get(slot)?.template;
    return filterSlots(earlier.order.present(slots), (slot) => isFilled(was, slot) && differs(slot));
  });
  const downstream = each(({ index, changed, slots }) => {
    const others = earlier.order.present(except(changed, slots));
    const own = spills.filter(({ left, right }) => index >= left && index < right);
    return own.reduce((rest, { top, bottom }) => except(rest, sheet.order.slotsBetween(top, bottom)), others);
  });
  const errors = each(({ is: { values }, changed }) =>
    filterSlots(values.dictionary.mayHoldErrors ? changed : changed.subarray(0, 0), (slot) => {
      const value = values.get(slot);
      return isError(value) && value !== ERRORS.busy;
    }),
  );
  const isReshaped =
    changes && isRearranged(changes) && (!results || changes.hasShifts || changes.removedRows.size > 0);
  const rearranged = isReshaped ? rearrangedArea(sheet, earlier) : undefined;
  return withoutEmpty({
    ...shown(after, sheet, rearranged ? hullOf(results, rearranged) : results),
    overwritten: tally(sheet, overwritten, ({ was }, slot) => {
      const formula = cellFormulaText(earlier, rulesOf(earlier, was)(slot).column, slot);
      return shortened(formula, LONGEST_TEXT) ?? valueIn(baseline, earlier, was, slot);
    }),
    downstream: tally<[Value, Value]>(sheet, downstream, ({ is }, slot) => [
      valueIn(baseline, earlier, is, slot),
      valueIn(after, sheet, is, slot),
    ]),
    newErrors: tally(sheet, errors, (column, slot) => {
      const value = column.is.values.get(slot);
      return isError(value) ? `${value.code} ${blockedSpill(sheet, column, slot) ?? value.reason ?? ''}`.trim() : '';
    }),
  });
}

/**
 * By sheet name, what some changes did. They must be those that the agent may see. With `isMove`, cells only changed
 * places, so none counts as overwritten.
 */
export function outcomeOf(changes: ChangeSet, isMove: boolean): { outcome?: Record<string, SheetOutcome> } {
  const { baseline, after, sheets } = changes;
  const outcomes: [string, SheetOutcome][] = [];
  let more = 0;
  for (const sheet of after.sheets.toSorted((a, b) => Number(sheets.has(b.id)) - Number(sheets.has(a.id)))) {
    const earlier = sheetById(baseline, sheet.id);
    if (sheet.remote || (earlier === sheet && !sheets.has(sheet.id))) continue;
    const outcome = earlier
      ? outcomeOn(sheet, earlier, changes, isMove)
      : shown(after, sheet, usedArea(sheet), ROOM.newSheet);
    if (Object.keys(outcome).length === 0) continue;
    if (outcomes.length < MOST_SHEETS) outcomes.push([sheet.name, outcome]);
    else more++;
  }
  return withoutEmpty({ outcome: Object.fromEntries(outcomes), moreSheetsChanged: more });
}
