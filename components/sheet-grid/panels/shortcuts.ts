// Excel's shortcuts for what the menus and the editor do.

import { hasCommandKey, letterOf } from '../dom.js';
import type { Editor } from '../grid.js';
import { anchorOf } from '../input/actions.js';
import { autoSum } from './formula/auto-sum.js';
import { structureShortcut } from './menus/cell-menu.js';
import { TOGGLE_KEYS, formatMenuItem, toggleItem } from './menus/format-items.js';
import type { PanelContext } from './panel-context.js';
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

function itemFor(context: PanelContext, event: KeyboardEvent): Omit<MenuItem, 'label'> | false | undefined {
  const { key, code, shiftKey, altKey, ctrlKey } = event;
  const { editor } = context.grid;
  const tool = 'grid_enter_text';
  // Option with this key types another character on a Mac.
  if (altKey && !ctrlKey && (key === '=' || key === '≠')) return !editor.state && { tool, run: () => autoSum(context) };
  if (!hasCommandKey(event)) return undefined;
  const isTime = key === ':' || (key === ';' && shiftKey && code === 'Semicolon');
  if (isTime || key === ';') return { tool, run: () => typeNow(editor, isTime ? 'time' : 'date') };
  if (editor.state) return undefined;
  if (code === 'Digit1' && !shiftKey) return { tool: 'grid_set_format', run: () => openFormats(context) };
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
