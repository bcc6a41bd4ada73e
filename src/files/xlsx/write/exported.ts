// What a request lets into the file, as a workbook of its own.

import type { ExportRequest } from '../../../operations/ports.js';
import { columnWidth } from '../../../query/view/column-width.js';
import { PLAIN_VIEW } from '../../../query/view/view-types.js';
import { RowIds } from '../../../store/rows/row-ids.js';
import { slotRange } from '../../../store/rows/slots.js';
import { createTableSheet } from '../../../store/tables/load.js';
import { fieldOf } from '../../../store/tables/range-table.js';
import { columnHasFormulas } from '../../../store/patches/patch.js';
import { findCoded } from '../../../store/vectors/cells.js';
import { Sparse } from '../../../store/vectors/sparse.js';
import { Vector } from '../../../store/vectors/vector.js';
import type { CellStyle, Sheet, SheetColumn, Workbook } from '../../../store/workbook.js';
import { ERRORS } from '../../../values/scalar.js';
import type { WriteJob } from '../../types.js';
import { withCellCharts } from '../charts/cell-charts.js';
import { withViews } from './views.js';

const VALUES_ONLY = 'Formulas were written as their values, as the file lacks cells that they may use.';
const NO_DRAWINGS = 'Not carried over: charts and pictures, as the file lacks cells that they may show.';

function hasPrivateCells({ columns, order }: Sheet): boolean {
  const isDenied = (value: unknown): boolean => value === ERRORS.denied;
  return columns.some(
    ({ fields, values }) =>
      Object.values(fields).some(({ isForbidden }) => isForbidden) ||
      (values.dictionary.mayHoldErrors && findCoded(values.gather(order.slots), isDenied) >= 0),
  );
}

function withValuesOnly(column: SheetColumn): SheetColumn {
  const fields = Object.entries(column.fields).map(
    ([id, field]) =>
      [id, { ...field, formula: undefined, options: field.isForbidden ? undefined : field.options }] as const,
  );
  return { ...column, input: column.values, formulas: Sparse.EMPTY, fields: Object.fromEntries(fields) };
}

/**
 * Formulas, names, rules, notes and kept parts can all hold or give away private values. Cells and their looks remain,
 * and so do pivots made here, whose caches are built from those cells.
 */
function withoutSecrets(workbook: Workbook): Workbook {
  const sheets = workbook.sheets.map((sheet) => ({
    ...sheet,
    columns: sheet.columns.map(withValuesOnly),
    objects: sheet.objects.filter(({ kind }) => kind === 'merge' || kind === 'pivot'),
    spills: [],
  }));
  return { ...workbook, sheets, names: [], settings: { ...workbook.settings, packages: undefined } };
}

/** A sheet of just the records and columns that were asked for, with their values and styles. */
function extractOf({ sheet, table, columns, slots }: ExportRequest, job: WriteJob): Sheet {
  const top = Number(table.def.hasHeader);
  const rowIds = new RowIds(slots.length + top, undefined, top);
  const extracted = columns.map((column) => ({
    field: { ...fieldOf(column), formula: undefined },
    width: columnWidth(column, job.viewOf(table.id)),
    cells: Vector.lazy(rowIds.size, (row) => (row < top ? column.header : column.values.get(slots[row - top]))),
  }));
  const extract = createTableSheet(sheet.name, extracted, { rowIds, recordCount: slots.length });
  const styled = extract.columns.map((column, at) => ({
    ...column,
    style: columns[at].style,
    styles: (Sparse.EMPTY as Sparse<CellStyle>).with(slotRange(top, rowIds.size), columns[at].styles.gather(slots)),
  }));
  const origin = top > 0 ? 'declared' : 'found';
  return { ...extract, columns: styled, tables: [{ ...extract.tables[0], origin }] };
}

/** The workbook to write, and the job with the views that bear on it. */
export function exportedBy(request: ExportRequest, given: WriteJob): { workbook: Workbook; job: WriteJob } {
  const { workbook, isWhole } = request;
  const note = (columns: readonly SheetColumn[], { name }: Sheet): void => {
    if (columns.some(columnHasFormulas)) given.notes.push({ kind: 'saved_value', message: VALUES_ONLY, sheet: name });
  };
  if (isWhole && !workbook.sheets.some(hasPrivateCells))
    return { workbook: withCellCharts(withViews(workbook, given), given), job: given };
  // Which rows a filter hides, and the values that it names, could tell of a private column too.
  const job: WriteJob = {
    ...given,
    viewOf: (id) => (isWhole ? { ...given.viewOf(id), filter: null, totals: false } : PLAIN_VIEW),
  };
  if (isWhole) for (const sheet of workbook.sheets) note(sheet.columns, sheet);
  else note(request.columns, request.sheet);
  for (const { name, objects } of isWhole ? workbook.sheets : [request.sheet])
    if (objects.some(({ kind }) => kind === 'chart' || kind === 'drawing'))
      given.notes.push({ kind: 'left_out', message: NO_DRAWINGS, sheet: name });
  const sheets = isWhole ? workbook.sheets : [extractOf(request, given)];
  return { workbook: withViews(withoutSecrets({ ...workbook, sheets }), job), job };
}
