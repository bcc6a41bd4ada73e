// Brings the cells of a file's pivot table up to date.

import { Failure, fail } from '../../base/failure.js';
import { isSameData } from '../../base/same.js';
import { valueAt } from '../../formula/cell-values.js';
import { layOut, withLayout, type PivotLayout } from '../../query/pivot/layout.js';
import type { Edit } from '../../store/edit.js';
import { growTo, setValues } from '../../store/edits.js';
import { filledArea } from '../../store/filled-cells.js';
import type { FilePivot, PivotAxis } from '../../store/looks/file-pivot.js';
import { objectsOf } from '../../store/looks/objects.js';
import { cellsOf } from '../../store/vectors/cells.js';
import type { CellStyle, Sheet, Workbook } from '../../store/workbook.js';
import { areaAddress, parseArea, type Area } from '../../values/address.js';
import { quote } from '../../values/names.js';
import type { Scalar } from '../../values/scalar.js';
import type { WriteContext } from '../define.js';

/** Gives the cells of an area the values that `cellAt` has for them, counted from its corner. */
export function writeArea(edit: Edit, sheetId: string, area: Area, cellAt: PivotLayout['cellAt']): void {
  growTo(edit, sheetId, area.bottom, area.right);
  const sheet = edit.sheet(sheetId);
  for (let column = area.left; column < area.right; column++) {
    const [slots, values] = [[] as number[], [] as Scalar[]];
    for (let row = area.top; row < area.bottom; row++) {
      const value = cellAt(row - area.top, column - area.left);
      if (value === undefined || value === valueAt(sheet, row, column)) continue;
      slots.push(sheet.order.slotAt(row));
      values.push(value);
    }
    setValues(edit, { sheetId, columnKey: sheet.columns[column].key, slots: Uint32Array.from(slots) }, cellsOf(values));
  }
}

/** For each new line, the old one whose look it takes: itself if it is of the same kind, else the last that was. */
function models(before: PivotAxis['lines'], after: PivotAxis['lines']): number[] {
  const kindOf = ({ depth, repeated, value }: PivotAxis['lines'][0]): string =>
    `${depth} ${depth === repeated} ${value}`;
  const lastOfKind = new Map(before.map((line, at) => [kindOf(line), at]));
  return after.map((line, at) =>
    before[at] && kindOf(before[at]) === kindOf(line) ? at : (lastOfKind.get(kindOf(line)) ?? 0),
  );
}

/** Formats go with their kind of line, so the bold of a total and the indent of an item stay with them. */
function moveStyles(edit: Edit, sheet: Sheet, before: FilePivot, after: FilePivot, layout: PivotLayout): void {
  const [old, { area }] = [parseArea(before.ranges[0]) as Area, layout];
  const { labelRows, labelColumns } = layout.definition;
  const [rows, columns] = [
    models(before.rows.lines, after.rows.lines),
    models(before.columns.lines, after.columns.lines),
  ];
  const styleAt = (y: number, x: number): CellStyle | undefined => {
    if (area.top + y >= area.bottom || area.left + x >= area.right) return undefined;
    const row = area.top + (y < labelRows ? y : labelRows + rows[y - labelRows]);
    const column = sheet.columns.at(area.left + (x < labelColumns ? x : labelColumns + columns[x - labelColumns]));
    return row < sheet.order.count ? column?.styles.get(sheet.order.slotAt(row)) : undefined;
  };
  const { order, columns: all } = edit.sheet(sheet.id);
  all.slice(area.left, Math.max(old.right, area.right)).forEach(({ key, styles: own }, x) => {
    const bottom = Math.max(...[old, area].map((each) => (area.left + x < each.right ? each.bottom : 0)));
    const changed = Array.from(order.slotsBetween(area.top, bottom), (slot, y) => ({
      slot,
      style: styleAt(y, x),
    })).filter(({ slot, style }) => style !== own.get(slot));
    const [slots, styles] = [Uint32Array.from(changed, ({ slot }) => slot), changed.map(({ style }) => style)];
    if (slots.length > 0) edit.apply({ kind: 'styles', sheetId: sheet.id, columnKey: key, slots, styles });
  });
}

function checkHasRoom(sheet: Sheet, old: Area, area: Area): void {
  const gained = [
    { ...area, top: old.bottom },
    { ...area, left: old.right },
  ].filter(({ top, left, bottom, right }) => top < bottom && left < right);
  const taken = gained.map((each) => filledArea(sheet, each)).find(Boolean);
  if (taken) fail('conflict', `it would grow to ${areaAddress(area)} and overwrite what is in ${areaAddress(taken)}`);
}

/** Refreshes a pivot from `workbook`, the version that the caller may read. A refusal comes before any change. */
function refreshFilePivot(edit: Edit, sheetId: string, pivot: FilePivot, workbook: Workbook): PivotLayout {
  const sheet = edit.sheet(sheetId);
  const layout = layOut(pivot, workbook);
  const [old, { area }] = [parseArea(pivot.ranges[0]) as Area, layout];
  checkHasRoom(sheet, old, area);
  const isInside = (y: number, x: number): boolean => area.top + y < area.bottom && area.left + x < area.right;
  const { length } = edit.patches;
  writeArea(edit, sheetId, old, (y, x) => (isInside(y, x) ? undefined : null));
  writeArea(edit, sheetId, area, layout.cellAt);
  const refreshed = withLayout(pivot, layout);
  if (edit.patches.length === length && isSameData(refreshed.ranges, pivot.ranges)) return layout;
  moveStyles(edit, sheet, pivot, refreshed, layout);
  const object: FilePivot = { ...refreshed, isRefreshed: true };
  edit.apply({ kind: 'object', sheetId, id: pivot.id, object });
  return layout;
}

/** The same, which gives back a refusal with the pivot's name in it. */
export function tryRefresh(edit: Edit, sheet: Sheet, pivot: FilePivot, workbook: Workbook): PivotLayout | Failure {
  try {
    return refreshFilePivot(edit, sheet.id, pivot, workbook);
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown;
    const subject = `The pivot table ${quote(pivot.name)} on sheet ${quote(sheet.name)}`;
    return new Failure(thrown.code, `${subject} can't be refreshed here, as ${thrown.message.replace(/\.$/, '')}.`);
  }
}

export interface RefreshReport {
  readonly refreshed: readonly { readonly sheet: string; readonly name: string; readonly range: string }[];
  /** Why each of the others was left as it is. */
  readonly note?: string;
}

export function runRefreshPivots(
  { name, allSheets }: { name?: string; allSheets?: boolean },
  { workbook, sheet: own, edit }: WriteContext,
): RefreshReport {
  const found = (allSheets ? workbook.sheets : [own]).flatMap((sheet) =>
    objectsOf(sheet, 'filePivot').map((pivot) => ({ sheet, pivot })),
  );
  const wanted = found.filter(({ pivot }) => name === undefined || pivot.name === name);
  if (wanted.length === 0) {
    const where = allSheets ? 'The workbook' : `Sheet ${quote(own.name)}`;
    const what = name === undefined ? 'from a file' : `named ${quote(name)}`;
    fail(
      'not_found',
      `${where} has no pivot table ${what}. list_pivots lists them; those made here are always current.`,
    );
  }
  const refusals: Failure[] = [];
  const refreshed = wanted.flatMap(({ sheet, pivot }) => {
    const layout = tryRefresh(edit, sheet, pivot, workbook);
    if (layout instanceof Failure) return (refusals.push(layout), []);
    return { sheet: sheet.name, name: pivot.name, range: areaAddress(layout.area) };
  });
  const note = refusals.map(({ message }) => message).join(' ');
  if (refreshed.length === 0) fail(refusals[0].code, note);
  return { refreshed, ...(note && { note }) };
}
