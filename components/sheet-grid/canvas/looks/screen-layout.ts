// Opening groups and zooming. They change the sheet or, where the person may not, only the screen.

import type { Screen } from '../../../../src/controller/view/screen.js';
import {
  foldingOf,
  linesOf,
  type Axis,
  type OutlineGroup,
  type SheetLines,
} from '../../../../src/store/looks/lines.js';
import type { LineFormat } from '../../../../src/store/looks/settings.js';
import type { Sheet } from '../../../../src/store/workbook.js';
import type { BareGrid } from '../../grid.js';

const keyOf = ({ order, columns }: Sheet, axis: Axis, line: number): number | string =>
  axis === 'rows' ? order.slotAt(line) : columns[line].key;

/** The shown sheet's rows or columns, with the groups that the person has opened or closed on screen. */
export function shownLines({ sheet, layout }: Screen, axis: Axis): SheetLines {
  const lines = linesOf(sheet, axis);
  const chosen: ReadonlyMap<unknown, LineFormat> | undefined = layout[axis];
  if (!chosen) return lines;
  const at = (line: number): LineFormat | undefined => {
    const format = lines.at(line);
    return line < 0 || line >= lines.count ? format : { ...format, ...chosen.get(keyOf(sheet, axis, line)) };
  };
  return { ...lines, at };
}

/** Whether the sheet took a change. If it may not, the caller shows it all the same; any other refusal is said. */
async function isStored(grid: BareGrid, tool: string, input: object): Promise<boolean> {
  const result = await grid.controller.execute(tool, { sheet: grid.screen.sheet.name, ...input });
  if (!result.ok && result.code !== 'read_only' && result.code !== 'denied') grid.notify(result);
  return result.ok;
}

export async function toggleGroup(grid: BareGrid, axis: Axis, group: OutlineGroup): Promise<void> {
  const { screen } = grid;
  const { sheet, layout } = screen;
  const [lines, collapsed] = [shownLines(screen, axis), !group.isCollapsed];
  const isSaved = await isStored(grid, 'grid_set_layout', { range: lines.address(group.from, group.to), collapsed });
  if (screen.sheet.id !== sheet.id || (isSaved && !layout[axis])) return;
  const chosen = new Map<unknown, LineFormat>(layout[axis]);
  for (const [line, change] of foldingOf(lines, { ...group, isCollapsed: collapsed })) {
    const { isHidden, isCollapsed } = { ...lines.at(line), ...change };
    chosen.set(keyOf(sheet, axis, line), { isHidden, isCollapsed });
  }
  screen.layout = { ...layout, [axis]: isSaved ? undefined : chosen };
}

export async function setZoom(grid: BareGrid, percent: number): Promise<void> {
  const { screen } = grid;
  const isSaved = await isStored(grid, 'grid_format_sheet', { zoom: percent });
  screen.layout = { ...screen.layout, zoom: isSaved ? undefined : percent / 100 };
}
