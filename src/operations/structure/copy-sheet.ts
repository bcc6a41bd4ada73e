import { fail } from '../../base/failure.js';
import { randomId } from '../../base/random-id.js';
import { areasOf } from '../../formula/cell-values.js';
import { definitionOf } from '../../formula/evaluate/schema.js';
import { followName } from '../../formula/structure/holders.js';
import { Relayout } from '../../formula/structure/relayout.js';
import { translateSheet } from '../../formula/structure/translate.js';
import { checkReadable, findSheet } from '../../store/lookup.js';
import { objectsOf } from '../../store/looks/objects.js';
import { layoutOf } from '../../store/patches/layout.js';
import { RowIds } from '../../store/rows/row-ids.js';
import { columnOf, letterField } from '../../store/tables/table.js';
import { withSheet, type NamedFormula, type Sheet, type TableDef, type Workbook } from '../../store/workbook.js';
import { areaAddress } from '../../values/address.js';
import { foldCase } from '../../values/compare.js';
import { unusedName } from '../../values/names.js';
import { checkNotPrivate } from '../cells/private-cells.js';
import type { Context, WriteContext } from '../define.js';
import { checkSheetName } from '../sheets/sheet-name.js';

/** "Sales (2)", as Excel names a copy. */
function nameOfCopy({ sheets }: Workbook, name: string): string {
  const stem = name.replace(/ \(\d+\)$/, '');
  let number = 2;
  while (findSheet(sheets, `${stem} (${number})`)) number++;
  return `${stem} (${number})`;
}

/** An agent has only stand-ins for private cells, and those must not land in the data. */
function checkHoldsNoSecret(context: Context): void {
  const { sheet } = context;
  sheet.columns.forEach((column, index) => {
    if (context.byAgent) Object.values(column.fields).forEach(checkReadable);
    checkNotPrivate(context, [columnOf(column, letterField(index))], sheet.order.slots);
  });
}

/** A sheet's tables under names that nothing in the workbook has. */
function renamedTables({ sheets, names }: Workbook, { tables }: Sheet): TableDef[] {
  const taken = new Set(
    [...sheets, ...sheets.flatMap((sheet) => sheet.tables), ...names].map(({ name = '' }) => foldCase(name)),
  );
  return tables.map((table) => {
    if (table.name === undefined) return table;
    const name = unusedName(table.name, (other) => taken.has(foldCase(other)));
    taken.add(foldCase(name));
    return { ...table, name };
  });
}

/** The sheet as one that shares no id with it. Its rows keep their ids. */
function withNewIds({ shiftLog, ...sheet }: Sheet): Sheet {
  const tableIds = new Map(sheet.tables.map(({ id }) => [id, `table-${randomId()}`]));
  const tableId = (id: string): string => tableIds.get(id) ?? id;
  const { rowIds } = sheet;
  return {
    ...sheet,
    id: `sheet-${randomId()}`,
    rowIds: new RowIds(rowIds.size, (slot) => rowIds.givenId(slot), rowIds.firstRecord),
    tables: sheet.tables.map((table) => ({ ...table, id: tableId(table.id) })),
    columns: sheet.columns.map((column) => ({
      ...column,
      fields: Object.fromEntries(Object.entries(column.fields).map(([id, field]) => [tableId(id), field])),
    })),
    objects: sheet.objects.map((object) => ({
      ...object,
      id: `${object.kind}-${randomId()}`,
      ...(object.tableId && { tableId: tableId(object.tableId) }),
    })),
  };
}

/** As in Excel, a copied pivot table reads the same cells as its original, since the two share one cache. */
function withPivotSourcesOf(original: Sheet, copy: Sheet, workbook: Workbook): Sheet {
  const placeOf = (formula: string): string | undefined =>
    areasOf(formula, workbook, original.id)
      ?.map((area) => `${area.sheet.id} ${areaAddress(area)}`)
      .join();
  const sources = new Set(objectsOf(original, 'filePivot').flatMap(({ formulas = [] }) => formulas.map(placeOf)));
  sources.delete(undefined);
  const objects = copy.objects.map((object) => {
    if (object.kind !== 'filePivot' && object.kind !== 'kept') return object;
    const old = original.objects.find(({ id }) => id === object.id)?.formulas ?? [];
    return { ...object, formulas: object.formulas?.map((text, i) => (sources.has(placeOf(old[i])) ? old[i] : text)) };
  });
  return { ...copy, objects };
}

/** The names that the copy gets for its own, as in Excel: the sheet's, and those of the workbook that point at it. */
function namesOfCopy({ names }: Workbook, sheet: Sheet, relayout: Relayout): NamedFormula[] {
  return names.flatMap((definition) => {
    if (definitionOf(names, definition.name, sheet.id) !== definition) return [];
    const formula = followName(relayout, definition) ?? definition.formula;
    return definition.scope === sheet.id || formula !== definition.formula ? { ...definition, formula } : [];
  });
}

export function runCopySheet(
  input: { name?: string; activate?: boolean },
  context: WriteContext,
): { readonly sheet: string } {
  const { workbook, sheet, edit, controls } = context;
  if (sheet.remote) fail('unsupported', "A database's table can't be copied as a sheet. Save a query of it instead.");
  checkHoldsNoSecret(context);
  const name = checkSheetName(workbook.sheets, input.name ?? nameOfCopy(workbook, sheet.name));
  // The copy's formulas are those that the sheet would have if it and its tables were renamed.
  const renamed = { ...sheet, name, tables: renamedTables(workbook, sheet) };
  const relayout = new Relayout(layoutOf(workbook), layoutOf(withSheet(workbook, renamed)));
  const copy = withNewIds(withPivotSourcesOf(sheet, translateSheet(relayout, renamed), workbook));
  edit.apply({ kind: 'addSheet', sheetId: copy.id, sheet: copy, index: workbook.sheets.indexOf(sheet) + 1 });
  for (const definition of namesOfCopy(workbook, sheet, relayout))
    edit.apply({ kind: 'name', name: definition.name, scope: copy.id, definition: { ...definition, scope: copy.id } });
  if (input.activate) controls.activateSheet(copy.id);
  return { sheet: name };
}
