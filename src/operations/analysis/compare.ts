import { fail } from '../../base/failure.js';
import type { Sliced } from '../../base/slices.js';
import { sumOfAll } from '../../query/group/aggregate.js';
import { findColumn, readableColumns, requireColumn, requireTable } from '../../store/lookup.js';
import { filterSlots, filteringSlots, indexesWhere, pickSlots, slotRange, type Slots } from '../../store/rows/slots.js';
import { ID_COLUMN, type Column, type Table } from '../../store/tables/table.js';
import { cellAt, pickCells, type Cells } from '../../store/vectors/cells.js';
import { toValue } from '../../values/convert.js';
import { isDateType, isError, type Scalar, type Value } from '../../values/scalar.js';
import { roundTo15Digits } from '../../values/text.js';
import { readForCopy } from '../cells/private-cells.js';
import { namedOrReadable } from '../columns/named-columns.js';
import type { Context } from '../define.js';
import { withoutEmpty } from '../ranges/dense-cells.js';
import { groupByKey, keyColumns, type KeyColumn } from './table-keys.js';

interface CompareInput {
  readonly with: string;
  readonly on: string[];
  readonly withOn?: string[];
  readonly columns?: string[];
  readonly limit: number;
  readonly offset: number;
}

/** What takes a column's total from one table to the other. The middle three have their signs, and add up to the difference. */
type Bridge = Record<'before' | 'added' | 'removed' | 'changed' | 'after', number>;

interface Rows<Row> {
  readonly count: number;
  readonly rows: Row[];
}

export interface Comparison {
  readonly added: Rows<{ key: Value[]; row: number }>;
  readonly removed: Rows<{ key: Value[]; row: number }>;
  /** `cells` has each value that differs, before and after. */
  readonly changed: Rows<{ key: Value[]; row: number; withRow: number; cells: Record<string, [Value, Value]> }>;
  readonly unchanged: number;
  readonly bridge?: Record<string, Bridge>;
  /** How many rows repeat the key of an earlier row of their table. */
  readonly repeatedKeys?: number;
  readonly addedColumns?: string[];
  readonly removedColumns?: string[];
}

/** A column of both tables, with a cell for each record. */
interface Shared {
  readonly before: KeyColumn;
  readonly after: KeyColumn;
}

/** Rows are counted from each table's first record. */
interface Pairing {
  readonly removed: Slots;
  readonly added: Slots;
  /** The earlier table's rows that have a partner. */
  readonly paired: Slots;
  /** By row of the earlier table. */
  readonly partners: Slots;
  readonly repeatedKeys: number;
}

const NONE = 0xffff_ffff;

/** Pairs the nth row that has a key with the other table's nth. */
function* pairRows(before: readonly KeyColumn[], after: readonly KeyColumn[]): Sliced<Pairing> {
  const { ids, firsts } = yield* groupByKey(before, after);
  const height = before[0].cells.length;
  const waiting = new Uint32Array(firsts.length).fill(NONE);
  const next = new Uint32Array(ids.length - height);
  let repeatedKeys = 0;
  for (let row = next.length - 1; row >= 0; row--) {
    next[row] = waiting[ids[height + row]];
    waiting[ids[height + row]] = row;
    if (next[row] !== NONE) repeatedKeys++;
  }
  const isTaken = new Uint8Array(next.length);
  const partners = ids.subarray(0, height).map((id, row) => {
    if (firsts[id] !== row) repeatedKeys++;
    const partner = waiting[id];
    if (partner !== NONE) [waiting[id], isTaken[partner]] = [next[partner], 1];
    return partner;
  });
  return {
    removed: indexesWhere(partners, (partner) => partner === NONE),
    added: filterSlots(slotRange(0, next.length), (row) => isTaken[row] === 0),
    paired: indexesWhere(partners, (partner) => partner !== NONE),
    partners,
    repeatedKeys,
  };
}

function isSame(a: Scalar, b: Scalar): boolean {
  if ((a ?? '') === (b ?? '')) return true;
  if (typeof a === 'number' && typeof b === 'number') return roundTo15Digits(a) === roundTo15Digits(b);
  return isError(a) && isError(b) && a.code === b.code;
}

function bridgeOf({ before, after }: Shared, { added, removed, partners }: Pairing, changed: Slots): Bridge {
  const total = ({ numbers }: Cells): number => (numbers && sumOfAll(numbers)) || 0;
  const of = ({ cells }: KeyColumn, rows: Slots): number => total(pickCells(cells, rows));
  const [was, is] = [of(before, changed), of(after, pickSlots(partners, changed))];
  // A difference has no more good digits than the sums that it is taken from.
  const scale = Math.max(Math.abs(was), Math.abs(is), 1);
  return {
    before: roundTo15Digits(total(before.cells)),
    added: roundTo15Digits(of(after, added)),
    removed: roundTo15Digits(0 - of(before, removed)),
    changed: Number((is - was).toFixed(Math.max(0, 14 - Math.floor(Math.log10(scale))))),
    after: roundTo15Digits(total(after.cells)),
  };
}

const holdsAmounts = ({ column, cells }: KeyColumn): boolean =>
  !isDateType(column.type) && cells.numbers !== null && cells.numbers.some((number) => !Number.isNaN(number));

const valueAt = ({ column, cells }: KeyColumn, row: number): Value =>
  toValue(cellAt(cells, row), column.type, column.zone);

export function* runCompare(input: CompareInput, { workbook, table }: Context): Sliced<Comparison> {
  const { on, withOn = on, limit, offset } = input;
  if (on.length !== withOn.length)
    fail('invalid_argument', 'on and withOn have to list as many columns as each other.');
  const later = requireTable(workbook, table.sheet, input.with);
  if (later.sheet.remote) fail('invalid_argument', "A sheet in a database can't be compared. Export it first.");
  const keys = { before: yield* keyColumns(table, on), after: yield* keyColumns(later, withOn) };
  const pairing = yield* pairRows(keys.before, keys.after);
  const { partners, paired, repeatedKeys } = pairing;

  const isData = (column: Column): boolean =>
    column.id !== ID_COLUMN && ![...keys.before, ...keys.after].some((key) => key.column === column);
  const twinIn = (other: Table, { header }: Column): Column | undefined => findColumn(readableColumns(other), header);
  const read = ({ order }: Table, column: Column): KeyColumn => ({ column, cells: readForCopy(column, order.slots) });
  const shared = namedOrReadable(table, input.columns).flatMap((column): Shared[] => {
    const twin = twinIn(later, column) ?? (input.columns?.length ? requireColumn(later, column.id) : undefined);
    return twin && isData(column) ? [{ before: read(table, column), after: read(later, twin) }] : [];
  });
  const differs = ({ before, after }: Shared, row: number): boolean =>
    !isSame(cellAt(before.cells, row), cellAt(after.cells, partners[row]));
  const changed = yield* filteringSlots(paired, (row) => shared.some((column) => differs(column, row)));

  const listed = <Row>(rows: Slots, tell: (row: number) => Row): Rows<Row> => ({
    count: rows.length,
    rows: Array.from(rows.subarray(offset, offset + limit), tell),
  });
  const rowNumber = ({ sheet, order }: Table, row: number): number => sheet.order.rowOf(order.slotAt(row)) + 1;
  const named = (of: Table, key: KeyColumn[], row: number): { key: Value[]; row: number } => ({
    key: key.map((column) => valueAt(column, row)),
    row: rowNumber(of, row),
  });
  const onlyIn = (one: Table, other: Table): string[] =>
    readableColumns(one).flatMap((column) => (isData(column) && !twinIn(other, column) ? column.header : []));
  return {
    added: listed(pairing.added, (row) => named(later, keys.after, row)),
    removed: listed(pairing.removed, (row) => named(table, keys.before, row)),
    changed: listed(changed, (row) => ({
      ...named(table, keys.before, row),
      withRow: rowNumber(later, partners[row]),
      cells: Object.fromEntries(
        shared
          .filter((column) => differs(column, row))
          .map(({ before, after }) => [before.column.header, [valueAt(before, row), valueAt(after, partners[row])]]),
      ),
    })),
    unchanged: paired.length - changed.length,
    ...withoutEmpty({
      bridge: Object.fromEntries(
        shared
          .filter(({ before, after }) => holdsAmounts(before) || holdsAmounts(after))
          .map((column) => [column.before.column.header, bridgeOf(column, pairing, changed)]),
      ),
      repeatedKeys,
      addedColumns: onlyIn(later, table),
      removedColumns: onlyIn(table, later),
    }),
  };
}
