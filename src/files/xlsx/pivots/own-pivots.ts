// A pivot that was made here is laid out as Excel would lay it out, so that a refresh there moves nothing.

import { Failure, fail } from '../../../base/failure.js';
import { absoluteReference } from '../../../formula/cell-values.js';
import { beginEdit } from '../../../formula/edit.js';
import { recalculate } from '../../../formula/recalculate.js';
import { writeSheetName } from '../../../formula/syntax/area-reference.js';
import { pivotOf, type PivotObject } from '../../../operations/analysis/pivot-object.js';
import { writeArea } from '../../../operations/analysis/refresh-pivot.js';
import { BLANK } from '../../../query/pivot/headings.js';
import { layOut, withLayout, type PivotLayout } from '../../../query/pivot/layout.js';
import type { Edit } from '../../../store/edit.js';
import { blankColumns, insertColumns, insertRows } from '../../../store/edits.js';
import { tableById } from '../../../store/lookup.js';
import type { FilePivot } from '../../../store/looks/file-pivot.js';
import { mainTableOf } from '../../../store/tables/range-table.js';
import type { Table } from '../../../store/tables/table.js';
import type { CellStyle, Sheet, Workbook } from '../../../store/workbook.js';
import { cellAddress } from '../../../values/address.js';
import { foldCase } from '../../../values/compare.js';
import type { Scalar } from '../../../values/scalar.js';
import type { WriteJob } from '../../types.js';
import { identity } from '../read/context.js';
import { translatePivot, type ExcelField, type ExcelPivot } from './translate.js';

export const VALUES_CAPTION = 'Values';

export interface OwnPivot {
  readonly definition: ExcelPivot;
  readonly layout: PivotLayout;
  readonly source: Table;
  /** The source's header and records, as a formula. */
  readonly reference: string;
}

function filePivotOf(definition: ExcelPivot, reference: string): FilePivot {
  const { rows, columns, filters, values } = definition;
  const axisOf = (fields: ExcelPivot['columns'], first: number): FilePivot['rows'] => ({
    fields: fields.map((field, at) => ({ name: field?.caption, labelsAt: first + at })),
    lines: [],
  });
  return {
    ...identity('filePivot'),
    name: 'PivotTable1',
    // A blank row parts the filters from the rest.
    ranges: [cellAddress(filters.length && filters.length + 1, 0)],
    formulas: [reference],
    definition,
    values: values.map(({ name, column }) => [name, column]),
    rows: axisOf(rows, 0),
    columns: axisOf(columns, 1),
    filterCount: filters.length,
  };
}

function captionAt({ rows, columns, values, labelRows, labelColumns }: ExcelPivot, y: number, x: number): Scalar {
  const onlyValue = values.length === 1 ? values[0].name : null;
  if (y >= labelRows) return onlyValue;
  if (x < labelColumns && y === labelRows - 1) return rows.at(x)?.caption ?? null;
  if (x < labelColumns) return x + y === 0 && rows.length > 0 ? onlyValue : null;
  if (labelRows === 1) return onlyValue;
  return x - labelColumns < columns.length ? (columns[x - labelColumns]?.caption ?? VALUES_CAPTION) : null;
}

function choiceOf({ items }: ExcelField): Scalar {
  const shown = items.filter(({ isHidden }) => !isHidden);
  return shown.length === 1 ? (shown[0].value ?? BLANK) : shown.length === items.length ? '(All)' : '(Multiple Items)';
}

/** Makes room for the filters, the further rows of labels and the further columns of labels that Excel has. */
function makeRoom(edit: Edit, sheet: Sheet, { definition, layout }: OwnPivot): void {
  const { rows, labelRows, labelColumns, names } = definition;
  const { id: sheetId } = sheet;
  const tableId = mainTableOf(sheet).id;
  const added = rows.flatMap(({ index, column }, at) => (names[index] === column ? [] : at));
  for (const at of rows.length < labelColumns ? [0] : added) {
    const [column] = blankColumns(edit.sheet(sheetId), 1);
    insertColumns(edit, sheetId, at, [column]);
    const field = { id: column.key, header: rows.at(at)?.caption ?? VALUES_CAPTION, type: 'any' } as const;
    edit.apply({ kind: 'field', sheetId, columnKey: column.key, tableId, field });
  }
  const top = layout.area.top + labelRows;
  if (top > 1) insertRows(edit, sheetId, 0, top - 1);
  if (sheet.settings.frozen?.rows === 1)
    edit.apply({ kind: 'sheetSettings', sheetId, changes: { frozen: { ...sheet.settings.frozen, rows: top } } });
}

/** Outside a table's records, cells have no format but their own. */
function formatEdges(edit: Edit, sheetId: string, { definition, layout }: OwnPivot): void {
  const { filters, columns, values, labelColumns } = definition;
  const { area, rows, cellAt } = layout;
  const format = (row: number, column: number, style: CellStyle): void => {
    const { order, columns: all } = edit.sheet(sheetId);
    const [{ key, styles }, slot] = [all[column], order.slotAt(row)];
    const own = { ...style, ...styles.get(slot) };
    edit.apply({ kind: 'styles', sheetId, columnKey: key, slots: Uint32Array.of(slot), styles: [own] });
  };
  filters.forEach(({ format: numberFormat }, row) => numberFormat && format(row, 1, { numberFormat }));
  layout.columns.forEach(({ value = 0 }, at) => {
    const [x, numberFormat] = [labelColumns + at, values[value].format];
    if (numberFormat && rows.at(-1)?.type === 'grand') format(area.bottom - 1, x, { numberFormat });
    columns.forEach((field, level) => {
      const y = 1 + level;
      if (field?.format && typeof cellAt(y, x) === 'number') format(area.top + y, x, { numberFormat: field.format });
    });
  });
}

/** Whether a formula or a name may read a sheet. */
function isNamed({ sheets, names }: Workbook, { name }: Sheet): boolean {
  const mentions = (text = ''): boolean =>
    foldCase(text).includes(foldCase(writeSheetName(name)).replace(/^'|'$/g, '')) || /indirect/i.test(text);
  const columns = sheets.flatMap((sheet) => sheet.columns);
  return (
    names.some(({ formula }) => mentions(formula)) ||
    columns.some(({ fields }) => Object.values(fields).some(({ formula }) => mentions(formula))) ||
    columns.some(({ formulas }) =>
      [...new Set(formulas.gather(formulas.slots()))].some((each) => mentions(each?.template)),
    )
  );
}

function checkResultsStay(edit: Edit, sheet: Sheet): void {
  if (!isNamed(edit.base, sheet)) return;
  recalculate(edit);
  for (const { id, columns } of edit.base.sheets.filter((other) => other.id !== sheet.id)) {
    if (columns.some(({ values }, at) => edit.sheet(id).columns[at].values.changedSlots(values).length > 0))
      fail('conflict', "a formula that reads it would give another result in Excel's layout");
  }
}

function laidOut(workbook: Workbook, sheet: Sheet, { tableId, spec }: PivotObject): [Workbook, OwnPivot] {
  const source = tableById(workbook, tableId) ?? fail('not_found', 'its source is not in the file');
  const definition = translatePivot({ workbook, table: source }, spec);
  const reference = `=${absoluteReference({ ...source.area, bottom: source.records.bottom, sheet: source.sheet })}`;
  const pivot = filePivotOf(definition, reference);
  const layout = layOut(pivot, workbook);
  const own = { definition, layout, source, reference };
  const edit = beginEdit(workbook);
  makeRoom(edit, sheet, own);
  const { filters } = definition;
  if (filters.length > 0) {
    const area = { top: 0, left: 0, bottom: filters.length, right: 2 };
    writeArea(edit, sheet.id, area, (y, x) => (x === 0 ? filters[y].caption : choiceOf(filters[y])));
  }
  writeArea(edit, sheet.id, layout.area, (y, x) => {
    const value = layout.cellAt(y, x);
    return value === undefined ? captionAt(definition, y, x) : value;
  });
  formatEdges(edit, sheet.id, own);
  edit.apply({ kind: 'object', sheetId: sheet.id, id: pivot.id, object: withLayout(pivot, layout) });
  checkResultsStay(edit, sheet);
  return [edit.workbook, own];
}

/** The workbook with its pivots in Excel's layout, and by sheet id those that can be Excel's. The others get a note. */
export function withOwnPivots(given: Workbook, job: WriteJob): { workbook: Workbook; own: Map<string, OwnPivot> } {
  const own = new Map<string, OwnPivot>();
  let workbook = given;
  for (const at of given.sheets.keys()) {
    const sheet = workbook.sheets[at];
    const pivot = pivotOf(sheet);
    if (!pivot) continue;
    try {
      const [next, plan] = laidOut(workbook, sheet, pivot);
      workbook = next;
      own.set(sheet.id, plan);
    } catch (thrown) {
      if (!(thrown instanceof Failure)) throw thrown;
      const reason = thrown.message.replace(/\.$/, '');
      const message = `The pivot was written as plain values and not as a pivot table, as ${reason}.`;
      job.notes.push({ kind: 'saved_value', message, sheet: sheet.name });
    }
  }
  return { workbook, own };
}
