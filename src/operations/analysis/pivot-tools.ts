// The operations on pivots that exist already.

import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { tableById } from '../../store/lookup.js';
import { objectsOf } from '../../store/looks/objects.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import { quote } from '../../values/names.js';
import { defineAnswer, defineWrite } from '../define.js';
import { describedAs } from '../input/fields.js';
import { bareWhereSchema } from '../input/where-schema.js';
import { lazyBodies } from '../load-bodies.js';
import { pivotOf } from './pivot-object.js';
import { pivotEntries, runPivot } from './pivot.js';

/** A file's pivots are listed without their items, which are values of cells. */
function pivotsOn(sheet: Sheet, workbook: Workbook): object[] {
  const pivot = pivotOf(sheet);
  const table = pivot && tableById(workbook, pivot.tableId);
  if (pivot)
    return [{ sheet: sheet.name, source: table && { sheet: table.sheet.name, table: table.name }, ...pivot.spec }];
  return objectsOf(sheet, 'filePivot').map(({ name, ranges, formulas, rows, columns, values, unsupported }) => ({
    sheet: sheet.name,
    name,
    isFromFile: true,
    range: ranges[0],
    source: formulas?.[0].slice(1),
    rows: rows.fields.flatMap((field) => field.name ?? []),
    columns: columns.fields.flatMap((field) => field.name ?? []),
    values: values.map(([caption]) => caption),
    ...(unsupported && { note: `It can't be refreshed here, as ${unsupported}.` }),
  }));
}

export const listPivots = defineAnswer({
  name: 'listPivots',
  kind: 'read',
  isWorkbookWide: true,
  description: 'List the pivots with their sources and settings: those made here, and those of an opened file.',
  input: v.strictObject({}),
  run: (_input, { workbook }) => ({ pivots: workbook.sheets.flatMap((sheet) => pivotsOn(sheet, workbook)) }),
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
  run({ rows, columns, values, where, totals }, context) {
    const { sheet, workbook } = context;
    const { spec, tableId } =
      pivotOf(sheet) ??
      fail('not_found', `Sheet ${quote(sheet.name)} is no pivot that was made here. list_pivots lists them.`);
    const table = tableById(workbook, tableId) ?? fail('not_found', "The pivot's source has been deleted.");
    const input = {
      rows: rows ?? spec.rows,
      columns: columns ?? spec.columns,
      values: values ?? spec.values,
      where: where === null ? undefined : (where ?? spec.where),
      totals: totals ?? spec.totals,
      name: sheet.name,
    };
    return runPivot(input, context, table);
  },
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
