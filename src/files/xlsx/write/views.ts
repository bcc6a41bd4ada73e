// A file has no views and no rules for columns, so these are made part of a copy of the workbook before it is written.

import { cellFormulaMaker } from '../../../formula/cell-formula.js';
import { beginEdit } from '../../../formula/edit.js';
import { recalculate } from '../../../formula/recalculate.js';
import { writeColumns } from '../../../formula/syntax/column-reference.js';
import { otherSlots } from '../../../query/filter/scan.js';
import { selectRows } from '../../../query/filter/where.js';
import { columnWidth } from '../../../query/view/column-width.js';
import type { ViewAggregate, ViewSpec } from '../../../query/view/view-types.js';
import { textLiteral } from '../../../rules/literals.js';
import { cellText, styleAt } from '../../../store/cell-style.js';
import { growTo, setFormulas } from '../../../store/edits.js';
import { hasFilledCells, isFilled, runsOver } from '../../../store/filled-cells.js';
import type { Validation } from '../../../store/looks/rules.js';
import { BLANK_COLUMN_WIDTH } from '../../../store/looks/settings.js';
import { slotRange, type Slot } from '../../../store/rows/slots.js';
import { tablesOrUsedCells } from '../../../store/tables/range-table.js';
import { columnAt, type Column, type Table } from '../../../store/tables/table.js';
import { isComputedSheet, withSheet, type Sheet, type Workbook } from '../../../store/workbook.js';
import { areaAddress } from '../../../values/address.js';
import { quote } from '../../../values/names.js';
import type { WriteJob } from '../../types.js';
import { PIXELS_PER_DIGIT } from '../excel.js';
import { remembered } from '../plain.js';
import { identity } from '../read/context.js';

const ROWS_MEASURED = 200;
const LONGEST_LIST = 255;
/** `%` stands for the column. */
const TOTALS: Readonly<Record<ViewAggregate, string>> = {
  sum: 'SUBTOTAL(109,%)',
  avg: 'SUBTOTAL(101,%)',
  min: 'SUBTOTAL(105,%)',
  max: 'SUBTOTAL(104,%)',
  count: 'SUBTOTAL(103,%)',
  median: 'AGGREGATE(12,5,%)',
  count_distinct: 'IFERROR(ROWS(UNIQUE(FILTER(%,%<>""))),0)',
};

const widthOfText = (length: number): number => Math.min(60, length + 2) * PIXELS_PER_DIGIT;

function fittedWidth(column: Column, { order }: Table, workbook: Workbook): number {
  const slots = order.slotsBetween(0, Math.min(order.count, ROWS_MEASURED));
  const lengths = Array.from(slots, (slot) => cellText(column, slot, workbook).length);
  return widthOfText(Math.max(8, column.header.length + 2, ...lengths));
}

/** On screen, a column with no width is as wide as its cells need. In a file it would have the default one. */
function withLooseColumnsFitted(sheet: Sheet, workbook: Workbook): Sheet {
  if (sheet.settings.defaultColumnWidth !== undefined) return sheet;
  const slots = sheet.order.slotsBetween(0, Math.min(sheet.order.count, ROWS_MEASURED));
  const columns = sheet.columns.map((column, index) => {
    if (column.width !== undefined) return column;
    const isHeld = (slot: Slot): boolean =>
      isFilled(column, slot) && !runsOver(sheet, index, slot) && !styleAt(column, slot).wrap;
    const lengths = Array.from(slots)
      .filter(isHeld)
      .map((slot) => cellText(columnAt(sheet, index, slot), slot, workbook).length);
    const width = widthOfText(Math.max(0, ...lengths));
    return width > BLANK_COLUMN_WIDTH ? { ...column, width } : column;
  });
  return { ...sheet, columns };
}

/** A declared table shows with its header fixed. A file can freeze only what comes first. */
function frozenBy({ def, columns, records, rowIds, order }: Table, view: ViewSpec): Sheet['settings']['frozen'] {
  const leading = (flags: readonly boolean[]): number => [...flags, false].indexOf(false);
  const pinnedRows = leading(
    view.pinnedRows.map((id, row) => row < order.count && rowIds.slotOf(id) === order.slotAt(row)),
  );
  const pinnedColumns = leading(columns.map(({ id }) => view.pinnedColumns.start.includes(id)));
  const rows = pinnedRows > 0 || (def.origin === 'declared' && records.top === 1) ? records.top + pinnedRows : 0;
  return rows + pinnedColumns > 0 ? { rows, columns: pinnedColumns && records.left + pinnedColumns } : undefined;
}

function choicesOf({ sheet, columns, records }: Table, job: WriteJob): Validation[] {
  return columns.flatMap(({ options, header }, at): Validation[] => {
    if (!options?.length) return [];
    const list = options.join(',');
    if (list.length > LONGEST_LIST || options.some((option) => option.includes(','))) {
      const message = `Not carried over: the choices of ${quote(header)}, which are too long for Excel or have commas.`;
      job.notes.push({ kind: 'left_out', message, sheet: sheet.name });
      return [];
    }
    const [left, bottom] = [records.left + at, Math.max(records.top + 1, records.bottom)];
    const ranges = [areaAddress({ top: records.top, bottom, left, right: left + 1 })];
    const formulas = [`=${textLiteral(list)}`];
    return [{ ...identity('validation'), ranges, formulas, type: 'list', allowsBlank: true, severity: 'stop' }];
  });
}

function withLayout(sheet: Sheet, table: Table, job: WriteJob, workbook: Workbook): Sheet {
  const view = job.viewOf(table.id);
  const own = new Map(table.columns.map((column) => [column.key, column]));
  const columns = sheet.columns.map((sheetColumn) => {
    const column = own.get(sheetColumn.key);
    if (!column) return sheetColumn;
    const fits = table.def.origin === 'declared' && sheet.settings.defaultColumnWidth === undefined;
    const width =
      columnWidth({ ...sheetColumn, id: column.id }, view) ?? (fits ? fittedWidth(column, table, workbook) : undefined);
    return { ...sheetColumn, width, isHidden: sheetColumn.isHidden || view.hidden.includes(column.id) };
  });
  const settings = { ...sheet.settings, frozen: sheet.settings.frozen ?? frozenBy(table, view) };
  return { ...sheet, columns, settings, objects: [...sheet.objects, ...choicesOf(table, job)] };
}

function withRowsFiltered(workbook: Workbook, table: Table, { filter }: ViewSpec): Workbook {
  if (filter === null) return workbook;
  const { sheet, order } = table;
  const slots = otherSlots(order.slots, selectRows({ workbook, table }, filter, order.slots));
  const hidden = new Map<object | undefined, object>();
  const formats = sheet.rowFormats
    .gather(slots)
    .map((format) => remembered(hidden, format, () => ({ ...format, isHidden: true, isFiltered: true })));
  if (isComputedSheet(sheet))
    return withSheet(workbook, { ...sheet, rowFormats: sheet.rowFormats.with(slots, formats) });
  const edit = beginEdit(workbook);
  edit.apply({ kind: 'rowFormats', sheetId: sheet.id, slots, formats });
  recalculate(edit);
  return edit.workbook;
}

/** The workbook with a view's totals in a row under its table. None if that is taken, or if a formula would count it. */
function withTotals(workbook: Workbook, table: Table, { aggregations }: ViewSpec): Workbook | undefined {
  const { sheet, records, id: tableId } = table;
  const row = records.bottom;
  if (table.def.hasTotals) return workbook;
  if (isComputedSheet(sheet) || hasFilledCells(sheet, { ...records, top: row, bottom: row + 1 })) return undefined;
  const edit = beginEdit(workbook);
  growTo(edit, sheet.id, row + 1, 0);
  const slot = edit.sheet(sheet.id).order.slotAt(row);
  edit.apply({ kind: 'updateTable', sheetId: sheet.id, tableId, changes: { below: slot, hasTotals: true } });
  const make = cellFormulaMaker({ workbook: edit.workbook, sheet: edit.sheet(sheet.id) });
  table.columns.forEach(({ id, key }, at) => {
    if (!Object.hasOwn(aggregations, id)) return;
    const text = TOTALS[aggregations[id]].split('%').join(writeColumns({ columns: [id], isThisRow: false }));
    const target = { sheetId: sheet.id, columnKey: key, slots: slotRange(slot, slot + 1) };
    setFormulas(edit, target, [make(text, row, records.left + at)]);
  });
  recalculate(edit);
  const changesOthers = workbook.sheets.some(({ id, columns }) =>
    columns.some(({ values }, at) =>
      edit
        .sheet(id)
        .columns[at].values.changedSlots(values)
        .some((other) => id !== sheet.id || other !== slot),
    ),
  );
  return changesOthers ? undefined : edit.workbook;
}

/** The workbook as its views show it: with their widths, hidden and pinned columns, filtered rows and totals. */
export function withViews(given: Workbook, job: WriteJob): Workbook {
  let workbook = given;
  for (const [at, sheet] of given.sheets.entries()) {
    for (const [index, { id, name }] of tablesOrUsedCells(sheet).entries()) {
      const view = job.viewOf(id);
      const current = (): Table => tablesOrUsedCells(workbook.sheets[at])[index];
      workbook = withRowsFiltered(workbook, current(), view);
      if (!view.totals || Object.keys(view.aggregations).length === 0) continue;
      const totalled = sheet.tables.length > 0 ? withTotals(workbook, current(), view) : undefined;
      const message = `Not carried over: the totals of ${quote(name)}, since the row under it is in use.`;
      if (totalled) workbook = totalled;
      else job.notes.push({ kind: 'left_out', message, sheet: sheet.name });
    }
  }
  const laidOut = (sheet: Sheet): Sheet =>
    tablesOrUsedCells(sheet).reduce((all, table) => withLayout(all, table, job, given), sheet);
  return { ...workbook, sheets: workbook.sheets.map((sheet) => withLooseColumnsFitted(laidOut(sheet), given)) };
}
