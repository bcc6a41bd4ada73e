// The bodies of the operations that add, change and list pivots.

import { fail } from '../../base/failure.js';
import type { Sliced } from '../../base/slices.js';
import { computePivot, type PivotSpec } from '../../query/group/pivot.js';
import { remoteTableOf } from '../../query/remote-table.js';
import { objectsOf } from '../../store/looks/objects.js';
import { findSheet, requireColumn, tableById } from '../../store/lookup.js';
import { defineTable } from '../../store/tables/define.js';
import type { Table } from '../../store/tables/table.js';
import { createSheet, type Sheet, type Workbook } from '../../store/workbook.js';
import { quote, unusedName } from '../../values/names.js';
import type { Value } from '../../values/scalar.js';
import { checkNotPrivate } from '../cells/private-cells.js';
import type { WriteContext } from '../define.js';
import { checkSheetName } from '../sheets/sheet-name.js';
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

type PivotInput = Partial<PivotSpec> & { readonly name?: string };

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
function* setPivot(
  { rows = [], columns = [], values = [], where, totals = true, name }: PivotInput,
  context: WriteContext,
  source: Table,
): Sliced<PivotReport> {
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
  const table =
    remoteTableOf(source.sheet)?.pivot(scope, object.spec) ?? (yield* computePivot(scope, object.spec, 'strict'));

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

export function* runPivot(input: PivotInput, context: WriteContext): Sliced<PivotReport> {
  checkIsSource(context);
  return yield* setPivot(input, context, context.table);
}

export function* runUpdatePivot(
  {
    rows,
    columns,
    values,
    where,
    totals,
  }: Partial<Omit<PivotSpec, 'where'>> & { readonly where?: PivotSpec['where'] | null },
  context: WriteContext,
): Sliced<PivotReport> {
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
  return yield* setPivot(input, context, table);
}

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

export function pivotsIn(workbook: Workbook): object[] {
  return workbook.sheets.flatMap((sheet) => pivotsOn(sheet, workbook));
}
