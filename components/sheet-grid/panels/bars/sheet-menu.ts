import type { Screen } from '../../../../src/controller/view/screen.js';
import type { Sheet } from '../../../../src/store/workbook.js';
import { tabColorItem } from '../formats/layout-items.js';
import type { PanelContext } from '../panel-context.js';
import { protectionItem } from '../rules/protection.js';
import { bind, textField } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { ICONS } from '../widgets/icons.js';
import type { Menu, MenuItem } from '../widgets/menu-item.js';

export function renameSheetForm({ strings }: PanelContext, { name }: Sheet): Form {
  const values = { sheet: name, name };
  return {
    title: strings.renameSheet,
    submit: strings.save,
    fields: () => textField(strings.name, bind(values, 'name'), { isRequired: true }),
    call: () => ['grid_rename_sheet', values],
  };
}

/** The sheets that have a tab. A hidden one has while it is shown, or while a draft changes it. */
export function tabbedSheets(screen: Screen): Sheet[] {
  return screen.workbook.sheets.filter(
    (sheet) => !sheet.settings.isHidden || sheet.id === screen.sheet.id || screen.sheetMark(sheet),
  );
}

/** Puts a sheet where another is. The person's changes go to the committed workbook, so both must be in it. */
export function moveSheetTo(context: PanelContext, sheet: Sheet, other: Sheet): unknown {
  const toIndex = context.screen.committed.sheets.findIndex(({ id }) => id === other.id);
  return toIndex >= 0 && other.id !== sheet.id && context.run('grid_move_sheet', { sheet: sheet.name, toIndex });
}

function unhideMenu(context: PanelContext): Menu {
  const unhide = async ({ name: sheet }: Sheet): Promise<unknown> =>
    (await context.run('grid_hide_sheet', { sheet, hidden: false })).ok &&
    context.run('grid_activate_sheet', { sheet });
  const hidden = context.screen.committed.sheets.filter(({ settings }) => settings.isHidden);
  return [hidden.map((sheet) => ({ label: sheet.name, run: () => unhide(sheet) }))];
}

/** The menu of a sheet's tab. */
export function sheetMenu(context: PanelContext, sheet: Sheet): Menu {
  const { strings, screen, grid } = context;
  const isDisabled = screen.sheetMark(sheet) === 'added';
  const tabs = tabbedSheets(screen).filter((other) => screen.sheetMark(other) !== 'added');
  const isLocal = !context.isInDatabase(sheet);
  const named = { sheet: sheet.name };
  const move = (side: 'earlier' | 'later'): MenuItem | false => {
    const other = tabs.find((_, at) => at === tabs.indexOf(sheet) + (side === 'earlier' ? -1 : 1));
    return (
      tabs.length > 1 && {
        label: strings.moveSheet[side],
        tool: 'grid_move_sheet',
        isDisabled: isDisabled || !other,
        run: () => other && moveSheetTo(context, sheet, other),
      }
    );
  };
  const remove = async (): Promise<void> => {
    if ((await context.run('grid_delete_sheet', named)).ok) grid.notify(strings.sheetDeleted(sheet.name));
  };
  return [
    [
      {
        label: `${strings.rename}…`,
        icon: ICONS.edit,
        tool: 'grid_rename_sheet',
        isDisabled,
        run: (anchor) => context.openForm(renameSheetForm(context, sheet), anchor),
      },
      isLocal && {
        label: strings.copySheet,
        icon: ICONS.copy,
        tool: 'grid_copy_sheet',
        isDisabled,
        run: () => context.run('grid_copy_sheet', { ...named, activate: true }),
      },
      isLocal && { ...tabColorItem(context, sheet), isDisabled },
      move('earlier'),
      move('later'),
    ],
    [
      tabs.length > 1 &&
        !sheet.settings.isHidden && {
          label: strings.hideSheet,
          icon: ICONS.hide,
          tool: 'grid_hide_sheet',
          isDisabled,
          run: () => context.run('grid_hide_sheet', named),
        },
      { label: strings.unhide, icon: ICONS.show, tool: 'grid_hide_sheet', menu: () => unhideMenu(context) },
      protectionItem(context, sheet),
    ],
    [
      isLocal && {
        label: strings.deleteSheet,
        icon: ICONS.trash,
        tool: 'grid_delete_sheet',
        isDanger: true,
        isDisabled: isDisabled || screen.committed.sheets.length === 1,
        run: remove,
      },
    ],
  ];
}
