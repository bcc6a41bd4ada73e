import { validationAsInput } from '../../../../src/operations/rules/list-rules.js';
import { attachmentAt } from '../../../../src/rules/anchors.js';
import { isCellLocked } from '../../../../src/rules/protection.js';
import { cellAddress } from '../../../../src/values/address.js';
import { isOneCell } from '../../ranges.js';
import { followLink, linkOnScreen } from '../../rules/follow-link.js';
import { storedCellAt } from '../../rules/stored-cell.js';
import type { PanelContext } from '../panel-context.js';
import { ICONS } from '../widgets/icons.js';
import type { MenuItem } from '../widgets/menu-item.js';
import { linkForm, noteForm } from './annotations.js';
import { conditionalFormatForm, conditionalFormatList } from './conditional-format.js';
import { RULE_ICONS } from './icons.js';
import { protectionItem } from './protection.js';
import { validationForm } from './validation.js';

/** Adds or edits the note of the active cell. */
export function noteItem(context: PanelContext): MenuItem | undefined {
  const { strings, screen } = context;
  const cell = storedCellAt(screen, screen.selection.active);
  if (!cell) return undefined;
  const note = attachmentAt(screen.sheet, cell, 'note');
  return {
    label: `${strings.note}…`,
    icon: RULE_ICONS.note,
    tool: 'grid_set_note',
    run: () => context.openForm(noteForm(strings, cellAddress(cell.row, cell.column), note)),
  };
}

/** The link and the note of the active cell. */
export function annotationItems(context: PanelContext): (MenuItem | undefined)[] {
  const { strings, screen, grid } = context;
  const cell = storedCellAt(screen, screen.selection.active);
  if (!cell) return [];
  const address = cellAddress(cell.row, cell.column);
  const link = attachmentAt(screen.sheet, cell, 'link');
  const target = linkOnScreen(screen, screen.selection.active);
  return [
    target && { label: strings.linkOpen, icon: ICONS.open, run: () => followLink(grid, target) },
    {
      label: `${strings.link}…`,
      icon: RULE_ICONS.link,
      tool: 'grid_set_link',
      run: () => context.openForm(linkForm(strings, link?.ranges.length === 1 ? link.ranges[0] : address, link)),
    },
    noteItem(context),
  ];
}

/** Conditional formats, validation and protection, for the selection. */
export function rulesMenuItem(context: PanelContext): MenuItem {
  const { strings, screen } = context;
  const { sheet, workbook, selection } = screen;
  const cell = storedCellAt(screen, selection.active);
  // With one cell selected its whole rule is changed. A larger selection gets a rule of its own.
  const rule = cell && selection.ranges.every(isOneCell) ? attachmentAt(sheet, cell, 'validation') : undefined;
  const hasFormats = sheet.objects.some(({ kind }) => kind === 'conditionalFormat');
  const isLocked = isCellLocked(sheet, cell && sheet.columns.at(cell.column), context.activeCell?.slot);
  return {
    label: strings.rules,
    icon: RULE_ICONS.validation,
    menu: () => [
      [
        {
          label: `${strings.conditionalFormats}…`,
          icon: ICONS.color,
          tool: 'grid_set_conditional_format',
          run: () => context.openForm(hasFormats ? conditionalFormatList(context) : conditionalFormatForm(context)),
        },
        {
          label: `${strings.validation}…`,
          icon: RULE_ICONS.validation,
          tool: 'grid_set_validation',
          run: () => context.openForm(validationForm(context, rule && validationAsInput(rule, workbook))),
        },
      ],
      [
        {
          label: strings.cellLocked,
          tool: 'grid_lock_cells',
          isChecked: isLocked,
          isDisabled: sheet.settings.protection !== undefined,
          run: () => context.run('grid_lock_cells', { locked: !isLocked }),
        },
        protectionItem(context, sheet),
      ],
    ],
  };
}
