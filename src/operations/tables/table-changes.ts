// The bodies of the operations on a table as a whole.

import { fail } from '../../base/failure.js';
import { growTo } from '../../store/edits.js';
import { filledArea, hasFilledCells } from '../../store/filled-cells.js';
import { tableById } from '../../store/lookup.js';
import { checkSheetSize } from '../../store/patches/apply.js';
import { defineTable, unusedTableName } from '../../store/tables/define.js';
import { placesIn, type TablePlace } from '../../store/tables/finding/extent.js';
import { regionAround } from '../../store/tables/finding/regions.js';
import { isTotalsRow } from '../../store/tables/finding/totals-row.js';
import { isDefined, tableOver } from '../../store/tables/range-table.js';
import { tableAt, tablesOf, type Table } from '../../store/tables/table.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import { areaAddress, overlaps, type Area } from '../../values/address.js';
import { foldCase } from '../../values/compare.js';
import { quote } from '../../values/names.js';
import { areaOfBlock, blockOfRange, locateRange, targetBlocks, type SheetRange } from '../cells/blocks.js';
import { moveCells } from '../clipboard/move-cells.js';
import type { Context, WriteContext } from '../define.js';
import { checkDefinedName } from '../input/defined-name.js';
import { makeWay, unmake } from './release.js';
import { addTotals, removeTotals, resize } from './reshape.js';

/** A table as a call has left it. Its range takes in its header and its totals. */
export interface TableReport {
  readonly table: string;
  readonly range: string;
}

function reportOf({ name, area }: Table): TableReport {
  return { table: name, range: areaAddress(area) };
}

function checkTableName({ sheets, names }: Workbook, name: string, ownId?: string): string {
  checkDefinedName(name);
  const others = sheets.flatMap(tablesOf).filter(({ id }) => id !== ownId);
  if ([...others, ...names].some((other) => foldCase(other.name) === foldCase(name)))
    fail('conflict', `There is already a table or a range called ${quote(name)}. Use another name.`);
  return name;
}

function requireOwnTable({ table }: Context): Table {
  if (isDefined(table)) return table;
  return fail(
    'not_found',
    `${areaAddress(table.area)} is no table. Give a table's name, or make one with grid_make_table.`,
  );
}

/** A range, with whole rows and columns ending where their cells do. */
function bounded({ sheet, area }: SheetRange): SheetRange {
  const { bottom, right } = area;
  if (bottom < Infinity && right < Infinity) {
    checkSheetSize(0, 0, (bottom - area.top) * (right - area.left));
    return { sheet, area: { top: area.top, left: area.left, bottom, right } };
  }
  return { sheet, area: filledArea(sheet, area) ?? fail('invalid_argument', `${areaAddress(area)} holds no cells.`) };
}

/** The selection or, where that is one cell, the table or the block of cells that it is in. */
function selectedRange(context: Context): SheetRange {
  const blocks = targetBlocks(context);
  if (blocks.length > 1) fail('invalid_argument', 'A table is one range. Select one.');
  const [{ sheet }, area] = [context, areaOfBlock(blocks[0])];
  const { top, left, bottom, right } = area;
  if (blocks[0].isWholeColumns) return { sheet, area: { ...area, top: 0, bottom: Infinity } };
  if (blocks[0].isWholeRows) return { sheet, area: { ...area, right: Infinity } };
  if (bottom - top > 1 || right - left > 1) return { sheet, area };
  const region = regionAround(sheet, top, left);
  const meant = tableAt(sheet, top, left) ?? placesIn(sheet, region, []).find((place) => overlaps(place.area, area));
  return {
    sheet,
    area: meant?.area ?? filledArea(sheet, region) ?? fail('invalid_argument', 'Select the cells to make a table of.'),
  };
}

function placeAt(sheet: Sheet, area: Area, given: boolean | undefined): TablePlace {
  const hasTotals = given ?? isTotalsRow(sheet, { ...area, top: area.top + 1, bottom: area.bottom - 1 });
  if (hasTotals && area.bottom - area.top < 2)
    fail('invalid_argument', 'A table with totals needs a row for its header and one for them.');
  return { area, hasTotals };
}

interface TableInput {
  readonly name?: string;
  readonly range?: string;
  readonly hasTotals?: boolean;
}

export function runMakeTable({ range, name: given, hasTotals }: TableInput, context: WriteContext): TableReport {
  const { edit } = context;
  const { sheet, area } = bounded(range === undefined ? selectedRange(context) : locateRange(context, range));
  const place = placeAt(sheet, area, hasTotals);
  // A found table with the same header row becomes the new one, so that its view, its charts and references to it last.
  const found = tablesOf(sheet).find(
    (other) => other.def.origin === 'found' && other.area.top === area.top && overlaps(other.area, area),
  );
  makeWay(edit, sheet.id, area, found && [found.id]);
  const name =
    given === undefined
      ? (found?.def.name ?? unusedTableName(edit.workbook))
      : checkTableName(edit.workbook, given, found?.id);
  if (found) {
    resize(edit, found, place);
    edit.apply({ kind: 'updateTable', sheetId: sheet.id, tableId: found.id, changes: { name, origin: 'excel' } });
    return reportOf(edit.table(found));
  }
  growTo(edit, sheet.id, area.bottom, area.right);
  const table = tableOver(edit.sheet(sheet.id), area, edit.workbook, {
    origin: 'excel',
    ...(place.hasTotals && { hasTotals: true }),
  });
  return reportOf(defineTable(edit, table, { name }));
}

export function runUnmakeTable(context: WriteContext): undefined {
  unmake(context.edit, requireOwnTable(context));
}

export function runUpdateTable(
  { name, range, headerRow, hasTotals }: TableInput & { readonly headerRow?: number },
  context: WriteContext,
): TableReport {
  const { edit } = context;
  const table = requireOwnTable(context);
  const { sheet, id: tableId, area, records } = table;
  if ([name, range, headerRow, hasTotals].every((field) => field === undefined))
    fail('invalid_argument', 'Give one of: name, range, headerRow, hasTotals.');
  if (range !== undefined && headerRow !== undefined)
    fail('invalid_argument', 'Give range or headerRow: a range’s first row is its header.');
  const hadTotals = area.bottom > records.bottom;
  if (range !== undefined) {
    const wanted = bounded(locateRange(context, range));
    if (wanted.sheet.id !== sheet.id)
      fail('invalid_argument', 'The range is on another sheet. Use grid_move_table to move a table.');
    resize(
      edit,
      table,
      placeAt(sheet, wanted.area, hasTotals ?? (wanted.area.bottom === area.bottom ? hadTotals : undefined)),
    );
  } else if (headerRow !== undefined) {
    if (headerRow > records.bottom)
      fail('invalid_argument', `Row ${headerRow} is below the table, whose last record is in row ${records.bottom}.`);
    resize(edit, table, { area: { ...area, top: headerRow - 1 }, hasTotals: hadTotals });
  }
  if (range === undefined && hasTotals === !hadTotals) {
    if (hasTotals) addTotals(context, edit.table(table));
    else removeTotals(edit, edit.table(table));
  }
  if (name !== undefined)
    edit.apply({
      kind: 'updateTable',
      sheetId: sheet.id,
      tableId,
      changes: { name: checkTableName(edit.workbook, name, tableId) },
    });
  return reportOf(edit.table(table));
}

export function runMoveTable(to: string, context: WriteContext): TableReport {
  const table = requireOwnTable(context);
  const {
    sheet,
    area: { top, left },
  } = locateRange(context, to);
  const [height, width] = [table.area.bottom - table.area.top, table.area.right - table.area.left];
  const area = { top, left, bottom: top + height, right: left + width };
  const covered = areasOutside(area, sheet.id === table.sheet.id ? table.area : undefined).find((part) =>
    hasFilledCells(sheet, part),
  );
  if (covered)
    fail('conflict', `The table would overwrite cells in ${areaAddress(covered)}. Clear them, or pick another place.`);
  moveCells(context, { ...blockOfRange(table), height, width }, blockOfRange({ sheet, area }));
  return reportOf(tableById(context.edit.workbook, table.id) ?? table);
}

/** The parts of an area that another of its size doesn't cover. */
function areasOutside(area: Area, other: Area | undefined): Area[] {
  if (!other || !overlaps(area, other)) return [area];
  return [{ bottom: other.top }, { top: other.bottom }, { right: other.left }, { left: other.right }]
    .map((edge) => ({ ...area, ...edge }))
    .filter(({ top, left, bottom, right }) => top < bottom && left < right);
}
