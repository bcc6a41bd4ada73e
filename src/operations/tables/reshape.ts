// Changing which cells a table takes in. None of them moves.

import { fail } from '../../base/failure.js';
import { cellFormulaMaker } from '../../formula/cell-formula.js';
import type { Edit } from '../../store/edit.js';
import { eraseCells, growTo } from '../../store/edits.js';
import { except, type Slot } from '../../store/rows/slots.js';
import type { TablePlace } from '../../store/tables/finding/extent.js';
import { isTotalsRow } from '../../store/tables/finding/totals-row.js';
import { adoptColumn } from '../../store/tables/grow.js';
import { typeOfCells } from '../../store/tables/range-table.js';
import { insertRecords, isTaken, setTotalsRow, showRowIds } from '../../store/tables/records.js';
import {
  ID_COLUMN,
  boundsAt,
  holdsEntries,
  sheetIndexOfColumn,
  tablesOf,
  type Column,
  type Table,
} from '../../store/tables/table.js';
import type { TableDef } from '../../store/workbook.js';
import { areaAddress, overlaps } from '../../values/address.js';
import { quote } from '../../values/names.js';
import { isDateType } from '../../values/scalar.js';
import { CellWrites } from '../cells/write-values.js';
import type { WriteContext } from '../define.js';
import { checkHasNoRules, makeWay, releaseColumns, releaseRecords } from './release.js';

function resizeRows(edit: Edit, table: Table, { area, hasTotals }: TablePlace): void {
  const { sheet, id: tableId, def } = table;
  const [top, bottom] = [area.top + 1, area.bottom - Number(hasTotals)];
  const slots = sheet.order.slotsBetween(top, bottom);
  const [left, joined] = [except(table.order.slots, slots), except(slots, table.order.slots)];
  if (left.length > 0) checkHasNoRules(table, table.columns);
  const isEntered = (column: Column): boolean =>
    joined.some((slot) => column.input.get(slot) !== null || column.formulas.get(slot));
  const covered = table.columns.find((column) => !holdsEntries(column) && isEntered(column));
  if (covered)
    fail(
      'conflict',
      `The table fills column ${quote(covered.id)} itself, and would overwrite cells in the added rows. Clear them first.`,
    );
  const wanted = { ...boundsAt(sheet.order, top, bottom), hasHeader: true, hasTotals: hasTotals || undefined };
  const changes = Object.fromEntries(
    Object.entries(wanted).filter(([key, value]) => def[key as keyof TableDef] !== value),
  );
  if (Object.keys(changes).length === 0) return;
  edit.apply({ kind: 'updateTable', sheetId: sheet.id, tableId, changes });
  releaseRecords(edit, table, left);
  showRowIds(edit, table, joined);
}

/** Has a table take in other cells. Columns that it keeps keep their ids and all that is set on them. */
export function resize(edit: Edit, given: Table, place: TablePlace): void {
  const { area } = place;
  const sheetId = given.sheet.id;
  if (!overlaps(given.area, area))
    fail(
      'invalid_argument',
      `${areaAddress(area)} shares no cell with ${quote(given.name)}. Use grid_move_table to move it.`,
    );
  makeWay(edit, sheetId, area, [given.id]);
  growTo(edit, sheetId, area.bottom, area.right);
  const table = edit.table(given);
  const keys = new Set(table.sheet.columns.slice(area.left, area.right).map(({ key }) => key));
  const dropped = table.columns.filter(({ key }) => !keys.has(key));
  releaseColumns(edit, table, dropped);
  dropColumns(edit, table, dropped);
  resizeRows(edit, edit.table(table), place);
  for (let index = area.left; index < area.right; index++) {
    if (!(table.id in table.sheet.columns[index].fields)) adoptColumn(edit, edit.table(table), index);
  }
}

/** Takes columns out of a table. A formula that names one would break, so it is refused while there is one. */
function dropColumns(edit: Edit, { sheet, id: tableId, name }: Table, columns: readonly Column[]): void {
  for (const column of columns) {
    const { length } = edit.followed;
    edit.apply({ kind: 'field', sheetId: sheet.id, tableId, columnKey: column.key });
    if (edit.followed.length > length)
      fail(
        'conflict',
        `Column ${quote(column.id)} can't leave ${quote(name)} while formulas depend on its being there. Write them with A1 references first.`,
      );
  }
}

const SUMS_COLUMN = /^=SUBTOTAL\(1\d\d,\s*[^,()]*\[.*\]\)$/;

/** Writes a label and the sum of the last column of numbers, as Excel does. */
function fillTotals({ edit, byAgent }: WriteContext, table: Table, slot: Slot): void {
  const { sheet, columns } = table;
  const writes = new CellWrites();
  const summed = columns.findLast(
    (column) =>
      column.id !== ID_COLUMN &&
      column.agentReadable !== false &&
      typeOfCells(column, table.order) === 'number' &&
      !isDateType(column.type),
  );
  if (summed !== columns[0]) writes.setValue(columns[0].key, slot, 'Total');
  if (summed) {
    const make = cellFormulaMaker({ workbook: edit.workbook, sheet, byAgent });
    const text = `=SUBTOTAL(109,[${summed.id.replace(/['[\]#@]/g, "'$&")}])`;
    writes.setFormula(summed.key, slot, make(text, sheet.order.rowOf(slot), sheetIndexOfColumn(sheet, summed)));
  }
  writes.applyTo(edit, sheet.id);
}

/** Gives a table a totals row: the one that it ends with or that stands under it, else a new one. */
export function addTotals(context: WriteContext, table: Table): void {
  const { edit } = context;
  const { sheet, records, area } = table;
  if (isTotalsRow(sheet, { ...records, bottom: records.bottom - 1 }))
    return resize(edit, table, { area, hasTotals: true });
  const under = { ...area, top: area.bottom, bottom: area.bottom + 1 };
  const isInTable = tablesOf(sheet).some((other) => overlaps(other.area, under));
  if (!isInTable && isTotalsRow(sheet, records)) return setTotalsRow(edit, table, sheet.order.slotAt(under.top));
  if (isTaken(table, under, 'content')) insertRecords(edit, table, table.order.count, 1);
  else growTo(edit, sheet.id, under.bottom, 0);
  const slot = edit.sheet(sheet.id).order.slotAt(under.top);
  setTotalsRow(edit, edit.table(table), slot);
  fillTotals(context, edit.table(table), slot);
}

/** Takes a table's totals row away. Sums that the table made go; a person's own stay as cells, and plain values become a record. */
export function removeTotals(edit: Edit, table: Table): void {
  const { sheet, area, records, columns } = table;
  const slots = sheet.order.slotsBetween(records.bottom, area.bottom);
  const formulas = columns.flatMap((column) => column.formulas.get(slots[0]) ?? []);
  if (formulas.length === 0) return resize(edit, table, { area, hasTotals: false });
  edit.apply({ kind: 'updateTable', sheetId: sheet.id, tableId: table.id, changes: { hasTotals: undefined } });
  if (!formulas.every(({ template }) => SUMS_COLUMN.test(template))) return;
  for (const { key } of columns) eraseCells(edit, { sheetId: sheet.id, columnKey: key, slots });
}
