import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { requireColumn } from '../../store/lookup.js';
import { updateField } from '../../store/tables/fields.js';
import { isDefined } from '../../store/tables/range-table.js';
import { ID_COLUMN } from '../../store/tables/table.js';
import { quote } from '../../values/names.js';
import { defineWrite } from '../define.js';
import { isHostsLock } from './person-locks.js';

/** The person's own locks. It is in no catalog and takes no undo step, so no tool, undo or restore can lift one. */
export const setPersonLock = defineWrite({
  name: 'setPersonLock',
  kind: 'write',
  description: '',
  takesTable: true,
  input: v.strictObject({
    columnId: v.string(),
    lock: v.picklist(['agentReadable', 'agentWritable']),
    isOn: v.boolean(),
  }),
  run({ columnId, lock, isOn }, { table, edit, byAgent }) {
    const column = requireColumn(table, columnId);
    if (byAgent || isHostsLock(column, lock))
      fail('denied', `Only the app can change that for ${quote(column.header)}.`);
    if (!isDefined(table)) fail('invalid_argument', 'Make these cells a table first.');
    if (column.id === ID_COLUMN && lock === 'agentReadable') fail('invalid_argument', "Row ids can't be private.");
    const locks = [...(column.personLocks ?? []).filter((other) => other !== lock), ...(isOn ? [lock] : [])];
    updateField(edit, table, column, {
      [lock]: isOn ? false : undefined,
      personLocks: locks.length > 0 ? locks : undefined,
    });
    return undefined;
  },
});
