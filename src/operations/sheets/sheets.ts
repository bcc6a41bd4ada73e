import * as v from 'valibot';
import { fail, type OpResult } from '../../base/failure.js';
import { definitionOf } from '../../formula/evaluate/schema.js';
import { checkFormula, withSheetNames } from '../../formula/expression.js';
import { findColumn, findSheet } from '../../store/lookup.js';
import type { RowInput } from '../../store/tables/host-rows.js';
import { encodeMore, loadSheet } from '../../store/tables/load.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import { ID_COLUMN } from '../../store/tables/table.js';
import type { ColumnInput, SheetColumn, Workbook } from '../../store/workbook.js';
import { foldCase } from '../../values/compare.js';
import { quote, unusedName } from '../../values/names.js';
import { checkCellCount } from '../cells/write-values.js';
import { columnFields, signedBy } from '../columns/columns.js';
import { defineAnswer, defineWrite } from '../define.js';
import { readComputedColumns } from '../host/host-data.js';
import { checkDefinedName } from '../input/defined-name.js';
import { rowValues } from '../input/fields.js';
import { lazyBodies } from '../load-bodies.js';
import { positional, wholeInput, type InputOf, type WriteOptions, type Written, type WrittenBy } from '../method.js';
import { checkSheetName } from './sheet-name.js';

function nextSheetName({ sheets }: Workbook): string {
  return unusedName('Sheet', (name) => name === 'Sheet' || findSheet(sheets, name) !== undefined, '');
}

/** A row with its values named by column id. Loading would pass over a header, and any value that has no column. */
function withColumnIds(row: RowInput, columns: readonly ColumnInput[]): RowInput {
  if (Array.isArray(row)) {
    if (row.length <= columns.length) return row;
    fail('invalid_argument', `A row has ${row.length} values, but there are ${columns.length} columns.`);
  }
  const headed = columns.map(({ id, header = id }) => ({ id, header }));
  const idOf = (name: string): string =>
    name === ID_COLUMN
      ? name
      : (findColumn(headed, name)?.id ??
        fail('not_found', `A row has a value for ${quote(name)}, which isn't among the columns.`));
  return Object.fromEntries(Object.entries(row).map(([name, value]) => [idOf(name), value]));
}

export const addSheet = defineWrite({
  name: 'addSheet',
  rareFields: ['columns', 'rows', 'activate'],
  isWorkbookWide: true,
  kind: 'write',
  effects: ['grid.add_sheet'],
  description: 'Add a sheet.',
  guide: 'It is blank, or has a table of columns and rows. With activate it is shown at once.',
  method: wholeInput,
  input: v.strictObject({
    name: v.optional(v.string()),
    columns: v.optional(v.array(v.strictObject({ ...columnFields, id: v.string() }))),
    rows: v.optional(v.array(rowValues), []),
    activate: v.optional(v.boolean()),
  }),
  run({ name, columns, rows, activate }, { workbook, edit, controls, byAgent, source }): { readonly sheet: string } {
    checkCellCount(rows);
    const loaded = loadSheet({
      name: checkSheetName(workbook.sheets, name ?? nextSheetName(workbook)),
      columns,
      rows: columns ? rows.map((row) => withColumnIds(row, columns)) : rows,
    });
    while (encodeMore(loaded));
    const [repeated] = loaded.rowIds.repeated;
    if (repeated !== undefined)
      fail('conflict', `Several rows have the id ${quote(repeated)}. Give each row its own id.`);
    const { id: tableId } = mainTableOf(loaded);
    const signed = (column: SheetColumn): SheetColumn => ({
      ...column,
      fields: { [tableId]: signedBy(source, column.fields[tableId]) },
    });
    const sheet = { ...loaded, columns: loaded.columns.map(signed) };
    edit.apply({ kind: 'addSheet', sheetId: sheet.id, sheet, index: workbook.sheets.length });
    const table = mainTableOf(sheet);
    for (const { formula } of table.columns)
      if (formula) checkFormula(formula, { workbook: edit.workbook, table, byAgent });
    readComputedColumns({ edit }, sheet.id, columns);
    if (activate) controls.activateSheet(sheet.id);
    return { sheet: sheet.name };
  },
});

export const renameSheet = defineWrite({
  name: 'renameSheet',
  kind: 'write',
  effects: ['grid.rename_sheet'],
  description: 'Give a sheet a new name. Formulas that use it follow.',
  method: positional('sheet', 'name'),
  input: v.strictObject({ name: v.string() }),
  run({ name }, { workbook, sheet, edit }) {
    const others = workbook.sheets.filter((other) => other !== sheet);
    if (name !== sheet.name) edit.apply({ kind: 'renameSheet', sheetId: sheet.id, name: checkSheetName(others, name) });
    return undefined;
  },
});

export const deleteSheet = defineWrite({
  name: 'deleteSheet',
  kind: 'destructive',
  effects: ['grid.delete_sheet'],
  description: 'Delete a sheet with all that is in it. The last sheet stays.',
  method: positional('sheet'),
  input: v.strictObject({}),
  run(_, { workbook, sheet, edit }) {
    if (workbook.sheets.length === 1)
      fail('invalid_argument', 'A workbook keeps at least one sheet. Add another first.');
    edit.apply({ kind: 'removeSheet', sheetId: sheet.id });
    return undefined;
  },
});

export const activateSheet = defineAnswer({
  name: 'activateSheet',
  kind: 'view',
  description: 'Show a sheet, and make it the one that calls use when they name none.',
  method: positional('sheet'),
  input: v.strictObject({}),
  run(_, { sheet, controls }): { readonly sheet: string } {
    controls.activateSheet(sheet.id);
    return { sheet: sheet.name };
  },
});

export const hideSheet = defineWrite({
  name: 'hideSheet',
  kind: 'write',
  effects: ['grid.set_format'],
  description: 'Take a sheet’s tab away or, with hidden:false, bring it back. Formulas and tools still read the sheet.',
  input: v.strictObject({ hidden: v.optional(v.boolean(), true) }),
  run: ({ hidden }, context) => lazyBodies.get().runHideSheet(hidden, context),
});

export const setName = defineWrite({
  name: 'setName',
  kind: 'write',
  effects: ['grid.set_name'],
  description:
    'Name a range, a constant or a LAMBDA for use in formulas, e.g. {name:"Rate",formula:"=Settings!$B$1"}. No formula removes the name.',
  guide:
    'With local, the name belongs to the sheet: there it goes before the workbook’s, and elsewhere it is written Sheet!Name.',
  method: positional('name', 'formula'),
  input: v.strictObject({ name: v.string(), formula: v.nullish(v.string()), local: v.optional(v.boolean()) }),
  run({ name, formula, local }, context) {
    const { workbook, table, edit, byAgent } = context;
    const scope = local ? context.sheet.id : undefined;
    checkDefinedName(name);
    if (
      formula &&
      workbook.sheets.some(({ tables }) => tables.some((def) => foldCase(def.name ?? '') === foldCase(name)))
    )
      fail('conflict', `There is already a table called ${quote(name)}. Use another name.`);
    const present = workbook.names.find((other) => other.scope === scope && foldCase(other.name) === foldCase(name));
    // A sheet's own name takes the place of the workbook's in the person's formulas, so that counts as changing it.
    const replaced = present ?? definitionOf(workbook.names, name);
    if (byAgent && replaced && !replaced.byAgent)
      fail('denied', `The name ${quote(name)} isn't an agent's, so agents can't change it. Use another name.`);
    if (!formula && !present) fail('not_found', `There is no name ${quote(name)} to remove.`);
    const definition = formula
      ? { name, formula: withSheetNames(formula.trim(), context), ...(local && { scope }), ...(byAgent && { byAgent }) }
      : undefined;
    edit.apply({ kind: 'name', name, scope, definition });
    if (definition) checkFormula(definition.formula, { workbook: edit.workbook, table, byAgent });
    return undefined;
  },
});

export interface SheetMethods {
  addSheet(input?: InputOf<typeof addSheet> & WriteOptions): WrittenBy<typeof addSheet>;
  renameSheet(sheet: string, name: string, options?: WriteOptions): Written;
  deleteSheet(sheet: string, options?: WriteOptions): Written;
  activateSheet(sheet: string): OpResult;
  setName(name: string, formula: string | null, options?: WriteOptions & { local?: boolean }): Written;
}
