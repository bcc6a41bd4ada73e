// Finding tables and totals in what has just been entered, and keeping tables true to their cells. It looks only near the entries.
// A formula's result may be private, so no name or verdict may come from one.

import { holdsCell, WHOLE_SHEET, encloses, overlaps, type Area } from '../../values/address.js';
import type { Edit } from '../edit.js';
import { filledArea, isFilled, withoutResults } from '../filled-cells.js';
import { columnById, columnByKey, sheetById } from '../lookup.js';
import type { FormulasPatch, ValuesPatch } from '../patches/patch.js';
import { filterSlots, type Slot } from '../rows/slots.js';
import { isComputedSheet, type Sheet, type SheetColumn, type Workbook } from '../workbook.js';
import { definitionOfTable } from './define.js';
import { MOST_FOUND_TABLES, foundTable } from './finding/found-table.js';
import { describeColumns } from './finding/describe-columns.js';
import { placesIn } from './finding/extent.js';
import { ROWS_JUDGED, headerRowOf } from './finding/header-row.js';
import { isRowFilled, regionAround } from './finding/regions.js';
import { isTotalsRow } from './finding/totals-row.js';
import type { Conceal } from './grow.js';
import { describedType, tableIn } from './range-table.js';
import { setTotalsRow } from './records.js';
import { boundsAt, recordTableAt, sheetIndexOfColumn, tablesOf, type Column, type Table } from './table.js';

type EntryPatch = ValuesPatch | FormulasPatch;

/** A block becomes a table while its header or one of so many first records is being filled in. */
const FIRST_RECORDS = 3;

const seenIn = (workbook: Workbook, table: Table): Table =>
  tableIn(sheetById(workbook, table.sheet.id) ?? table.sheet, table);

const isNewlyFilled = (column: SheetColumn, was: Sheet, slot: Slot): boolean => {
  const old = columnByKey(was, column.key);
  return isFilled(column, slot) && !(old && was.order.has(slot) && isFilled(old, slot));
};

/** The first cell of each stretch of loose cells that a patch has filled. */
function startsOf(sheet: Sheet, { columnKey, slots }: EntryPatch): { row: number; column: number }[] {
  const index = sheetIndexOfColumn(sheet, { key: columnKey });
  const column = sheet.columns[index];
  if (index < 0) return [];
  const table = recordTableAt(sheet, column, slots[slots.length - 1]);
  if (table && holdsCell(table.area, sheet.order.rowOf(slots[0]), index)) return [];
  const rows = sheet.order.rowsOf(filterSlots(slots, (slot) => isFilled(column, slot)));
  const starts = rows.filter((row, i) => rows[i - 1] !== row - 1).subarray(0, MOST_FOUND_TABLES);
  return Array.from(starts, (row) => ({ row, column: index }));
}

/**
 * Whether the edit has made a block look like records. One that did before is no table because the person wanted none,
 * so nothing has to remember that.
 */
function hasBecomeRecords(sheet: Sheet, was: Sheet, region: Area): boolean {
  const header = headerRowOf(sheet, region);
  if (header === undefined) return false;
  const columns = sheet.columns.slice(region.left, region.right);
  const slots = sheet.order.slotsBetween(header, header + 1 + FIRST_RECORDS);
  if (!slots.some((slot) => columns.some((column) => isNewlyFilled(column, was, slot)))) return false;
  const shift = was.order.has(slots[0]) ? was.order.rowOf(slots[0]) - header : 0;
  const before = filledArea(was, { ...region, top: Math.max(0, region.top + shift), bottom: region.bottom + shift });
  return !before || headerRowOf(was, before) === undefined;
}

function findNewTables(
  edit: Edit,
  sheetId: string,
  was: Sheet,
  patches: readonly EntryPatch[],
  conceal: Conceal,
): void {
  const seen: Area[] = [];
  for (const { row, column } of patches.flatMap((patch) => startsOf(edit.sheet(sheetId), patch))) {
    const sheet = withoutResults(edit.sheet(sheetId));
    if (sheet.tables.length >= MOST_FOUND_TABLES || seen.length >= MOST_FOUND_TABLES * 4) return;
    const taken = tablesOf(edit.sheet(sheetId)).map(({ area }) => area);
    const cell = { top: row, left: column, bottom: row + 1, right: column + 1 };
    if ([...seen, ...taken].some((area) => encloses(area, cell))) continue;
    const near = { ...WHOLE_SHEET, top: Math.max(0, row - ROWS_JUDGED), bottom: row + ROWS_JUDGED * 2 };
    const region = regionAround(sheet, row, column, near);
    seen.push(region);
    const isDeepInside = region.top === near.top && near.top > 0;
    if (isDeepInside || taken.some((area) => overlaps(area, region)) || !hasBecomeRecords(sheet, was, region)) continue;
    for (const place of placesIn(sheet, regionAround(sheet, row, column), taken)) {
      const table = foundTable(withoutResults(edit.sheet(sheetId)), place, edit.workbook);
      const columns = seenIn(conceal(edit.workbook), table).columns.map((column) => ({
        ...column,
        type: describedType(column, table.order, edit.workbook.settings),
      }));
      edit.applyAll(definitionOfTable({ ...table, columns }));
    }
  }
}

/** Makes a total that was typed right under a table, and so became its last record, its totals row. */
function findTotals(edit: Edit, table: Table, old: Table, patches: readonly EntryPatch[]): void {
  const { sheet, def, order, records, id: tableId } = table;
  if (def.hasTotals || old.def.hasTotals || order.count < 2) return;
  const slot = order.slotAt(order.count - 1);
  // A record that a program adds is one, whatever it holds.
  const isTypedUnder = edit.patches.some(
    (patch) => patch.kind === 'resizeTable' && patch.tableId === tableId && patch.isGrowing,
  );
  if (old.order.has(slot) ? def.origin === 'declared' : !isTypedUnder) return;
  const isEntered = ({ columnKey, slots }: EntryPatch): boolean =>
    columnByKey(sheet, columnKey)?.fields[tableId] !== undefined && slots.lastIndexOf(slot) >= 0;
  if (!patches.some(isEntered) || !isTotalsRow(withoutResults(sheet), { ...records, bottom: records.bottom - 1 }))
    return;
  // A person who turned the totals row off meant it.
  if (
    old.order.has(slot) &&
    isTotalsRow(withoutResults(old.sheet), { ...old.records, bottom: old.sheet.order.rowOf(slot) })
  )
    return;
  setTotalsRow(edit, table, slot);
}

/** Gives a found table its last row back once the total in it has been typed over or cleared. */
function followTotals(edit: Edit, table: Table, old: Table): void {
  const { sheet, def, records, area } = table;
  if (def.origin !== 'found' || def.below !== old.def.below || !old.def.hasTotals) return;
  const isRetyped = (column: Column): boolean => {
    const [was, slot] = [columnById(old, column.id), def.below ?? -1];
    return was?.input.get(slot) !== column.input.get(slot) || was.formulas.get(slot) !== column.formulas.get(slot);
  };
  if (
    !table.columns.some(isRetyped) ||
    isTotalsRow(withoutResults(sheet), records) ||
    !isTotalsRow(withoutResults(old.sheet), old.records)
  )
    return;
  const bottom = isRowFilled(sheet, records.bottom, area.left, area.right) ? area.bottom : records.bottom;
  const changes = { hasTotals: undefined, below: boundsAt(sheet.order, 0, bottom).below };
  edit.apply({ kind: 'updateTable', sheetId: sheet.id, tableId: def.id, changes });
}

/** After a fresh edit has been calculated: finds the tables and totals that it has entered, and describes their columns anew. */
export function findEnteredTables(edit: Edit, conceal: Conceal): void {
  const entered = edit.patches.filter((patch) => patch.kind === 'values' || patch.kind === 'formulas');
  for (const sheet of edit.workbook.sheets) {
    const was = sheetById(edit.base, sheet.id);
    if (!was || was === sheet || sheet.remote || isComputedSheet(sheet)) continue;
    const patches = entered.filter(({ sheetId }) => sheetId === sheet.id);
    for (const table of tablesOf(sheet)) {
      const old = tablesOf(was).find(({ id }) => id === table.id);
      if (!old) continue;
      if (table.def.hasTotals) followTotals(edit, table, old);
      else findTotals(edit, table, old, patches);
      if (table.def.origin !== 'declared')
        describeColumns(edit, seenIn(conceal(edit.workbook), table), seenIn(conceal(edit.base), old));
    }
    findNewTables(edit, sheet.id, withoutResults(was), patches, conceal);
  }
}
