import type { Screen } from '../../../../src/controller/view/screen.js';
import { writeSheetName } from '../../../../src/formula/syntax/area-reference.js';
import { findColumn, findSheet } from '../../../../src/store/lookup.js';
import { parseArea, type Area } from '../../../../src/values/address.js';
import { foldCase } from '../../../../src/values/compare.js';
import { addressOfRange } from '../../input/formula-text.js';
import { addressOf, columnLabel, currentRange } from '../../ranges.js';
import type { Shell } from '../kit/shell.js';
import { bringIntoView } from '../show-cell.js';

/** Past this, finding out whether a range is one in stored order isn't worth it on each step of a drag. */
const ROWS_ADDRESSED = 5000;

/** The selected range's address or, if it has none, the active cell's. */
export function selectionAddress(screen: Screen): string {
  const range = currentRange(screen.selection);
  const isLong = range.bottom !== Infinity && range.bottom - range.top > ROWS_ADDRESSED;
  const address = (isLong ? undefined : addressOfRange(screen, range)) ?? addressOf(screen, screen.selection.active);
  // A group's line, and what is only proposed, have half an address or none.
  return parseArea(address) ? address : '';
}

/** A database's rows have no addresses, so there a row's number is its place in the view, as its header says. */
function goToPlace(shell: Shell, { top, left, bottom, right }: Area): boolean {
  const { screen, grid, strings } = shell;
  const named = screen.sheet.columns.slice(left, right);
  const shown = screen.columns.flatMap((column, at) => (named.includes(column) ? at : []));
  if (shown.length === 0 || top >= screen.rows.count) return refuse(shell, strings.notInView);
  const active = { row: top, column: shown[0] };
  const end = bottom === Infinity ? bottom : Math.min(bottom, screen.rows.count);
  screen.select({ active, ranges: [{ top, bottom: end, left: shown[0], right: shown[shown.length - 1] + 1 }] });
  grid.reveal(active);
  return true;
}

async function goToRange(shell: Shell, range: string): Promise<boolean> {
  const { screen, grid, strings } = shell;
  const area = parseArea(range);
  const other = area?.sheet !== undefined && !findSheet([screen.sheet], area.sheet);
  if (other && !(await shell.run('grid_activate_sheet', { sheet: area.sheet })).ok) return false;
  const { sheet, rows, columns } = screen;
  if (shell.isInDatabase()) {
    const left = sheet.columns.findIndex((column) => column === findColumn(sheet.columns, range));
    const place = area ?? (left < 0 ? undefined : { top: 0, bottom: Infinity, left, right: left + 1 });
    return place ? goToPlace(shell, place) : refuse(shell, strings.notInView);
  }
  const { count } = sheet.order;
  if (
    area &&
    area.bottom !== Infinity &&
    area.right !== Infinity &&
    (area.top >= count || area.left >= sheet.columns.length)
  ) {
    // No row or column stands for a place past the sheet's edge, so the catalog can't select it.
    const row = area.top < count ? rows.rowOf(sheet.order.slotAt(area.top)) : rows.count + area.top - count;
    const column =
      area.left < sheet.columns.length
        ? columns.indexOf(sheet.columns[area.left])
        : columns.length + area.left - sheet.columns.length;
    if (row < 0 || column < 0) return refuse(shell, strings.notInView);
    shell.selectCell({ row, column });
    grid.reveal({ row, column });
    return true;
  }
  const isOneRow = area !== undefined && area.bottom - area.top === 1;
  const isShown =
    area && area.top < count && area.bottom !== Infinity && (await bringIntoView(shell, sheet.order.slotAt(area.top)));
  const isHidden = area && !sheet.columns.slice(area.left, area.right).some((column) => columns.includes(column));
  if (isHidden || (isOneRow && !isShown)) return refuse(shell, strings.notInView);
  return (await shell.run('grid_select', { range })).ok;
}

function refuse({ grid }: Shell, message: string): false {
  grid.notify(message);
  return false;
}

async function defineName(shell: Shell, name: string): Promise<boolean> {
  const { screen, grid, strings } = shell;
  const address = addressOfRange(screen, currentRange(screen.selection));
  if (address === undefined) return refuse(shell, strings.scatteredRange);
  const formula = `=${writeSheetName(screen.sheet.name)}!${address.replace(/[A-Z]+|\d+/g, '$$$&')}`;
  const { ok } = await shell.run('grid_set_name', { name, formula });
  if (ok) grid.notify(strings.nameDefined(name, address));
  return ok;
}

/** Goes to an address, a row number, a named range or a column. Any other word becomes the selection's name, as in Excel. */
export function goTo(shell: Shell, typed: string): Promise<boolean> {
  const { screen, strings } = shell;
  const named = screen.workbook.names.find(({ name }) => foldCase(name) === foldCase(typed));
  const isRowNumber = /^\d+$/.test(typed);
  const range = isRowNumber
    ? columnLabel(screen, screen.selection.active.column) + typed
    : (named?.formula.slice(1) ?? typed);
  if (named && !parseArea(range)) return Promise.resolve(refuse(shell, strings.nameIsNoRange(named.name)));
  const isPlace = parseArea(range) ?? findColumn(screen.sheet.columns, range);
  const isNewName = !isPlace && /^[\p{L}_][\p{L}\p{N}_.]*$/u.test(typed) && shell.allows('grid_set_name');
  return isNewName ? defineName(shell, typed) : goToRange(shell, range);
}
