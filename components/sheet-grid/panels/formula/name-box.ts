import type { Screen } from '../../../../src/controller/view/screen.js';
import { writeSheetName } from '../../../../src/formula/syntax/area-reference.js';
import { findColumn, findSheet } from '../../../../src/store/lookup.js';
import { tablesOf } from '../../../../src/store/tables/table.js';
import { areaAddress, parseArea, type Area } from '../../../../src/values/address.js';
import { foldCase } from '../../../../src/values/compare.js';
import { addressOfRange } from '../../input/formula-text.js';
import { addressOf, columnLabel, currentRange, rangeBetween } from '../../ranges.js';
import type { PanelContext } from '../panel-context.js';
import { bringIntoView } from '../show-cell.js';

/** Past this, finding out whether a range is one in stored order isn't worth it on each step of a drag. */
const ROWS_ADDRESSED = 5000;

/** The selected range's address or, if it has none, the active cell's. */
export function selectionAddress(screen: Screen): string {
  const range = currentRange(screen.selection);
  const isLong = range.bottom !== Infinity && range.bottom - range.top > ROWS_ADDRESSED;
  const address = (isLong ? undefined : addressOfRange(screen, range)) ?? addressOf(screen, screen.selection.active);
  // A group's line, and what exists only in the draft, have half an address or none.
  return parseArea(address) ? address : '';
}

/** A database's rows have no addresses, so there a row's number is its place in the view, as its header says. */
function goToPlace(context: PanelContext, area: Area): boolean {
  const { screen, grid, strings } = context;
  const { left, right } = area;
  const [top, bottom] = [Math.max(0, area.top - 1), Math.max(1, area.bottom - 1)];
  const named = screen.sheet.columns.slice(left, right);
  const shown = screen.columns.flatMap((column, at) => (named.includes(column) ? at : []));
  if (shown.length === 0 || top >= screen.rows.count) return refuse(context, strings.notInView);
  const active = { row: top, column: shown[0] };
  const end = bottom === Infinity ? bottom : Math.min(bottom, screen.rows.count);
  screen.select({ active, ranges: [{ top, bottom: end, left: shown[0], right: shown[shown.length - 1] + 1 }] });
  grid.reveal(active);
  return true;
}

async function goToRange(context: PanelContext, range: string): Promise<boolean> {
  const { screen, grid, strings } = context;
  const area = parseArea(range);
  const other = area?.sheet !== undefined && !findSheet([screen.sheet], area.sheet);
  if (other && !(await context.run('grid_activate_sheet', { sheet: area.sheet })).ok) return false;
  const { sheet, rows, columns } = screen;
  if (context.isInDatabase()) {
    const left = screen.table.columns.findIndex((column) => column === findColumn(screen.table.columns, range));
    const place = area ?? (left < 0 ? undefined : { top: 0, bottom: Infinity, left, right: left + 1 });
    return place ? goToPlace(context, place) : refuse(context, strings.notInView);
  }
  if (area?.bottom === 1 && screen.fixedTable && area.left < sheet.columns.length) {
    grid.notify(strings.namesRow);
    return (await context.run('grid_select', { range })).ok;
  }
  const { count } = sheet.order;
  if (
    area &&
    area.bottom !== Infinity &&
    area.right !== Infinity &&
    (area.top >= count || area.left >= sheet.columns.length)
  ) {
    // `grid_select` can't name a cell past the sheet's edge, so that is selected on the screen directly.
    const row = area.top < count ? rows.rowOf(sheet.order.slotAt(area.top)) : rows.count + area.top - count;
    const column =
      area.left < sheet.columns.length
        ? columns.indexOf(sheet.columns[area.left])
        : columns.length + area.left - sheet.columns.length;
    if (row < 0 || column < 0) return refuse(context, strings.notInView);
    const last = { row: row + area.bottom - area.top - 1, column: column + area.right - area.left - 1 };
    screen.select({ active: { row, column }, ranges: [rangeBetween({ row, column }, last)] });
    grid.reveal({ row, column });
    return true;
  }
  const isOneRow = area !== undefined && area.bottom - area.top === 1;
  const isShown =
    area &&
    area.top < count &&
    area.bottom !== Infinity &&
    (await bringIntoView(context, sheet.order.slotAt(area.top)));
  const isHidden = area && !sheet.columns.slice(area.left, area.right).some((column) => columns.includes(column));
  if (isHidden || (isOneRow && !isShown)) return refuse(context, strings.notInView);
  return (await context.run('grid_select', { range })).ok;
}

/** Selects several ranges together. The last has the active cell, as after clicks with Ctrl. */
async function goToRanges(context: PanelContext, parts: readonly string[]): Promise<boolean> {
  const { screen } = context;
  const ranges = [];
  for (const part of parts) {
    if (!(await goToRange(context, part))) return false;
    ranges.push(...screen.selection.ranges);
  }
  screen.select({ ...screen.selection, ranges });
  return true;
}

function refuse({ grid }: PanelContext, message: string): false {
  grid.notify(message);
  return false;
}

async function defineName(context: PanelContext, name: string): Promise<boolean> {
  const { screen, grid, strings } = context;
  const address = addressOfRange(screen, currentRange(screen.selection));
  if (address === undefined) return refuse(context, strings.scatteredRange);
  const formula = `=${writeSheetName(screen.sheet.name)}!${address.replace(/[A-Z]+|\d+/g, '$$$&')}`;
  const { ok } = await context.run('grid_set_name', { name, formula });
  if (ok) grid.notify(strings.nameDefined(name, address));
  return ok;
}

/** Goes to an address, a row number, a named range, a table or a column. Any other word becomes the selection's name, as in Excel. */
export function goTo(context: PanelContext, typed: string): Promise<boolean> {
  const { screen, strings } = context;
  const parts = typed.split(',').map((part) => part.trim());
  if (parts.length > 1 && parts.every((part) => !part.includes('!') && parseArea(part)))
    return goToRanges(context, parts);
  const named = screen.workbook.names.find(({ name }) => foldCase(name) === foldCase(typed));
  const isRowNumber = /^\d+$/.test(typed);
  const table =
    named || parseArea(typed)
      ? undefined
      : screen.workbook.sheets.flatMap(tablesOf).find(({ def }) => foldCase(def.name ?? '') === foldCase(typed));
  if (table) return goToRange(context, `${writeSheetName(table.sheet.name)}!${areaAddress(table.area)}`);
  const range = isRowNumber
    ? columnLabel(screen, screen.selection.active.column) + typed
    : (named?.formula.slice(1) ?? typed);
  if (named && !parseArea(range)) return Promise.resolve(refuse(context, strings.nameIsNoRange(named.name)));
  const isPlace = parseArea(range) ?? findColumn(screen.table.columns, range);
  const isNewName = !isPlace && /^[\p{L}_][\p{L}\p{N}_.]*$/u.test(typed) && context.allows('grid_set_name');
  return isNewName ? defineName(context, typed) : goToRange(context, range);
}
