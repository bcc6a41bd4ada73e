import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { pause } from '../../base/slices.js';
import { otherSlots } from '../../query/filter/scan.js';
import { firstOfEachKey } from '../../query/group/distinct.js';
import { growTo, insertRows } from '../../store/edits.js';
import { readableColumns, requireColumn } from '../../store/lookup.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { pickSlots, type Slots } from '../../store/rows/slots.js';
import { continueColumns } from './continue-columns.js';
import { rowIdReader } from '../../store/tables/load.js';
import { isUsedCells } from '../../store/tables/range-table.js';
import { insertRecords, orderRecords, removeRecords } from '../../store/tables/records.js';
import { ID_COLUMN } from '../../store/tables/table.js';
import { checkNotPrivate } from '../cells/private-cells.js';
import { checkCellCount, columnFinder, entriesOfRow } from '../cells/write-values.js';
import { defineWrite, type WriteContext } from '../define.js';
import { position, rowId, rowValues } from '../input/fields.js';
import { inputOrField, positional, type InputOf, type WriteOptions, type Written, type WrittenBy } from '../method.js';
import { targetFields, targetRows, targetingRows, type Target } from './target-rows.js';
import { RecordWrites, withEntryTypes } from './write-records.js';

export const IDS_FOR_AN_AGENT = 20;

export function checkPosition(name: string, at: number, last: number): number {
  return at <= last ? at : fail('invalid_argument', `${name} is ${at}, but positions run from 0 to ${last}.`);
}

function addAll(
  context: WriteContext,
  rows: readonly object[],
  at: number | undefined,
  idOf: (row: number) => RowId | undefined,
): RowId[] {
  const { edit, byAgent } = context;
  const table = withEntryTypes(context.table);
  checkCellCount(rows);
  const find = columnFinder(table);
  const entries = rows.map((row) => entriesOfRow(table, row, find, context.seesLabels));
  const top = checkPosition('at', at ?? table.order.count, table.order.count);
  const slots = insertRecords(
    edit,
    table,
    top,
    rows.map((_, row) => idOf(row)),
  );
  continueColumns(context, table, slots);
  const writes = new RecordWrites();
  entries.forEach((row, i) => {
    for (const [column, value] of row) if (value !== null) writes.set(column, slots[i], value);
  });
  writes.applyTo(edit, table);
  const { rowIds } = edit.table(table);
  return Array.from(byAgent ? slots.subarray(0, IDS_FOR_AN_AGENT) : slots, (slot) => rowIds.idOf(slot));
}

export const addRows = defineWrite({
  name: 'addRows',
  rareFields: ['at'],
  takesTable: true,
  kind: 'write',
  effects: ['grid.add_row'],
  description: 'Add records at a table’s end, each as {column: value}.',
  guide:
    'A row may also be an array in column order. Its "id" is its row id, and is made up if absent. at puts them at a stored index from 0.',
  method: inputOrField('rows'),
  input: v.strictObject({ rows: v.array(rowValues), at: v.optional(position) }),
  run: ({ rows, at }, context) => ({ rowIds: addAll(context, rows, at, rowIdReader(rows, context.table.columns)) }),
});

export const addRow = defineWrite({
  name: 'addRow',
  takesTable: true,
  kind: 'write',
  effects: ['grid.add_row'],
  description: 'Add one row, given as {column: value}. opts.at is a stored index from 0; opts.id is its row id.',
  method: ([values, given]) => {
    const { at, id, ...options } = (given ?? {}) as { at?: number; id?: RowId };
    return { ...options, values, opts: { at, id } };
  },
  input: v.strictObject({
    values: v.optional(rowValues, {}),
    opts: v.optional(v.strictObject({ at: v.optional(position), id: v.optional(rowId) }), {}),
  }),
  run({ values, opts }, context): { readonly rowId: RowId } {
    const idOf = rowIdReader([values], context.table.columns);
    return { rowId: addAll(context, [values], opts.at, (row) => opts.id ?? idOf(row))[0] };
  },
});

export const insertBlankRows = defineWrite({
  name: 'insertRows',
  takesTable: true,
  kind: 'write',
  effects: ['grid.add_row'],
  description: 'Insert blank rows in a table, at a stored index from 0 or at the end. References below move down.',
  guide: 'On a sheet with no table, at counts from row 1.',
  input: v.strictObject({ at: v.optional(position), count: v.optional(position, 1) }),
  run({ at, count }, context) {
    const { table, sheet, edit } = context;
    if (isUsedCells(table)) {
      growTo(edit, sheet.id, at ?? 0, 0);
      insertRows(edit, sheet.id, at ?? sheet.order.count, count);
    } else {
      const slots = insertRecords(edit, table, checkPosition('at', at ?? table.order.count, table.order.count), count);
      continueColumns(context, table, slots);
    }
    return undefined;
  },
});

function removeAll({ table, edit }: WriteContext, slots: Slots): undefined {
  removeRecords(edit, table, slots);
  return undefined;
}

function requireTarget({ where, rowIds, scope }: Target, more: string): void {
  if (where === undefined && !rowIds && !scope)
    fail('invalid_argument', `Say which rows: give where, rowIds${more} or a scope.`);
}

export const deleteRows = defineWrite({
  name: 'deleteRows',
  takesTable: true,
  kind: 'destructive',
  effects: ['grid.delete_row'],
  description:
    'Delete the rows that match where or rowIds. duplicatesBy deletes rows that repeat those columns ([] for all), keeping the first.',
  guide: 'Duplicates are compared as Excel compares them: text ignores case, and blanks are equal.',
  method: inputOrField('rowIds'),
  input: v.strictObject({ ...targetFields, duplicatesBy: v.optional(v.array(v.string())) }),
  *run(input, context) {
    const { table } = context;
    if (!input.duplicatesBy) requireTarget(input, ', duplicatesBy');
    const slots = yield* targetingRows(context, input);
    if (!input.duplicatesBy) return removeAll(context, slots);
    const named = input.duplicatesBy.map((name) => requireColumn(table, name));
    const all = table.columns.filter(({ id }) => id !== ID_COLUMN);
    if (named.length === 0 && readableColumns(table).length < table.columns.length) {
      fail('denied', "Some columns are private, so whole rows can't be compared. List the columns in duplicatesBy.");
    }
    const keys = named.length > 0 ? named : all;
    if (keys.length === 0) fail('invalid_argument', 'There are no columns to compare the rows by.');
    checkNotPrivate(context, keys, slots);
    const repeats = otherSlots(slots, yield* firstOfEachKey(keys, slots));
    yield* pause(slots.length);
    return removeAll(context, repeats);
  },
});

export const deleteRow = defineWrite({
  name: 'deleteRow',
  takesTable: true,
  kind: 'destructive',
  effects: ['grid.delete_row'],
  description: 'Delete one row.',
  method: positional('rowId'),
  input: v.strictObject({ rowId }),
  run: (input, context) => removeAll(context, targetRows(context, { rowIds: [input.rowId] })),
});

function moveAll({ table, edit }: WriteContext, slots: Slots, toIndex: number): { readonly rowsAffected: number } {
  const { order } = table;
  const rows = order.rowsOf(slots);
  checkPosition('toIndex', toIndex, order.count - rows.length);
  const [from, to] = [Math.min(rows[0], toIndex), Math.max(rows[rows.length - 1] + 1, toIndex + rows.length)];
  if (!(to - from > rows.length)) return { rowsAffected: 0 };
  const passed = order.removing(rows).slots.subarray(from, to - rows.length);
  const sequence = new Uint32Array(to - from);
  sequence.set(passed.subarray(0, toIndex - from));
  sequence.set(pickSlots(order.slots, rows), toIndex - from);
  sequence.set(passed.subarray(toIndex - from), toIndex - from + rows.length);
  orderRecords(edit, table, sequence, true);
  return { rowsAffected: rows.length };
}

export const moveRows = defineWrite({
  name: 'moveRows',
  takesTable: true,
  kind: 'write',
  effects: ['grid.move_row'],
  description: 'Move rows together, so that the first is at the stored index toIndex, from 0. References follow them.',
  input: v.strictObject({ ...targetFields, toIndex: position }),
  run(input, context) {
    requireTarget(input, '');
    return moveAll(context, targetRows(context, input), input.toIndex);
  },
});

export const moveRow = defineWrite({
  name: 'moveRow',
  takesTable: true,
  kind: 'write',
  effects: ['grid.move_row'],
  description: 'Move one row to a stored index from 0. References follow it.',
  method: positional('rowId', 'toIndex'),
  input: v.strictObject({ rowId, toIndex: position }),
  run: (input, context) => moveAll(context, targetRows(context, { rowIds: [input.rowId] }), input.toIndex),
});

export interface RowMethods {
  deleteRow(rowId: RowId, options?: WriteOptions): Written;
  moveRow(rowId: RowId, toIndex: number, options?: WriteOptions): Written;
  addRows(input: InputOf<typeof addRows> & WriteOptions): WrittenBy<typeof addRows>;
  addRows(rows: InputOf<typeof addRows>['rows'], options?: WriteOptions & { at?: number }): WrittenBy<typeof addRows>;
  deleteRows(input: InputOf<typeof deleteRows> & WriteOptions): Written;
  deleteRows(rowIds: readonly RowId[], options?: WriteOptions): Written;
  addRow(values?: object, options?: { at?: number; id?: RowId } & WriteOptions): WrittenBy<typeof addRow>;
}
