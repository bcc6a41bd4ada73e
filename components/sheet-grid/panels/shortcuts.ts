// Excel's shortcuts for what the menus and the editor do.

import type { Screen } from '../../../src/controller/view/screen.js';
import type { ScreenRange } from '../../../src/operations/view/selection.js';
import { regionAround } from '../../../src/store/tables/finding/regions.js';
import { sheetIndexOfColumn } from '../../../src/store/tables/table.js';
import { cellCountOf, encloses } from '../../../src/values/address.js';
import { hasCommandKey, letterOf } from '../dom.js';
import type { Editor, Grid } from '../grid.js';
import { anchorOf } from '../input/actions.js';
import { currentRange, sheetRowAt, shownColumnAt } from '../ranges.js';
import { autoSum } from './formula/auto-sum.js';
import { structureShortcut } from './menus/cell-menu.js';
import { FORMAT_KEYS, TOGGLE_KEYS, formatMenuItem, toggleItem } from './menus/format-items.js';
import type { PanelContext } from './panel-context.js';
import { noteItem } from './rules/rule-items.js';
import type { MenuItem } from './widgets/menu-item.js';

/** Types today's date or the time, on the person's clock, in the form that every locale reads. */
function typeNow(editor: Editor, part: 'date' | 'time'): void {
  const now = new Date();
  const iso = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  editor.type(part === 'date' ? iso.slice(0, 10) : iso.slice(11, 16));
}

function openFormats(context: PanelContext): void {
  const { grid, screen, menus } = context;
  const { label, menu } = formatMenuItem(context);
  menus.open(label, menu?.() ?? [], anchorOf(grid, screen.selection.active));
}

/** The table or the block of filled cells round the active cell, unless that is selected already or is all there is. */
function blockToSelect(screen: Screen): ScreenRange | undefined {
  const { sheet, activeTable, fixedTable, selection } = screen;
  const [row, column] = [sheetRowAt(screen, selection.active.row), shownColumnAt(screen, selection.active.column)];
  if (row === undefined || !column || (activeTable && activeTable === fixedTable)) return undefined;
  const area = activeTable?.area ?? regionAround(sheet, row, sheetIndexOfColumn(sheet, column));
  const block = screen.rangeOfArea(area);
  return cellCountOf(area) > 1 && !encloses(currentRange(selection), block) ? block : undefined;
}

function itemFor(context: PanelContext, event: KeyboardEvent): Omit<MenuItem, 'label'> | false | undefined {
  const { key, code, shiftKey, altKey, ctrlKey } = event;
  const { editor } = context.grid;
  const tool = 'grid_enter_text';
  // Option with this key types another character on a Mac.
  if (altKey && !ctrlKey && (key === '=' || key === '≠')) return !editor.state && { tool, run: () => autoSum(context) };
  if (key === 'F2' && shiftKey) return !editor.state && noteItem(context);
  if (!hasCommandKey(event)) return undefined;
  const isTime = key === ':' || (key === ';' && shiftKey && code === 'Semicolon');
  if (isTime || key === ';') return { tool, run: () => typeNow(editor, isTime ? 'time' : 'date') };
  if (editor.state) return undefined;
  if (code === 'Digit1' && !shiftKey) return { tool: 'grid_set_format', run: () => openFormats(context) };
  const { screen } = context;
  const block = letterOf(event) === 'a' && !shiftKey && blockToSelect(screen);
  if (block) return { run: () => screen.select({ ...screen.selection, ranges: [block] }) };
  const numberFormat = shiftKey ? FORMAT_KEYS[code] : undefined;
  // Swiss keyboards have the plus sign on one of these keys.
  if (numberFormat !== undefined && key !== '+')
    return { tool: 'grid_set_format', run: () => context.run('grid_set_format', { numberFormat }) };
  const toggle = shiftKey ? undefined : TOGGLE_KEYS[letterOf(event)];
  return toggle ? toggleItem(context, toggle) : /^[-+=]$/.test(key) && structureShortcut(context, key !== '-');
}

/** Does what a key stands for, and says whether it stands for anything that the person may do. */
export function useShortcut(context: PanelContext, event: KeyboardEvent): boolean {
  const item = itemFor(context, event);
  if (!item || item.isDisabled || (item.tool && !context.allows(item.tool))) return false;
  item.run?.(new DOMRect());
  return true;
}

/** Undo and redo also work while the focus is on a tab or a button. Fields and forms keep the keys for their text. */
export function undoFromButtons(grid: Grid): void {
  grid.element.renderRoot.addEventListener('keydown', (event) => {
    if (!(event instanceof KeyboardEvent) || event.defaultPrevented || !hasCommandKey(event)) return;
    const [{ target }, letter] = [event, letterOf(event)];
    if (!(target instanceof HTMLButtonElement) || target.form || grid.editor.state) return;
    if (letter !== 'z' && letter !== 'y') return;
    event.preventDefault();
    grid.command(letter === 'y' || event.shiftKey ? 'redo' : 'undo');
  });
}
