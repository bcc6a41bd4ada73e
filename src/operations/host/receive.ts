import type { Edit } from '../../store/edit.js';
import { setValues } from '../../store/edits.js';
import { columnById } from '../../store/lookup.js';
import { RowOrder } from '../../store/rows/row-order.js';
import { SlotList, SlotSet, type Slots } from '../../store/rows/slots.js';
import { updateField } from '../../store/tables/fields.js';
import { fieldReader, type RowInput } from '../../store/tables/host-rows.js';
import { columnsFromRows, rowIdReader } from '../../store/tables/load.js';
import { transformRecords } from '../../store/tables/records.js';
import { ID_COLUMN, type Column, type Table } from '../../store/tables/table.js';
import { cellsOf } from '../../store/vectors/cells.js';
import type { ColumnInput } from '../../store/workbook.js';
import { converterFor } from '../../values/convert.js';
import type { Scalar } from '../../values/scalar.js';
import { sampleZone } from '../../values/zones.js';
import { entryType, formatDates } from '../rows/write-records.js';
import { fillsSheet, loadAfresh } from './load-afresh.js';
import { receiveColumns } from './receive-columns.js';

/** What a host has handed over for a table. */
export interface HostData {
  readonly columns?: readonly ColumnInput[];
  readonly rows?: readonly RowInput[];
}

/** What a host handed over before. */
export interface EarlierData extends HostData {
  /** The columns that its rows brought, as against those that people and agents added. */
  readonly fields: ReadonlySet<string>;
}

/** Once removed rows outnumber live ones by this much, loading afresh frees their memory. */
const WASTED_SLOTS = 100_000;

/** The slot of each of the host's rows, or `undefined` if they are other data than the table's, or repeat an id. */
function matchRows(
  { order, rowIds, sheet }: Table,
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
    if (taken.has(slots[row]) || (!order.has(slots[row]) && sheet.order.has(slots[row]))) return undefined;
    taken.add(slots[row]);
  }
  return slots;
}

/** Gives a column of times the zone that the host's values have, or none if they have none. It keeps one that it has. */
function receiveZone(
  edit: Edit,
  table: Table,
  column: Column,
  count: number,
  read: (row: number) => unknown,
): string | undefined {
  const zone = column.type === 'datetime' ? sampleZone(count, read) : null;
  if (zone === null || (zone === undefined) === (column.zone === undefined)) return column.zone;
  updateField(edit, edit.table(table), column, { zone });
  return zone;
}

/** Enters the host's values where they differ from what the cells show. A formula whose result comes back stays. */
function receiveValues(
  edit: Edit,
  before: Table,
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
  const convert = converterFor(
    entryType(before, column),
    isIds ? undefined : receiveZone(edit, before, column, slots.length, read),
    isIds ? undefined : column.labels,
  );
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
  const written = changed.finish();
  setValues(edit, { sheetId: before.sheet.id, columnKey: column.key, slots: written }, cellsOf(values));
  formatDates(edit, before, column.id, written);
}

/** An error that went out through the API comes back without its reason. */
function isSameValue(a: Scalar, b: Scalar | undefined): boolean {
  return a === b || (typeof a === 'object' && typeof b === 'object' && a?.code === b?.code);
}

/** Loading afresh keeps only the host's values and computed columns, so there must be nothing else to lose. */
function isWasteful(table: Table, { fields }: EarlierData): boolean {
  const { rowIds, order, columns } = table;
  const holdsOnlyValues = columns.every(
    ({ id, formula, formulas, style, styles }) =>
      (fields.has(id) || formula !== undefined) && !style && formulas.size + styles.size === 0,
  );
  return holdsOnlyValues && rowIds.size > 4 * order.count + WASTED_SLOTS && fillsSheet(table);
}

/**
 * Brings a table in line with what its host hands over. `given` has what is new; `earlier` what the host gave
 * before, its rows only while something else keeps them alive. Rows are matched by id.
 */
export function receiveData(edit: Edit, table: Table, given: HostData, earlier: EarlierData): void {
  const listed = given.columns ?? earlier.columns;
  const rows = given.rows ?? earlier.rows;
  const isEmpty = table.order.count === 0 && table.columns.length === 0;
  const columns = listed ?? (given.rows ? columnsFromRows(given.rows) : []);
  const isOtherTable = !listed && !columns.some(({ id }) => id === ID_COLUMN || columnById(table, id));
  const slots =
    given.rows && !isEmpty && !isOtherTable && !isWasteful(table, earlier)
      ? matchRows(table, given.rows, columns)
      : undefined;
  const emptiesTable = given.rows?.length === 0 && !isEmpty;
  if ((given.rows && !slots && !emptiesTable) || isEmpty)
    return loadAfresh(edit, table, { columns, rows }, earlier.columns ?? []);

  const before = earlier.columns ?? (given.columns && rows ? columnsFromRows(rows) : []);
  const added = receiveColumns(edit, table, columns, before, rows ?? []);
  if (given.rows) transformRecords(edit, table, RowOrder.of(slots ?? new Uint32Array(0)));
  const matched = given.rows ? slots : added.length > 0 && rows ? matchRows(table, rows, columns) : undefined;
  if (!matched || !rows) return;
  for (const column of edit.table(table).columns) {
    const index = columns.findIndex(({ id }) => id === column.id);
    if (column.formula !== undefined || (!given.rows && !added.includes(column.id))) continue;
    const isHosts = index >= 0 || (!listed && earlier.fields.has(column.id));
    receiveValues(edit, table, column, matched, fieldReader(rows, column.id, index), isHosts);
  }
}
