import { isSameData } from '../../../src/base/same.js';
import type { Screen } from '../../../src/controller/view/screen.js';
import { FIRST_CELL } from '../../../src/formula/syntax/area-reference.js';
import { tokenize } from '../../../src/formula/syntax/tokenize.js';
import type { ScreenCell, ScreenRange } from '../../../src/operations/view/selection.js';
import { findColumn, findSheet } from '../../../src/store/lookup.js';
import { tablesOf } from '../../../src/store/tables/table.js';
import { columnIndexOf, columnLetters, parseArea } from '../../../src/values/address.js';
import type { ColorToken } from '../canvas/theme.js';
import { addressed, columnLabel, rangeBetween, rowLabel } from '../ranges.js';
import { screenIndexOf } from '../table-columns.js';

/** A reference in a formula's text. References to the same cells share a colour. */
export interface Reference {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly token: ColorToken;
}

const COLORS: readonly ColorToken[] = ['reference-1', 'reference-2', 'reference-3', 'reference-4', 'reference-5'];

export function referencesIn(formula: string): Reference[] {
  if (!formula.startsWith('=')) return [];
  const seen: string[] = [];
  return tokenize(formula, FIRST_CELL).flatMap(({ kind, start, text }) => {
    if (kind !== 'area' && kind !== 'columns') return [];
    const key = text.replaceAll('$', '').toUpperCase();
    if (!seen.includes(key)) seen.push(key);
    return { start, end: start + text.length, text, token: COLORS[seen.indexOf(key) % COLORS.length] };
  });
}

const withoutQuoted = (formula: string): string => formula.replace(/"[^"]*"|'[^']*'|\[[^\]]*\]/g, '_');

/** Whether a reference may come next, so that a click or an arrow key points at cells. */
export function expectsReference(formula: string, caret: number): boolean {
  const before = withoutQuoted(formula.slice(0, caret));
  const isInQuotes = /["'[]/.test(before);
  return (
    formula.startsWith('=') &&
    !isInQuotes &&
    /[=(,;+\-*/^&<>:]\s*$/.test(before) &&
    !/^[\w$"([]/.test(formula.slice(caret))
  );
}

/** The formula with the closing brackets that it lacks at its end. */
export function closeBrackets(formula: string): string {
  const bare = withoutQuoted(formula);
  const missing = bare.split('(').length - bare.split(')').length;
  return formula.startsWith('=') && missing > 0 ? formula + ')'.repeat(missing) : formula;
}

/** The next of A1, $A$1, A$1 and $A1. */
export function cycleAnchors(reference: string): string {
  const cell = /(\$?)([A-Za-z]{1,3})(\$?)(\d+)(?=:|$)/g;
  const [, column, , row] = new RegExp(cell).exec(reference) ?? [];
  const [nextColumn, nextRow] = [column ? '' : '$', column === row ? '$' : ''];
  return reference.replace(
    cell,
    (_, _c, letters: string, _r, digits: string) => nextColumn + letters + nextRow + digits,
  );
}

/** The least and the greatest of some whole numbers, if they leave no gap between them. */
function unbrokenSpan(
  from: number,
  to: number,
  numberAt: (index: number) => number | undefined,
): [number, number] | undefined {
  let [least, greatest, count] = [Infinity, -Infinity, 0];
  for (let index = from; index < to; index++) {
    const number = numberAt(index);
    if (number === undefined) continue;
    [least, greatest] = [Math.min(least, number), Math.max(greatest, number)];
    count++;
  }
  return greatest - least + 1 === count ? [least, greatest] : undefined;
}

/** The A1 text of a range on screen; `undefined` if its cells aren't a rectangle in stored order. */
export function addressOfRange(screen: Screen, { top, left, bottom, right }: ScreenRange): string | undefined {
  const storedColumn = (index: number): number | undefined => {
    const letters = columnLabel(screen, index);
    return letters ? columnIndexOf(letters) : undefined;
  };
  const columns = right === Infinity ? [] : unbrokenSpan(left, right, storedColumn)?.map(columnLetters);
  const rowsIn = (column: number): number[] | undefined =>
    bottom === Infinity ? [] : unbrokenSpan(top, bottom, (row) => Number(rowLabel(screen, row, column)) || undefined);
  const rows = rowsIn(right === Infinity ? -1 : left);
  // A proposed shift can show cells side by side that aren't in one row yet.
  if (right !== Infinity && screen.trail.drafted.length > 0 && !isSameData(rows, rowsIn(right - 1))) return undefined;
  if (!rows || !columns || rows.length + columns.length === 0) return undefined;
  const [first, last] = [0, 1].map((corner) => `${columns.at(corner) ?? ''}${rows.at(corner) ?? ''}`);
  return first === last && rows.length + columns.length === 4 ? first : `${first}:${last}`;
}

/** An outline isn't worth checking more rows than this on each key. */
const CHECKED_ROWS = 5000;

/** Where a column of the formula's table is on screen: all of its records, or the cell in the formula's row. */
function rangeOfColumn(screen: Screen, name: string, isThisRow: boolean, home: ScreenCell): ScreenRange | undefined {
  const tables = [screen.tableAt(home) ?? screen.table, ...tablesOf(screen.sheet)];
  const table = tables.find(({ columns }) => findColumn(columns, name));
  const column = screenIndexOf(screen, table && findColumn(table.columns, name));
  const whole = table && screen.rangeOf(table, 'records');
  if (column < 0 || !whole) return undefined;
  const cell = rangeBetween({ ...home, column }, { ...home, column });
  return isThisRow ? cell : { ...cell, top: whole.top, bottom: whole.bottom };
}

/** Where a reference's cells are on screen, if they lie together there. A formula on another sheet has no `home`. */
export function rangeOfReference(screen: Screen, text: string, home: ScreenCell | undefined): ScreenRange | undefined {
  const { rows, columns } = screen;
  const sheet = addressed(screen);
  const [, thisRow, name] = /^\[(@?)\[?([^[\]]+)\]?\]$/.exec(text) ?? [];
  if (name) return home && rangeOfColumn(screen, name, thisRow === '@', home);
  const area = parseArea(text);
  if (!area || (area.sheet === undefined ? !home : !findSheet([sheet], area.sheet))) return undefined;
  // A fixed header is no row on screen, so the outline starts under it.
  if (screen.fixedTable && area.top === 0 && area.bottom > 1 && area.bottom !== Infinity) area.top = 1;
  const shownRow = (row: number): number =>
    row < sheet.order.count ? rows.rowOf(sheet.order.slotAt(row)) : rows.count + row - sheet.order.count;
  const shownColumn = (index: number): number =>
    index < sheet.columns.length
      ? screenIndexOf(screen, sheet.columns[index])
      : columns.length + index - sheet.columns.length;
  const corner = (row: number, column: number): ScreenCell => ({ row: shownRow(row), column: shownColumn(column) });
  const range = {
    ...rangeBetween(corner(area.top, area.left), corner(area.bottom - 1, area.right - 1)),
    ...(area.bottom === Infinity && { top: 0 }),
    ...(area.right === Infinity && { left: 0 }),
  };
  if (range.top < 0 || range.left < 0) return undefined;
  if (area.bottom - area.top > CHECKED_ROWS)
    return range.bottom - range.top === area.bottom - area.top ? range : undefined;
  if (range.bottom - range.top > CHECKED_ROWS) return undefined;
  const shown = parseArea(addressOfRange(screen, range) ?? '');
  const edges = ['top', 'left', 'bottom', 'right'] as const;
  return edges.every((edge) => shown?.[edge] === area[edge]) ? range : undefined;
}
