import { isSameData } from '../../base/same.js';
import type { Edit } from '../../store/edit.js';
import { insertColumns, setValues } from '../../store/edits.js';
import { columnById } from '../../store/lookup.js';
import { transformRows } from '../../store/patches/transform.js';
import { RowOrder } from '../../store/rows/row-order.js';
import { SlotList, SlotSet, type Slots } from '../../store/rows/slots.js';
import { fieldReader, type RowInput } from '../../store/tables/host-rows.js';
import {
  checkColumnIds,
  columnsFromRows,
  defineColumn,
  loadSheet,
  rowIdReader,
  rowIdVector,
  sampleType,
} from '../../store/tables/load.js';
import { ID_COLUMN, type Column } from '../../store/tables/table.js';
import { cellsOf } from '../../store/vectors/cells.js';
import { createColumn, definitionOf, type ColumnDef, type ColumnInput, type Sheet } from '../../store/workbook.js';
import { converterFor } from '../../values/convert.js';
import type { Scalar } from '../../values/scalar.js';
import { convertEnteredValues } from '../columns/retype.js';

/** What a host has handed over for a sheet. */
export interface HostData {
  readonly columns?: readonly ColumnInput[];
  readonly rows?: readonly RowInput[];
}

/** What a host handed over before. */
export interface EarlierData extends HostData {
  /** The columns that its rows brought, as against those that people and agents added. */
  readonly fields: ReadonlySet<string>;
}

const DEFINED_FIELDS = [
  'header',
  'description',
  'width',
  'type',
  'format',
  'formula',
  'options',
  'validate',
  'agentWritable',
  'agentReadable',
] as const;
/** Once removed rows outnumber live ones by this much, loading afresh frees their memory. */
const WASTED_SLOTS = 100_000;

function redefine(
  edit: Edit,
  sheetId: string,
  column: Column,
  given: ColumnInput,
  earlier: ColumnInput | undefined,
): void {
  const def = defineColumn(given, () => column.type);
  const isNews = (field: (typeof DEFINED_FIELDS)[number]): boolean =>
    !isSameData(given[field], earlier?.[field]) && !isSameData(def[field], column[field]);
  const changes: Partial<ColumnDef> = Object.fromEntries(
    DEFINED_FIELDS.filter(isNews).map((field) => [field, def[field]]),
  );
  if (changes.type) convertEnteredValues(edit, edit.sheet(sheetId), column, changes.type);
  if (Object.keys(changes).length > 0) edit.apply({ kind: 'updateColumn', sheetId, columnId: column.id, changes });
}

/**
 * Applies what the host changed since its last list of columns, and only that, so that passing an equal list again
 * spares the columns that people and agents have added, renamed or removed. Gives the ids that are new.
 */
function receiveColumns(
  edit: Edit,
  sheetId: string,
  columns: readonly ColumnInput[],
  earlier: readonly ColumnInput[],
  rows: readonly RowInput[],
): string[] {
  checkColumnIds(columns);
  const before = new Map(earlier.map((column) => [column.id, column]));
  const ids = columns.map(({ id }) => id);
  edit.apply({ kind: 'removeColumns', sheetId, columnIds: [...before.keys()].filter((id) => !ids.includes(id)) });
  const added: string[] = [];
  columns.forEach((given, index) => {
    const sheet = edit.sheet(sheetId);
    const column = columnById(sheet, given.id);
    if (column) return redefine(edit, sheetId, column, given, before.get(given.id));
    if (before.has(given.id)) return;
    const def = defineColumn(given, () => sampleType(rows.length, fieldReader(rows, given.id, index)));
    const at = index === 0 ? 0 : sheet.columns.findIndex(({ id }) => id === ids[index - 1]) + 1 || sheet.columns.length;
    insertColumns(edit, sheetId, at, [
      createColumn(def, def.id === ID_COLUMN ? rowIdVector(sheet.rowIds, def.type) : undefined),
    ]);
    added.push(given.id);
  });
  const [was, is] = [[...before.keys()].filter((id) => ids.includes(id)), ids.filter((id) => before.has(id))];
  if (!isSameData(was, is)) edit.apply({ kind: 'orderColumns', sheetId, columnIds: ids });
  return added;
}

/** The slot of each of the host's rows, or `undefined` if they are other data than the sheet's, or repeat an id. */
function matchRows(
  { order, rowIds }: Sheet,
  rows: readonly RowInput[],
  columns: readonly ColumnInput[],
): Slots | undefined {
  const idOf = rowIdReader(rows, columns);
  const known = (row: number): number => {
    const [id, inPlace] = [idOf(row), row < order.count ? order.slotAt(row) : -1];
    if (inPlace >= 0 && rowIds.givenId(inPlace) === id) return inPlace;
    return id === undefined ? -1 : rowIds.slotOf(id);
  };
  if (!rows.some((_, row) => known(row) >= 0 && order.has(known(row)))) return undefined;
  const taken = new SlotSet();
  const slots = new Uint32Array(rows.length);
  for (let row = 0; row < rows.length; row++) {
    const [slot, id] = [known(row), idOf(row)];
    slots[row] =
      slot >= 0 && !(id === undefined && taken.has(slot))
        ? slot
        : id === undefined
          ? rowIds.allocate(1)
          : rowIds.claim(id);
    if (taken.has(slots[row])) return undefined;
    taken.add(slots[row]);
  }
  return slots;
}

/** Enters the host's values where they differ from what the cells show. A formula whose result comes back stays. */
function receiveValues(
  edit: Edit,
  before: Sheet,
  column: Column,
  slots: Slots,
  read: (row: number) => unknown,
  isListed: boolean,
): void {
  const changed = new SlotList();
  const values: Scalar[] = [];
  const shown = columnById(before, column.id)?.values;
  const { values: present, formulas } = column;
  const isIds = column.id === ID_COLUMN;
  const convert = converterFor(column.type);
  for (let row = 0; row < slots.length; row++) {
    const slot = slots[row];
    const isOld = before.order.has(slot);
    if (isIds && isOld && shown) continue;
    const given = isIds ? before.rowIds.idOf(slot) : read(row);
    const formula = formulas.get(slot);
    if (given === undefined && isOld && (!isListed || formula)) continue;
    const value = convert(given);
    if (isSameValue(value, present.get(slot)) && (isOld || !formula)) continue;
    if (formula && isOld && isSameValue(value, shown?.get(slot))) continue;
    changed.push(slot);
    values.push(value);
  }
  setValues(edit, { sheetId: before.id, columnId: column.id, slots: changed.finish() }, cellsOf(values));
}

/** An error that went out through the API comes back without its reason. */
function isSameValue(a: Scalar, b: Scalar | undefined): boolean {
  return a === b || (typeof a === 'object' && typeof b === 'object' && a?.code === b?.code);
}

function loadAfresh(edit: Edit, sheet: Sheet, { columns, rows }: HostData, earlier: readonly ColumnInput[]): void {
  const loaded = loadSheet({ name: sheet.name, columns, rows });
  const isHosts = (id: string): boolean => [...earlier, ...loaded.columns].some((column) => column.id === id);
  const computed = sheet.columns
    .filter(({ id, formula }) => formula !== undefined && !isHosts(id))
    .map((column) => createColumn(definitionOf(column)));
  const withLocks = loaded.columns.map((column) => {
    const { agentReadable, agentWritable, validate } = columnById(sheet, column.id) ?? {};
    const wasListed = earlier.find(({ id }) => id === column.id);
    const kept = Object.entries({ agentReadable, agentWritable, validate }).filter(
      ([lock, value]) => value !== undefined && column[lock as keyof Column] === wasListed?.[lock as keyof ColumnInput],
    );
    return { ...column, ...Object.fromEntries(kept) };
  });
  edit.apply({
    kind: 'addSheet',
    sheetId: sheet.id,
    index: 0,
    sheet: { ...loaded, id: sheet.id, objects: sheet.objects, columns: [...withLocks, ...computed] },
  });
}

/** Loading afresh keeps only the host's values and computed columns, so there must be nothing else to lose. */
function isWasteful({ rowIds, order, columns }: Sheet, { fields }: EarlierData): boolean {
  const holdsOnlyValues = columns.every(
    ({ id, formula, formulas, style, styles }) =>
      (fields.has(id) || formula !== undefined) && !style && formulas.size + styles.size === 0,
  );
  return holdsOnlyValues && rowIds.size > 4 * order.count + WASTED_SLOTS;
}

/**
 * Brings a sheet in line with what its host hands over. `given` has what is new; `earlier` what the host gave
 * before, its rows only while something else keeps them alive. Rows are matched by id.
 */
export function receiveData(edit: Edit, sheet: Sheet, given: HostData, earlier: EarlierData): void {
  const listed = given.columns ?? earlier.columns;
  const rows = given.rows ?? earlier.rows;
  const isEmpty = sheet.order.count === 0 && sheet.columns.length === 0;
  const columns = listed ?? (given.rows ? columnsFromRows(given.rows) : []);
  const isOtherTable = !listed && !columns.some(({ id }) => id === ID_COLUMN || columnById(sheet, id));
  const slots =
    given.rows && !isEmpty && !isOtherTable && !isWasteful(sheet, earlier)
      ? matchRows(sheet, given.rows, columns)
      : undefined;
  const emptiesSheet = given.rows?.length === 0 && !isEmpty;
  if ((given.rows && !slots && !emptiesSheet) || isEmpty)
    return loadAfresh(edit, sheet, { columns, rows }, earlier.columns ?? []);

  const before = earlier.columns ?? (given.columns && rows ? columnsFromRows(rows) : []);
  const added = receiveColumns(edit, sheet.id, columns, before, rows ?? []);
  if (given.rows) transformRows(edit, sheet.id, RowOrder.of(slots ?? new Uint32Array(0)));
  const matched = given.rows ? slots : added.length > 0 && rows ? matchRows(sheet, rows, columns) : undefined;
  if (!matched || !rows) return;
  for (const column of edit.sheet(sheet.id).columns) {
    const index = columns.findIndex(({ id }) => id === column.id);
    if (column.formula !== undefined || (!given.rows && !added.includes(column.id))) continue;
    const isHosts = index >= 0 || (!listed && earlier.fields.has(column.id));
    receiveValues(edit, sheet, column, matched, fieldReader(rows, column.id, index), isHosts);
  }
}
