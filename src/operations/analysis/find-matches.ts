import { fail } from '../../base/failure.js';
import type { Sliced } from '../../base/slices.js';
import { findCells, findOnSheet, type Place } from '../../query/filter/find.js';
import { cellText } from '../../store/cell-style.js';
import { requireColumn, requireRow } from '../../store/lookup.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { SlotSet, filterSlots, type Slot } from '../../store/rows/slots.js';
import { addressOfCell } from '../../store/tables/table.js';
import type { Sheet } from '../../store/workbook.js';
import { parseCell } from '../../values/address.js';
import { quote } from '../../values/names.js';
import { cellTestOf } from '../cells/blocks.js';
import { rulesOf, type CellRules } from '../cells/cell-rules.js';
import type { SheetCells } from '../cells/targets.js';
import { columnsInScope, namedOrReadable } from '../columns/named-columns.js';
import type { Context, Scope } from '../define.js';

/** The cell that a search goes on from. */
type Start = { readonly rowId: RowId; readonly columnId: string } | { readonly cell: string };

interface FindInput {
  readonly text: string;
  readonly columns?: string[];
  readonly matchCase?: boolean;
  readonly wholeCell?: boolean;
  readonly formulas?: boolean;
  readonly scope?: Scope;
  readonly after?: Start;
  readonly backwards?: boolean;
  readonly limit: number;
}

export interface FindAnswer {
  readonly matches: {
    /** For a record's cell. `table` is there if that isn't the call's own. */
    readonly table?: string;
    readonly rowId?: RowId;
    readonly columnId?: string;
    readonly cell: string;
    readonly text: string;
  }[];
  readonly total: number;
  /** The number of the first listed match among all, from 1; 0 if there is none. */
  readonly position: number;
}

/** The cells of the call's sheet that are in a scope, in its order. */
function cellsInScope(context: Context, within: Scope = 'all'): SheetCells {
  const { sheet } = context;
  if (within === 'all') return { sheet, slots: sheet.order.slots, columns: sheet.columns };
  const { rows, columns } = context.arrangement();
  if (within === 'view') return { sheet, slots: rows.slots, columns };
  const blocks = context.selection();
  const selected = SlotSet.of(...blocks.map(({ slots }) => slots));
  const keys = new Set(blocks.flatMap((block) => block.columns.map(({ key }) => key)));
  return {
    sheet,
    slots: filterSlots(rows.slots, (slot) => selected.has(slot)),
    columns: columns.filter(({ key }) => keys.has(key)),
  };
}

/** Where a cell stands among those that are searched, with -1 for a row or a column that isn't. */
function placeOf({ table }: Context, { sheet, slots, columns }: SheetCells, after: Start): Place {
  const at = (slot: Slot, key?: string): Place => ({
    row: slots.indexOf(slot),
    column: columns.findIndex((column) => column.key === key),
  });
  if (!('cell' in after)) return at(requireRow(table, after.rowId), requireColumn(table, after.columnId).key);
  const { row, column } =
    parseCell(after.cell) ?? fail('invalid_argument', `${quote(after.cell)} isn't a cell. Write it as B2.`);
  if (row >= sheet.order.count) return { row: slots.length, column: 0 };
  const found = at(sheet.order.slotAt(row), sheet.columns.at(column)?.key);
  return column < sheet.columns.length ? found : { ...found, column: columns.length };
}

function matchAt(
  context: Context,
  sheet: Sheet,
  slot: Slot,
  { column, table }: Omit<CellRules, 'isTyped'>,
): FindAnswer['matches'][0] {
  return {
    ...(table && table.id !== context.table.id && { table: table.name }),
    ...(table && { rowId: table.rowIds.idOf(slot), columnId: column.id }),
    cell: addressOfCell(sheet, column, slot),
    text: cellText(column, slot, context.workbook),
  };
}

export function* runFind(
  { text, matchCase, wholeCell, formulas, after, backwards, limit, ...input }: FindInput,
  context: Context,
): Sliced<FindAnswer> {
  const { table, workbook } = context;
  const sought = { text, matchCase, atStart: wholeCell, atEnd: wholeCell, formulas };
  const named = input.columns?.length ? namedOrReadable(table, input.columns) : undefined;
  const inTable = named ?? (context.isTableNamed ? columnsInScope(context, input.scope) : undefined);
  const searched = inTable
    ? { sheet: table.sheet, slots: context.rows(input.scope), columns: inTable }
    : cellsInScope(context, input.scope);
  const { sheet, slots, columns } = searched;
  const isWithin = input.scope === 'selection' && !named ? cellTestOf(context.selection()) : undefined;
  const found = inTable
    ? yield* findCells({ sheet, slots, columns: inTable, isWithin }, sought, workbook)
    : yield* findOnSheet({ ...searched, isWithin }, sought, workbook);
  const { total } = found;
  const { row, column } = after ? placeOf(context, searched, after) : { row: -1, column: -1 };
  const first = backwards
    ? found.countBefore({ row, column }) - 1 + total
    : found.countBefore({ row, column: column + 1 });
  const matches = Array.from({ length: Math.min(limit, total) }, (_, i) => {
    const at = found.at((backwards ? first + total - i : first + i) % total);
    const slot = slots[at.row];
    const { column: holder, table: own } = inTable
      ? { column: inTable[at.column], table }
      : rulesOf(sheet, columns[at.column])(slot);
    // On a sheet with no table, its used cells stand for one.
    return matchAt(context, sheet, slot, {
      column: holder,
      table: own ?? (sheet.tables.length === 0 ? table : undefined),
    });
  });
  return { matches, total, position: total === 0 ? 0 : (first % total) + 1 };
}
