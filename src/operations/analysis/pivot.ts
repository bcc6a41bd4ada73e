import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { computePivot, type PivotSpec } from '../../query/group/pivot.js';
import { remoteTableOf } from '../../query/remote-table.js';
import { findSheet, requireColumn, tableById } from '../../store/lookup.js';
import { defineTable } from '../../store/tables/define.js';
import type { Table } from '../../store/tables/table.js';
import { createSheet } from '../../store/workbook.js';
import { quote, unusedName } from '../../values/names.js';
import type { Value } from '../../values/scalar.js';
import { checkNotPrivate } from '../cells/private-cells.js';
import { defineWrite, type WriteContext } from '../define.js';
import { describedAs } from '../input/fields.js';
import { fieldList, measureList } from '../input/query-schema.js';
import { bareWhereSchema } from '../input/where-schema.js';
import { checkSheetName } from '../sheets/sheets.js';
import { pivotOf } from './pivot-object.js';
import { showTable } from './pivot-sheet.js';
import { rowsOf } from './query.js';
import { definePivot } from './save-query.js';

export interface PivotReport {
  readonly sheet: string;
  readonly rowCount: number;
  readonly columnCount: number;
  /** The whole table, if it is small. */
  readonly columns?: string[];
  readonly rows?: Value[][];
  readonly notes?: readonly string[];
}

const MOST_CELLS_SHOWN = 80;
const DISTINCT_TOTALS = 'A total of distinct values counts each once, so it can be less than the sum of its parts.';

function checkIsSource({ sheet, workbook }: WriteContext): void {
  const pivot = pivotOf(sheet);
  if (!pivot) return;
  const source = tableById(workbook, pivot.tableId)?.sheet.name ?? 'the one with the data';
  fail(
    'invalid_argument',
    `Sheet ${quote(sheet.name)} is a pivot itself. Set sheet to ${quote(source)}, or change it with update_pivot.`,
  );
}

/** Adds a pivot of a table or, given the name of a pivot, redefines that. */
export function runPivot(
  { rows = [], columns = [], values = [], where, totals = true, name }: Partial<PivotSpec> & { readonly name?: string },
  context: WriteContext,
  source: Table,
): PivotReport {
  const { workbook, edit, byAgent } = context;
  const scope = { workbook, table: source, byAgent };
  if (rows.length + columns.length === 0) fail('invalid_argument', 'A pivot needs a key in rows or in columns.');
  const object = definePivot(scope, {
    rows,
    columns,
    values: values.length > 0 ? values : [{ fn: 'count' }],
    where,
    totals,
  });
  checkNotPrivate(
    context,
    object.columnIds.map((id) => requireColumn(source, id)),
    source.order.slots,
  );
  const table = remoteTableOf(source.sheet)?.pivot(scope, object.spec) ?? computePivot(scope, object.spec, 'strict');

  defineTable(edit, source);
  const existing = name === undefined ? undefined : findSheet(workbook.sheets, name);
  let target = existing && pivotOf(existing) ? existing : undefined;
  if (target) {
    edit.apply({ kind: 'object', sheetId: target.id, id: object.id, object });
  } else {
    const free = name ?? unusedName('Pivot', (other) => findSheet(workbook.sheets, other) !== undefined, ' ');
    target = showTable(
      { ...createSheet(checkSheetName(workbook.sheets, free)), objects: [object] },
      object,
      source,
      table,
    );
    edit.apply({ kind: 'addSheet', sheetId: target.id, sheet: target, index: workbook.sheets.length });
  }
  // A program's next call means the data still, while a person wants to see what they made.
  if (context.source.kind === 'user') context.controls.activateSheet(target.id);

  const [rowCount, columnCount] = [table.columns[0]?.cells.length ?? 0, table.columns.length];
  const isTotalNoSum = totals && values.some(({ fn }) => fn === 'count_distinct');
  const notes = [...table.notes, ...(isTotalNoSum ? [DISTINCT_TOTALS] : [])];
  return {
    sheet: target.name,
    rowCount,
    columnCount,
    ...(rowCount * columnCount <= MOST_CELLS_SHOWN && {
      columns: table.columns.map((column) => column.name),
      rows: rowsOf(table.columns),
    }),
    ...(notes.length > 0 && { notes }),
  };
}

export const pivotEntries = {
  rows: v.optional(fieldList),
  columns: v.optional(fieldList),
  values: v.optional(describedAs(measureList, { type: 'array', items: { type: 'object' } })),
  where: v.optional(bareWhereSchema),
  totals: v.optional(v.boolean()),
};

export const pivot = defineWrite({
  name: 'pivot',
  takesTable: true,
  kind: 'write',
  effects: ['grid.add_sheet'],
  description: 'Add a live pivot. rows, columns: groupBy; values: aggregate.',
  guide: [
    'Example: {rows:["region"],columns:[{column:"date",bucket:"quarter"}],values:[{fn:"sum",column:"sales"}]}.',
    "Without values it counts rows. totals:false leaves out the Total row and column. update_pivot changes a pivot, and its name here redefines it. A pivot's cells can't be edited.",
  ].join('\n'),
  input: v.strictObject({
    ...pivotEntries,
    name: v.optional(v.string()),
  }),
  run(input, context) {
    checkIsSource(context);
    return runPivot(input, context, context.table);
  },
});
