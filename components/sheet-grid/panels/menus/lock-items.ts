import { runOperation } from '../../../../src/controller/controller.js';
import { isHostsLock } from '../../../../src/operations/columns/person-locks.js';
import { setPersonLock } from '../../../../src/operations/columns/set-person-lock.js';
import { isDefined } from '../../../../src/store/tables/range-table.js';
import type { Column } from '../../../../src/store/tables/table.js';
import type { AgentLock } from '../../../../src/store/workbook.js';
import type { PanelContext } from '../panel-context.js';
import { ICONS } from '../widgets/icons.js';
import type { MenuItem } from '../widgets/menu-item.js';
import { hasDraftColumn } from './column-items.js';

/** Keeps a column from agents' eyes, or from their changes. The host's own locks are shown, and can't be lifted. */
export function locksItem(context: PanelContext, column: Column): MenuItem | false {
  const { strings, grid, table } = context;
  const item = (lock: AgentLock, label: string): MenuItem => ({
    label,
    isChecked: column[lock] === false,
    isDisabled: isHostsLock(column, lock),
    detail: isHostsLock(column, lock) ? strings.setByApp : undefined,
    async run() {
      const input = {
        sheet: table.sheet.name,
        table: table.id,
        columnId: column.id,
        lock,
        isOn: column[lock] !== false,
      };
      const result = await runOperation(grid.controller, setPersonLock, input, { label, isHostUpdate: true });
      if (!result.ok) grid.notify(result);
    },
  });
  return (
    isDefined(table) &&
    !context.isInDatabase() && {
      label: strings.agentAccess,
      icon: ICONS.lock,
      isDisabled: hasDraftColumn(context, [column]),
      menu: () => [[item('agentReadable', strings.makePrivate), item('agentWritable', strings.makeLocked)]],
    }
  );
}
