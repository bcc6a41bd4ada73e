// The host's own operations, as items for the selected rows.

import { internalsOf } from '../../../../src/controller/controller.js';
import { askToConfirm } from '../../../../src/controller/view/screen.js';
import { selectedRecords } from '../../../../src/controller/view/selected-records.js';
import type { Operation } from '../../../../src/operations/define.js';
import type { Row } from '../../../../src/operations/rows/read-rows.js';
import type { PanelContext } from '../panel-context.js';
import { ICONS } from '../widgets/icons.js';
import type { MenuItem } from '../widgets/menu-item.js';

function actionsOf({ grid }: PanelContext): [tool: string, Operation][] {
  return [...internalsOf(grid.controller).state.operations].filter(([, { menu }]) => menu);
}

function itemOf(context: PanelContext, tool: string, operation: Operation, rows: Row[]): MenuItem {
  const { grid, screen } = context;
  const { menu, confirm, kind, input: schema } = operation;
  const isForOne = 'rowId' in schema.entries;
  const input = isForOne
    ? { rowId: rows.at(0)?.id }
    : 'rowIds' in schema.entries
      ? { rowIds: rows.map(({ id }) => id) }
      : {};
  const label = menu?.label ?? operation.name;
  const sheet = screen.sheet.name;
  const run = async (): Promise<void> => {
    const question = confirm?.(input);
    if (question && !(await askToConfirm(grid.controller, question))) return;
    const result = await grid.controller.execute(tool, { sheet, ...input });
    if (result.ok) grid.announce(label);
    else grid.notify(result);
  };
  const isDisabled = rows.length === 0 || (isForOne && rows.length > 1) || menu?.when?.(rows) === false;
  return { label, tool, isDisabled, isDanger: kind === 'destructive', run };
}

export function hostItems(context: PanelContext): MenuItem[] {
  const actions = actionsOf(context);
  const rows = actions.length > 0 ? selectedRecords(context.screen).rows : [];
  return actions.map(([tool, operation]) => itemOf(context, tool, operation, rows));
}

/** The toolbar's menu of them. It reads no row until it is opened. */
export function hostMenuItems(context: PanelContext): MenuItem[] {
  const item = { label: context.strings.rowActions, icon: ICONS.edit, menu: () => [hostItems(context)] };
  return actionsOf(context).some(([tool]) => context.allows(tool)) ? [item] : [];
}
