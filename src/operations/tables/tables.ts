import * as v from 'valibot';
import { defineWrite } from '../define.js';
import { lazyBodies } from '../load-bodies.js';

export const makeTable = defineWrite({
  name: 'makeTable',
  kind: 'write',
  effects: ['grid.set_object'],
  description: 'Make an A1 range, whose first row is its header, a named table. No cell changes.',
  guide:
    'With no range it takes the selection, or the block of cells round the active one. It replaces the found tables that it ' +
    'overlaps. A last row that looks like totals is the totals row, unless hasTotals says otherwise.',
  input: v.strictObject({
    range: v.optional(v.string()),
    name: v.optional(v.string()),
    hasTotals: v.optional(v.boolean()),
  }),
  run: (input, context) => lazyBodies.get().runMakeTable(input, context),
});

export const unmakeTable = defineWrite({
  name: 'unmakeTable',
  kind: 'destructive',
  effects: ['grid.set_object'],
  takesTable: true,
  description:
    'Leave a table’s cells as plain cells. They show what they did, and its column formulas become cell formulas.',
  input: v.strictObject({}),
  run: (_, context) => lazyBodies.get().runUnmakeTable(context),
});

export const updateTable = defineWrite({
  name: 'updateTable',
  kind: 'write',
  effects: ['grid.set_object'],
  takesTable: true,
  description:
    'Rename a table, give it another range or headerRow (a row number), or turn its totals row on or off. No cell moves.',
  guide:
    'range takes in the header and the totals. hasTotals: true uses the totals that the table ends with or that stand under ' +
    'it, and otherwise adds a row that sums its last column of numbers. false removes such a row; other formulas stay as ' +
    'cells under the table, and a row with none becomes a record.',
  input: v.strictObject({
    name: v.optional(v.string()),
    range: v.optional(v.string()),
    headerRow: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
    hasTotals: v.optional(v.boolean()),
  }),
  run: (input, context) => lazyBodies.get().runUpdateTable(input, context),
});

export const moveTable = defineWrite({
  name: 'moveTable',
  kind: 'write',
  effects: ['grid.set_cell', 'grid.set_object'],
  takesTable: true,
  description:
    'Move a table so that its first cell is at "to", such as "H4" or "Sheet2!A1". References and row ids go with it.',
  guide: 'It refuses to land on other cells. To overwrite them, use grid_paste_range with move.',
  input: v.strictObject({ to: v.string() }),
  run: ({ to }, context) => lazyBodies.get().runMoveTable(to, context),
});
