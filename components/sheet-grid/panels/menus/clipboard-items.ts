import type { Command } from '../../grid.js';
import type { PanelContext } from '../panel-context.js';
import { ICONS } from '../widgets/icons.js';
import { shortcut, type MenuItem } from '../widgets/menu-item.js';

/** Cutting, copying, pasting and clearing the selected cells. */
export function clipboardItems(context: PanelContext): MenuItem[] {
  const { strings, screen, grid } = context;
  const isReadOnly = screen.selection.ranges.some(({ left, right }) =>
    screen.columns.slice(left, right).some((column) => context.isReadOnlyInDatabase(column)),
  );
  const command = (name: Command, label: string, icon?: string, detail?: string, tool?: string): MenuItem => ({
    label,
    icon,
    detail,
    tool,
    isDisabled: tool !== undefined && isReadOnly,
    run: () => grid.command(name),
  });
  return [
    command('cut', strings.cut, ICONS.cut, shortcut('X'), 'grid_clear_range'),
    command('copy', strings.copy, ICONS.copy, shortcut('C')),
    command('paste', strings.paste, ICONS.paste, shortcut('V'), 'grid_paste_range'),
    {
      label: strings.pasteSpecial,
      tool: 'grid_paste_range',
      menu: () => [
        [
          command('pasteValues', strings.pasteValues, undefined, shortcut('Shift+V'), 'grid_paste_range'),
          !context.isInDatabase() &&
            command('pasteFormats', strings.pasteFormats, undefined, undefined, 'grid_set_format'),
          command('pasteTransposed', strings.pasteTransposed, undefined, undefined, 'grid_paste_range'),
        ],
      ],
    },
    command('clear', strings.clearCells, ICONS.erase, undefined, 'grid_clear_range'),
  ];
}
