import { fail } from '../../base/failure.js';
import { isSameData } from '../../base/same.js';
import { runToEnd } from '../../base/slices.js';
import type { Edit } from '../../store/edit.js';
import { columnById, requireColumn } from '../../store/lookup.js';
import { insertFields, orderFields, removeFields, updateField } from '../../store/tables/fields.js';
import { fieldReader, type RowInput } from '../../store/tables/host-rows.js';
import { checkColumnIds, defineColumn, type defineOptions, rowIdVector, sampleType } from '../../store/tables/load.js';
import { ID_COLUMN, type Column, type Table } from '../../store/tables/table.js';
import type { ColumnInput, Field } from '../../store/workbook.js';
import { personLocksBeside } from '../columns/person-locks.js';
import { convertEnteredValues } from '../columns/retype.js';
import { relabel } from './relabel.js';

const DEFINED_FIELDS = [
  'header',
  'description',
  'width',
  'type',
  'format',
  'formula',
  'group',
  'cell',
  'validate',
  'editable',
  'strict',
  'agentWritable',
  'agentReadable',
] as const;

/** Gives a column other options. Its cells keep their values, under the new labels. */
export function receiveOptions(edit: Edit, given: Table, id: string, def: ReturnType<typeof defineOptions>): void {
  const table = edit.table(given);
  const column = requireColumn(table, id);
  const { options, searchOptions } = def;
  if (def.labels && table.sheet.remote) fail('unsupported', 'A table in a database takes only texts as options.');
  // A new function, as each render makes, still searches the same options.
  const isSame = searchOptions ? column.searchOptions !== undefined : isSameData(def.labels, column.labels);
  const labels = isSame ? column.labels : def.labels;
  if (!isSame) relabel(edit, table, column, labels);
  labels?.remember(isSame ? def.labels : column.labels);
  updateField(edit, table, column, {
    ...(!isSameData(options, column.options) && { options }),
    ...(labels !== column.labels && { labels }),
    ...(labels && column.type !== 'select' && { type: 'select' }),
    ...(searchOptions !== column.searchOptions && { searchOptions }),
  });
}

function redefine(
  edit: Edit,
  table: Table,
  column: Column,
  given: ColumnInput,
  earlier: ColumnInput | undefined,
): void {
  const def = { ...defineColumn(given, () => column.type), width: given.width };
  const isNews = (field: (typeof DEFINED_FIELDS)[number]): boolean =>
    field === 'cell'
      ? given.cell !== earlier?.cell && given.cell !== column.cell
      : !isSameData(given[field], earlier?.[field]) && !isSameData(def[field], column[field]);
  const changes: Partial<Field> = Object.fromEntries(DEFINED_FIELDS.filter(isNews).map((field) => [field, def[field]]));
  if (changes.type) runToEnd(convertEnteredValues(edit, table, column, changes.type));
  const isRedeclared = given.type !== earlier?.type && given.type !== column.declaredType;
  const isTakenOver = column.personLocks?.some((lock) => lock in changes || given[lock] === false);
  updateField(edit, table, column, {
    ...changes,
    ...(isRedeclared && { declaredType: given.type }),
    ...(isTakenOver && personLocksBeside(column, given)),
  });
  if ('labels' in given || !isSameData(given.options, earlier?.options)) receiveOptions(edit, table, column.id, def);
}

/**
 * Applies what the host changed since its last list of columns, and only that, so that passing an equal list again
 * spares the columns that people and agents have added, renamed or removed. Gives the ids that are new.
 */
export function receiveColumns(
  edit: Edit,
  target: Table,
  columns: readonly ColumnInput[],
  earlier: readonly ColumnInput[],
  rows: readonly RowInput[],
): string[] {
  checkColumnIds(columns);
  const before = new Map(earlier.map((column) => [column.id, column]));
  const ids = columns.map(({ id }) => id);
  const present = (among: readonly string[]): Column[] =>
    among.flatMap((id) => columnById(edit.table(target), id) ?? []);
  const dropped = [...before.keys()].filter((id) => !ids.includes(id));
  // A table is where its columns are, so one stays until the new ones have come.
  const last =
    present(dropped).length === target.columns.length
      ? present(dropped)
          .slice(0, 1)
          .map(({ id }) => id)
      : [];
  removeFields(edit, target, present(dropped.filter((id) => !last.includes(id))));
  const added: string[] = [];
  columns.forEach((given, index) => {
    const table = edit.table(target);
    const column = columnById(table, given.id);
    if (column) return redefine(edit, table, column, given, before.get(given.id));
    if (before.has(given.id)) return;
    const field = defineColumn(given, () => sampleType(rows.length, fieldReader(rows, given.id, index)));
    const at = index === 0 ? 0 : table.columns.findIndex(({ id }) => id === ids[index - 1]) + 1 || table.columns.length;
    const cells = field.id === ID_COLUMN ? rowIdVector(table, field.type) : undefined;
    insertFields(edit, table, at, [{ field, width: given.width, cells }]);
    added.push(given.id);
  });
  removeFields(edit, target, present(last));
  const [was, is] = [[...before.keys()].filter((id) => ids.includes(id)), ids.filter((id) => before.has(id))];
  if (!isSameData(was, is)) orderFields(edit, target, present(ids));
  return added;
}
