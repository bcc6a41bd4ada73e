import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { readableColumns, requireColumn, requireRow } from '../../store/lookup.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { sheetIndexOfColumn } from '../../store/tables/table.js';
import type { Sheet } from '../../store/workbook.js';
import { cellAddress } from '../../values/address.js';
import { targetBlocks } from '../cells/blocks.js';
import { sizeOf } from '../cells/targets.js';
import { defineAnswer } from '../define.js';
import { rowId } from '../input/fields.js';
import { wholeInput, type AnswerOf, type InputOf, type ReadOptions } from '../method.js';
import { targetFields, targetRows } from '../rows/target-rows.js';
import { INSIDE, type CellBlock } from './selection.js';

const IDS_LISTED = 200;

export interface SelectionAnswer {
  readonly sheet: string;
  /** The active cell, unless it is no record's. */
  readonly rowId?: RowId;
  readonly columnId?: string;
  readonly rowCount: number;
  /** The first 200; `scope: 'selection'` reaches them all. */
  readonly rowIds: RowId[];
  readonly columnIds: string[];
  /** In A1 notation, those ranges whose cells are neighbours in stored order. */
  readonly ranges: string[];
}

function addressOf(sheet: Sheet, { slots, columns }: CellBlock): string | [] {
  if (slots.length === 0 || columns.length === 0) return [];
  const [top, left] = [sheet.order.rowOf(slots[0]), sheetIndexOfColumn(sheet, columns[0])];
  const isStored =
    columns.every((column, i) => sheet.columns[left + i]?.key === column.key) &&
    slots.every((slot, i) => sheet.order.slots[top + i] === slot);
  const corners = new Set([cellAddress(top, left), cellAddress(top + slots.length - 1, left + columns.length - 1)]);
  return isStored ? [...corners].join(':') : [];
}

export const getSelection = defineAnswer({
  name: 'getSelection',
  takesTable: true,
  kind: 'read',
  description: 'What the person has selected, or null. Other tools reach the same rows with scope "selection".',
  input: v.strictObject({}),
  run(_, context): SelectionAnswer | null {
    const { sheet, table } = context;
    const blocks = context.selection();
    if (blocks.length === 0) return null;
    const active = context.activeCell();
    const slots = context.rows('selection');
    const ids = new Map(table.columns.map(({ key, id }) => [key, id]));
    const columnId = active?.columns.length ? ids.get(active.columns[0].key) : undefined;
    const isOnData = active && columnId !== undefined && active.slots.length > 0 && table.order.has(active.slots[0]);
    return {
      sheet: sheet.name,
      ...(isOnData && { rowId: table.rowIds.idOf(active.slots[0]), columnId }),
      rowCount: slots.length,
      rowIds: Array.from(slots.subarray(0, IDS_LISTED), (slot) => table.rowIds.idOf(slot)),
      columnIds: [...new Set(blocks.flatMap(({ columns }) => columns.flatMap(({ key }) => ids.get(key) ?? [])))],
      ranges: blocks.flatMap((block) => addressOf(sheet, block)),
    };
  },
});

export const select = defineAnswer({
  name: 'select',
  takesTable: true,
  kind: 'view',
  description:
    'Select cells and scroll to them: one cell by rowId and columnId, an A1 range, or rows by rowIds or where.',
  method: wholeInput,
  input: v.strictObject({
    rowId: v.optional(rowId),
    columnId: v.optional(v.string()),
    range: v.optional(v.string()),
    rowIds: targetFields.rowIds,
    where: targetFields.where,
  }),
  run(input, context): { readonly rowCount: number } {
    const { table } = context;
    if (Object.values(input).every((field) => field === undefined))
      fail('invalid_argument', 'Say what to select: rowId and columnId, range, rowIds or where.');
    const cells =
      input.range === undefined
        ? {
            slots:
              input.rowId === undefined ? targetRows(context, input) : Uint32Array.of(requireRow(table, input.rowId)),
            columns: input.columnId === undefined ? readableColumns(table) : [requireColumn(table, input.columnId)],
            isWholeColumns: false,
            beyond: INSIDE,
          }
        : targetBlocks(context, input.range)[0];
    context.controls.select(cells);
    return { rowCount: sizeOf(cells).height };
  },
});

export interface SelectMethods {
  select(input: InputOf<typeof select> & ReadOptions): AnswerOf<typeof select>;
}
