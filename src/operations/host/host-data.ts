import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { readRowFormula } from '../../formula/expression.js';
import { columnById, requireColumn, requireRow } from '../../store/lookup.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { updateField } from '../../store/tables/fields.js';
import { defineOptions, type SheetInput } from '../../store/tables/load.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import { insertRecords, removeRecords } from '../../store/tables/records.js';
import { ID_COLUMN, type Table } from '../../store/tables/table.js';
import { scalarIn } from '../../values/convert.js';
import { quote } from '../../values/names.js';
import { columnFinder, entriesOfRow } from '../cells/write-values.js';
import { lockFields, typeOfFormula } from '../columns/columns.js';
import { personLocksBeside } from '../columns/person-locks.js';
import { defineWrite, type WriteContext } from '../define.js';
import { hostValue } from '../input/fields.js';
import { isRecord } from '../input/lenient.js';
import { RecordWrites, withEntryTypes } from '../rows/write-records.js';
import { receiveOptions } from './receive-columns.js';
import { receiveData, type EarlierData, type HostData } from './receive.js';

/** One item of a feed: a cell's new value, a row to update or add, or a row to remove. */
export type FeedPatch =
  | { readonly rowId: RowId; readonly columnId: string; readonly value: unknown }
  | { readonly rowId: RowId; readonly values: object }
  | { readonly rowId: RowId; readonly remove: true };

/** The operations by which the host's own data and locks arrive. They are in no catalog, so no tool reaches them. */
const HOST_UPDATE = { kind: 'write', takesHostData: true } as const;

const isRemoval = (patch: object): boolean => 'remove' in patch && patch.remove === true;

function isFeedPatch(patch: unknown): boolean {
  if (!isRecord(patch) || (typeof patch.rowId !== 'string' && typeof patch.rowId !== 'number')) return false;
  if (isRemoval(patch)) return true;
  return 'values' in patch
    ? typeof patch.values === 'object' && patch.values !== null
    : typeof patch.columnId === 'string' && 'value' in patch;
}

function hasRow({ rowIds, order }: Table, id: RowId): boolean {
  const slot = rowIds.slotOf(id);
  return slot >= 0 && order.has(slot);
}

/** Removes the rows that a feed removes, and gives the patches that come after their row's last removal. */
function afterRemovals({ table, edit }: WriteContext, patches: readonly FeedPatch[]): readonly FeedPatch[] {
  const removedAt = new Map<string, number>();
  patches.forEach((patch, i) => isRemoval(patch) && removedAt.set(String(patch.rowId), i));
  if (removedAt.size === 0) return patches;
  const present = [...removedAt.keys()].filter((id) => hasRow(table, id));
  removeRecords(
    edit,
    table,
    Uint32Array.from(present, (id) => requireRow(table, id)),
  );
  return patches.filter(({ rowId }, i) => i > (removedAt.get(String(rowId)) ?? -1));
}

export const feed = defineWrite({
  ...HOST_UPDATE,
  name: 'feed',
  input: v.strictObject({
    patches: v.custom<readonly FeedPatch[]>(
      (patches) => Array.isArray(patches) && patches.every(isFeedPatch),
      'Expected a list of { rowId, columnId, value }, { rowId, values } or { rowId, remove: true }.',
    ),
  }),
  run(input, context) {
    const { edit } = context;
    const patches = afterRemovals(context, input.patches);
    const left = edit.table(context.table);
    const added = patches.filter((patch) => 'values' in patch && !hasRow(left, patch.rowId));
    insertRecords(edit, left, left.order.count, [...new Set(added.map(({ rowId }) => rowId))]);
    const table = withEntryTypes(edit.table(left));
    const find = columnFinder(table);
    const writes = new RecordWrites();
    for (const patch of patches) {
      const slot = requireRow(table, patch.rowId);
      if ('values' in patch) {
        for (const [column, value] of entriesOfRow(table, patch.values, find))
          if (!column.formula) writes.set(column, slot, value);
      } else if ('columnId' in patch) {
        const column = find(patch.columnId);
        const { id, formula } = column;
        if (formula || id === ID_COLUMN)
          fail('invalid_argument', `Column ${quote(id)} takes no values: it shows a formula or the row ids.`);
        writes.set(column, slot, scalarIn(column, patch.value));
      }
    }
    writes.applyTo(edit, table);
    return undefined;
  },
});

/** Reads the formulas of a host's columns as `addColumn` does, and gives those without a type that of their results. */
export function readComputedColumns(
  { edit }: Pick<WriteContext, 'edit'>,
  sheetId: string,
  columns: SheetInput['columns'] = [],
): void {
  for (const { id: columnId, formula, type } of columns) {
    if (formula === undefined) continue;
    const scope = { workbook: edit.workbook, table: mainTableOf(edit.sheet(sheetId)) };
    const column = columnById(scope.table, columnId);
    if (column?.formula === undefined) continue;
    try {
      const read = readRowFormula(column.formula, scope);
      if (read !== column.formula) updateField(edit, scope.table, column, { formula: read });
      if (type !== undefined || column.type !== 'any') continue;
      const changes = { type: typeOfFormula(formula, scope) };
      if (changes.type !== 'any') updateField(edit, scope.table, column, changes);
    } catch {
      // A formula that can't be computed shows its error in every cell, and has no type.
    }
  }
}

export const setData = defineWrite({
  ...HOST_UPDATE,
  name: 'setData',
  input: v.strictObject({ given: hostValue<HostData>(), earlier: hostValue<EarlierData>() }),
  run({ given, earlier }, context) {
    const { table, edit, controls } = context;
    if (given.rows && !Array.isArray(given.rows))
      fail('invalid_argument', 'rows must be an array of objects or of arrays.');
    if (given.columns && !Array.isArray(given.columns))
      fail('invalid_argument', 'columns must be an array of { id, header, type }.');
    receiveData(edit, mainTableOf(edit.sheet(table.sheet.id)), given, earlier);
    readComputedColumns(context, table.sheet.id, given.columns ?? earlier.columns);
    const { sort, filter, search, groupBy } = context.view().spec;
    const isArranged = sort.length > 0 || filter !== null || search !== '' || groupBy.length > 0;
    if (given.rows && isArranged && edit.patches.length > 0) controls.setView({ sort });
    return undefined;
  },
});

export const setLocks = defineWrite({
  ...HOST_UPDATE,
  name: 'setLocks',
  takesTable: true,
  input: v.strictObject({ columnId: v.string(), locks: v.strictObject(lockFields) }),
  run({ columnId: name, locks: { options, ...locks } }, { table, edit }) {
    const column = requireColumn(table, name);
    if (column.id === ID_COLUMN && locks.agentReadable === false) fail('invalid_argument', "Row ids can't be private.");
    updateField(edit, table, column, { ...locks, ...personLocksBeside(column, locks) });
    if (options) receiveOptions(edit, table, column.id, defineOptions({ id: column.id, options }));
    return undefined;
  },
});
