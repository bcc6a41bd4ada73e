// The operations on pivots that exist already.

import * as v from 'valibot';
import { defineAnswer, defineWrite } from '../define.js';
import { describedAs } from '../input/fields.js';
import { bareWhereSchema } from '../input/where-schema.js';
import { lazyBodies } from '../load-bodies.js';
import { pivotEntries } from './pivot.js';

export const listPivots = defineAnswer({
  name: 'listPivots',
  kind: 'read',
  isWorkbookWide: true,
  description: 'List the pivots with their sources and settings: those made here, and those of an opened file.',
  input: v.strictObject({}),
  run: (_input, { workbook }) => ({ pivots: lazyBodies.get().pivotsIn(workbook) }),
});

export const updatePivot = defineWrite({
  name: 'updatePivot',
  kind: 'write',
  effects: ['grid.set_object'],
  description:
    "Change the pivot that is this sheet. Takes pivot's settings; those left out stay, and where:null removes the condition.",
  guide: 'Columns that it still has keep their formats and widths. list_pivots gives the present settings.',
  input: v.strictObject({
    ...pivotEntries,
    where: v.optional(describedAs(v.nullable(bareWhereSchema), { type: ['object', 'string', 'null'] })),
  }),
  run: (input, context) => lazyBodies.get().runUpdatePivot(input, context),
});

export const refreshPivots = defineWrite({
  name: 'refreshPivots',
  kind: 'write',
  effects: ['grid.set_cell'],
  description:
    "Refresh an opened file's pivot tables from their sources: the sheet's, one by name, or with allSheets all.",
  guide: "One that can't be computed here, or that would overwrite other cells, is left as it is, with the reason.",
  input: v.strictObject({ name: v.optional(v.string()), allSheets: v.optional(v.boolean()) }),
  run: (input, context) => lazyBodies.get().runRefreshPivots(input, context),
});
