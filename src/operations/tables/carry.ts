// A table that is cut whole goes along with its cells: its columns, its rules and its row ids.

import { fail } from '../../base/failure.js';
import { areaAt, writeArea, type Anchor, type Coordinate } from '../../formula/syntax/area-reference.js';
import { rewriteTokens, tokenize } from '../../formula/syntax/tokenize.js';
import type { Edit } from '../../store/edit.js';
import { findSheet } from '../../store/lookup.js';
import type { Slots } from '../../store/rows/slots.js';
import { undefineTable, unusedTableName } from '../../store/tables/define.js';
import { fieldOf } from '../../store/tables/range-table.js';
import { withIdsMoved } from '../../store/tables/record-ids.js';
import { boundsAt, type Table } from '../../store/tables/table.js';
import type { Vector } from '../../store/vectors/vector.js';
import type { Sheet } from '../../store/workbook.js';
import { encloses, movedBy } from '../../values/address.js';
import { quote } from '../../values/names.js';
import type { SheetRange } from '../cells/blocks.js';
import { makeWay } from './release.js';

/** Where cells go: from an area of one sheet to one of the same size. */
export interface Move {
  readonly from: SheetRange;
  readonly to: SheetRange;
}

const distanceOf = ({ from, to }: Move): [down: number, across: number] => [
  to.area.top - from.area.top,
  to.area.left - from.area.left,
];

/** A column's formula for where its table has gone. It points at the same cells, whether they moved or not. */
function movedFormula(text: string, anchor: Anchor, move: Move): string {
  const [down, across] = distanceOf(move);
  const { sheet: home, area: cut } = move.from;
  const newAnchor = { row: anchor.row + down, column: anchor.column + across };
  const shifted = (end: Coordinate | undefined, by: number): Coordinate | undefined =>
    end?.isAbsolute ? { ...end, index: end.index + by } : end;
  return rewriteTokens(tokenize(text, anchor), (token) => {
    if (token.kind !== 'area') return undefined;
    const { sheet, top, bottom, left, right, isCell } = token.reference;
    const area = sheet === undefined || findSheet([home], sheet) ? areaAt(token.reference, anchor) : undefined;
    if (!area || !encloses(cut, area))
      return writeArea(
        { ...token.reference, sheet: sheet ?? (home.id === move.to.sheet.id ? undefined : home.name) },
        anchor,
      );
    const ends = {
      top: shifted(top, down),
      bottom: shifted(bottom, down),
      left: shifted(left, across),
      right: shifted(right, across),
    };
    return writeArea({ ...ends, isCell }, newAnchor);
  });
}

/** The `idSlots` under which a table's records keep their ids in other slots. */
function idSlotsAt({ sheet, def, order, rowIds, name }: Table, target: Sheet, slots: Slots): Vector | undefined {
  if (target.id === sheet.id) return withIdsMoved(def.idSlots, order.slots, slots);
  const ids = Array.from(order.slots, (slot) => rowIds.idOf(slot));
  if (new Set(ids.map(String)).size < ids.length)
    fail(
      'conflict',
      `Several rows of ${quote(name)} have the same id. Give each its own before moving the table to another sheet.`,
    );
  return withIdsMoved(
    undefined,
    Uint32Array.from(ids, (id) => target.rowIds.claim(id)),
    slots,
  );
}

function carry(edit: Edit, given: Table, move: Move): void {
  const [fromId, sheetId, tableId] = [given.sheet.id, move.to.sheet.id, given.id];
  // A table with no name goes by its sheet's, which it can't take along.
  if (fromId !== sheetId && given.def.name === undefined)
    edit.apply({ kind: 'updateTable', sheetId: fromId, tableId, changes: { name: unusedTableName(edit.workbook) } });
  const [table, sheet] = [edit.table(given), edit.sheet(sheetId)];
  const { top, bottom, left } = movedBy(table.records, ...distanceOf(move));
  const idSlots = idSlotsAt(table, sheet, sheet.order.slotsBetween(top, bottom));
  // What ties it to its part of a file holds only on that file's sheet.
  const source = fromId === sheetId ? table.def.source : undefined;
  edit.apply({
    kind: 'table',
    sheetId,
    tableId,
    table: { ...table.def, ...boundsAt(sheet.order, top, bottom), idSlots, source },
  });
  const keys = table.columns.map((column, i) => {
    const columnKey = sheet.columns[left + i].key;
    edit.apply({ kind: 'field', sheetId, tableId, columnKey, field: { ...fieldOf(column), formula: undefined } });
    return columnKey;
  });
  if (fromId !== sheetId) return undefineTable(edit, table);
  for (const { key } of table.columns)
    if (!keys.includes(key)) edit.apply({ kind: 'field', sheetId, tableId, columnKey: key });
}

/** Before cells are written where they move to: puts their tables there, as yet without their column formulas. */
export function carryTables(edit: Edit, tables: readonly Table[], move: Move): void {
  makeWay(
    edit,
    move.to.sheet.id,
    move.to.area,
    tables.map(({ id }) => id),
  );
  for (const table of tables) carry(edit, table, move);
}

/** Once references have followed the cells: gives the tables, which are given as they were, their column formulas back. */
export function restoreColumnFormulas(edit: Edit, tables: readonly Table[], move: Move): void {
  const [{ id: sheetId, columns }, [, across]] = [edit.sheet(move.to.sheet.id), distanceOf(move)];
  for (const { id: tableId, records, columns: old } of tables) {
    old.forEach(({ formula: text }, i) => {
      if (text === undefined) return;
      const formula = movedFormula(text, { row: records.top, column: records.left + i }, move);
      edit.apply({
        kind: 'updateField',
        sheetId,
        tableId,
        columnKey: columns[records.left + across + i].key,
        changes: { formula },
      });
    });
  }
}
