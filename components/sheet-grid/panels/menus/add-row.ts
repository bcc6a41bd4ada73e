import { remoteTableOf } from '../../../../src/query/remote-table.js';
import type { RowId } from '../../../../src/store/rows/row-ids.js';
import { toValue } from '../../../../src/values/convert.js';
import { parseTyped } from '../../../../src/values/reading/entry.js';
import type { PanelContext } from '../panel-context.js';
import { bind, note, textField } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { ICONS } from '../widgets/icons.js';
import type { MenuItem } from '../widgets/menu-item.js';

function addRowForm({ strings, table, screen }: PanelContext, columnIds: readonly string[]): Form<{ rowId: RowId }> {
  const entries = table.columns.filter(({ id }) => columnIds.includes(id)).map((column) => ({ column, text: '' }));
  return {
    title: strings.addRow,
    fields: () => [
      ...entries.map((entry) => textField(entry.column.header, bind(entry, 'text'))),
      note(strings.addRowHint),
    ],
    call() {
      const values = entries
        .filter(({ text }) => text !== '')
        .map(
          ({ column: { id, type, format }, text }) =>
            [id, toValue(parseTyped(text, { type, format, locale: screen.locale }), type)] as const,
        );
      return ['grid_add_row', { values: Object.fromEntries(values) }];
    },
    report: ({ rowId }) => strings.rowAdded(String(rowId)),
  };
}

/** A database would refuse most blank rows, so there a new row is filled in before it is added. */
export function addRowItem(context: PanelContext): MenuItem | undefined {
  const remote = remoteTableOf(context.screen.sheet);
  return (
    remote && {
      label: `${context.strings.addRow}…`,
      icon: ICONS.add,
      tool: 'grid_add_row',
      run: () => context.openForm(addRowForm(context, [...remote.key, ...remote.writable])),
    }
  );
}
