import * as v from 'valibot';
import { growTo } from '../../store/edits.js';
import { columnIndexOf } from '../../values/address.js';
import { defineWrite } from '../define.js';
import { width } from './columns.js';

const letters = v.pipe(v.string(), v.regex(/^[A-Za-z]{1,3}$/, 'Expected a column’s letters, such as "B".'));

export const resizeColumns = defineWrite({
  name: 'resizeColumns',
  kind: 'write',
  effects: ['grid.set_format', 'grid.update_column'],
  description: 'Set the widths of a sheet’s columns in pixels, by their letters: {"widths":{"B":120}}.',
  input: v.strictObject({ widths: v.record(letters, width) }),
  run({ widths }, { sheet: { id: sheetId }, edit }) {
    for (const [name, pixels] of Object.entries(widths)) {
      const index = columnIndexOf(name);
      growTo(edit, sheetId, 0, index + 1);
      const columnKey = edit.sheet(sheetId).columns[index].key;
      edit.apply({ kind: 'formatColumn', sheetId, columnKey, changes: { width: pixels } });
    }
    return undefined;
  },
});
