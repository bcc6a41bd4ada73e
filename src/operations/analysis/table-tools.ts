import * as v from 'valibot';
import { defineAnswer, defineWrite } from '../define.js';
import { position } from '../input/fields.js';
import { lazyBodies } from '../load-bodies.js';

const names = v.array(v.string());

export const compare = defineAnswer({
  name: 'compare',
  takesTable: true,
  kind: 'read',
  isNotable: true,
  description:
    'Compare this table with the later sheet, table or range "with", by the key columns "on": added, removed and changed rows, and the bridge between their totals.',
  guide:
    'withOn names the keys in the other table if they are called otherwise. Keys ignore case and outer spaces, and rows with the same key pair up in order. ' +
    'It compares the columns that both have, or those given. For each that holds numbers, before + added + removed + changed = after. limit and offset page each list of rows.',
  input: v.strictObject({
    with: v.string(),
    on: v.pipe(names, v.nonEmpty()),
    withOn: v.optional(names),
    columns: v.optional(names),
    limit: v.optional(position, 10),
    offset: v.optional(position, 0),
  }),
  run: (input, context) => lazyBodies.get().runCompare(input, context),
});

export const unpivot = defineWrite({
  name: 'unpivot',
  takesTable: true,
  kind: 'write',
  isNotable: true,
  effects: ['grid.add_sheet', 'grid.set_cell'],
  description:
    'Turn a wide table into a long one: a row for each cell of "columns", with the columns to "keep", its header and its value.',
  guide:
    'Give keep, columns or both; one alone leaves the rest to the other. The values go to a new sheet called name, or from the cell "to" on, ' +
    'under a header row in which headers names the last two columns. Blank cells get no row, unless keepBlanks.',
  input: v.strictObject({
    keep: v.optional(names),
    columns: v.optional(names),
    headers: v.optional(v.pipe(names, v.length(2)), ['Attribute', 'Value']),
    keepBlanks: v.optional(v.boolean()),
    name: v.optional(v.string()),
    to: v.optional(v.string()),
  }),
  run: (input, context) => lazyBodies.get().runUnpivot(input, context),
});
