import { isSameList } from '../../base/same.js';
import type { Hidden } from '../../formula/privacy.js';
import { hiddenCells, isHiddenColumn, isPrivatePivot } from '../../operations/analysis/pivot-privacy.js';
import type { Source } from '../../operations/define.js';
import { rowCountOf } from '../../query/remote-table.js';
import type { Secrets } from '../../store/edit.js';
import { RowIds } from '../../store/rows/row-ids.js';
import { SlotSet, filterSlots, type Slot } from '../../store/rows/slots.js';
import { createTableSheet } from '../../store/tables/load.js';
import { tablesOrUsedCells } from '../../store/tables/range-table.js';
import { columnOf, tablesOf, type Column, type Table } from '../../store/tables/table.js';
import { repeatCell } from '../../store/vectors/cells.js';
import type { Sparse } from '../../store/vectors/sparse.js';
import { Vector } from '../../store/vectors/vector.js';
import { createSheetColumn, type Field, type Sheet, type SheetColumn, type Workbook } from '../../store/workbook.js';
import { ERRORS, type Scalar } from '../../values/scalar.js';
import { ruleCodeFor } from './load-rule-code.js';
import { objectionTo, type Policy } from './policy.js';

const keyOf = (table: Table, column: Column): string => `${table.id}/${column.key}`;

const latestRedactions = new WeakMap<Workbook, { key: string; redacted: Workbook }>();

/** Keeps a column's name and type, and nothing else of it. */
function standIn({ id, header, type, agentReadable, agentWritable }: Field): Field {
  return { id, header, type, agentReadable, agentWritable, isForbidden: true };
}

/** A pivot's headers, its height and its definition tell of its source too, so only its name is left. */
function emptied({ id, name }: Sheet): Sheet {
  const field = standIn({ id: 'pivot', header: 'pivot', type: 'any', agentReadable: false });
  return { ...createTableSheet(name, [{ field }], { rowIds: new RowIds(0), recordCount: 0 }), id };
}

/** A column of which only the cells that `isShown` are left. Nothing is copied, since its records may be millions. */
function onlyShown(
  sheet: Sheet,
  column: SheetColumn,
  isShown: (slot: Slot) => boolean,
  isLoose: (slot: Slot) => boolean,
): SheetColumn {
  const masked = (cells: Vector, otherwise: Scalar): Vector =>
    Vector.lazy(sheet.rowIds.size, (slot) => (isShown(slot) ? cells.get(slot) : otherwise));
  const kept = <T extends object>(items: Sparse<T>): Sparse<T> =>
    items.with(
      filterSlots(items.slots(), (slot) => !isShown(slot) && !isLoose(slot)),
      [],
    );
  const values = masked(column.values, ERRORS.denied);
  // Readers ask the dictionary whether there are errors before they look at a cell.
  values.dictionary.codeOf(ERRORS.denied);
  return {
    ...createSheetColumn(column.key, masked(column.input, null)),
    values,
    formulas: kept(column.formulas),
    styles: kept(column.styles),
  };
}

function redactColumn(
  sheet: Sheet,
  column: SheetColumn,
  hidden: Hidden,
  privateKeys: ReadonlySet<string>,
): SheetColumn {
  const cells = hidden.get(sheet.id)?.get(column.key);
  const forbidden = tablesOf(sheet).filter((table) => {
    const own = table.id in column.fields ? columnOf(column, column.fields[table.id]) : undefined;
    return (
      own &&
      (cells === 'all' ||
        privateKeys.has(keyOf(table, own)) ||
        (own.formula !== undefined && isHiddenColumn(hidden, table, own)))
    );
  });
  if (forbidden.length === 0 && cells !== 'all') {
    return cells ? { ...column, values: column.values.with(cells, repeatCell(ERRORS.denied, cells.length)) } : column;
  }
  const isHidden = cells === 'all' ? undefined : SlotSet.of(...(cells ? [cells] : []));
  // Removed rows may have been records, and a header that was typed in is the column's name.
  const isName = (slot: Slot): boolean =>
    forbidden.some(({ def }) => def.hasHeader && def.above === slot) && column.input.get(slot) !== null;
  const isShown = (slot: Slot): boolean => isName(slot) || (isHidden?.has(slot) === false && sheet.order.has(slot));
  // A formula under the table hides only its result. Shifts must know that it is there.
  const isLoose = (slot: Slot): boolean =>
    isHidden !== undefined &&
    sheet.order.has(slot) &&
    !tablesOf(sheet).some(({ id, order }) => id in column.fields && order.has(slot));
  const standIns = Object.fromEntries(forbidden.map(({ id }) => [id, standIn(column.fields[id])]));
  return { ...onlyShown(sheet, column, isShown, isLoose), fields: { ...column.fields, ...standIns } };
}

function secretsOf(privateKeys: ReadonlySet<string>): Secrets {
  return {
    isPrivate: (table, column) => privateKeys.has(keyOf(table, column)),
    // A sheet of which no table can be read is refused as a whole, with its loose cells.
    isClosed: ({ id, columns }, index) => privateKeys.has(id) || privateKeys.has(`${id}/${columns[index].key}`),
  };
}

function redact(workbook: Workbook, privateKeys: ReadonlySet<string>): Workbook {
  const { isPrivate, isClosed } = secretsOf(privateKeys);
  const hidden = hiddenCells(workbook, isPrivate, isClosed);
  const objectsOn = ruleCodeFor(workbook)?.publicObjects(workbook, hidden);
  const sheets = workbook.sheets.map((sheet) => {
    if (isPrivatePivot(workbook, sheet, hidden)) return emptied(sheet);
    const columns = sheet.columns.map((column) => redactColumn(sheet, column, hidden, privateKeys));
    const isHidden = (key: string): boolean => hidden.get(sheet.id)?.has(key) === true;
    const filteredOut = sheet.filteredOut?.columnKeys?.some(isHidden) === false ? sheet.filteredOut : undefined;
    const objects = objectsOn?.(sheet) ?? sheet.objects;
    if (isSameList(columns, sheet.columns) && filteredOut === sheet.filteredOut && objects === sheet.objects)
      return sheet;
    return {
      ...sheet,
      columns,
      objects,
      spills: sheet.spills.filter(({ columnKey }) => !isHidden(columnKey)),
      filteredOut,
    };
  });
  return { ...workbook, sheets };
}

/** Why `authorize` refuses a source the reading of these columns, if it does. */
export function objectionToReading(
  table: Table,
  columns: readonly Column[],
  source: Source,
  policy: Policy,
): string | undefined {
  const columnIds = columns.map(({ id }) => id);
  return objectionTo(
    { type: 'grid.read', source, sheet: table.sheet.name, columnIds, rowCount: rowCountOf(table), rowIds: [] },
    policy,
  );
}

function unreadableColumns(table: Table, source: Source, policy: Policy): Column[] {
  const isLocked = (column: Column): boolean => source.kind === 'agent' && column.agentReadable === false;
  const open = table.columns.filter((column) => !isLocked(column));
  if (!policy.authorize || objectionToReading(table, open, source, policy) === undefined)
    return table.columns.filter(isLocked);
  const refused = table.columns.filter(
    (column) => isLocked(column) || objectionToReading(table, [column], source, policy),
  );
  // If no single column is to blame, it is the combination or the sheet that was refused.
  return refused.length + open.length > table.columns.length ? refused : [...table.columns];
}

/** The columns that a source may not read, by names that stay the same when the page is loaded again. */
export function unreadableNames(source: Source, { sheets }: Workbook, policy: Policy): string[] {
  return sheets
    .flatMap((sheet) => (policy.authorize ? tablesOrUsedCells(sheet) : tablesOf(sheet)))
    .flatMap((table) =>
      unreadableColumns(table, source, policy).map(({ id }) => JSON.stringify([table.sheet.name, table.def.name, id])),
    );
}

/** The keys of a sheet's unreadable columns, with the sheet's own id if `authorize` refuses it whatever the columns. */
function unreadableKeys(sheet: Sheet, source: Source, policy: Policy): string[] {
  const tables = policy.authorize ? tablesOrUsedCells(sheet) : tablesOf(sheet);
  const keys = tables.flatMap((table) =>
    unreadableColumns(table, source, policy).map((column) => keyOf(table, column)),
  );
  const isClosed =
    keys.length > 0 &&
    keys.length === tables.flatMap(({ columns }) => columns).length &&
    objectionToReading(tables[0], [], source, policy);
  return isClosed ? [...keys, sheet.id] : keys;
}

/** All that an agent may not read, if `authorize` refuses it more than the columns' locks do. */
export function refusedBy(policy: Policy, agent: Source, { sheets }: Workbook): Secrets | undefined {
  const [all, locked] = [policy, { ...policy, authorize: undefined }].map((rules) =>
    sheets.flatMap((sheet) => unreadableKeys(sheet, agent, rules)),
  );
  return all.length > locked.length ? secretsOf(new Set(all)) : undefined;
}

/**
 * The workbook as a source may read it: unreadable columns, and all that is computed from them, hold `#DENIED!`.
 * Operations get only this, which is why none can leak. It is the workbook itself when nothing is hidden.
 */
export function visibleTo(source: Source, workbook: Workbook, policy: Policy): Workbook {
  if (source.kind !== 'agent' && !policy.authorize) return workbook;
  const keys = workbook.sheets.flatMap((sheet) => unreadableKeys(sheet, source, policy));
  if (keys.length === 0) return workbook;
  const key = JSON.stringify(keys);
  let latest = latestRedactions.get(workbook);
  if (latest?.key !== key)
    latestRedactions.set(workbook, (latest = { key, redacted: redact(workbook, new Set(keys)) }));
  return latest.redacted;
}
