import { fail } from '../../base/failure.js';
import type { Sliced } from '../../base/slices.js';
import { usualFormat } from '../../store/cell-style.js';
import { describeTable, findColumn, requireTable } from '../../store/lookup.js';
import { filterSlots, findingIndexes, pickSlots, slotRange } from '../../store/rows/slots.js';
import { ID_COLUMN, type Column, type Table } from '../../store/tables/table.js';
import { pickCells } from '../../store/vectors/cells.js';
import { BLANK_CODE } from '../../store/vectors/dictionary.js';
import { unusedName } from '../../values/names.js';
import { readForCopy } from '../cells/private-cells.js';
import { inheritedLock } from '../clean-up/column-checks.js';
import type { JoinInput } from '../clean-up/input-schemas.js';
import { leftoversOf, type Leftovers } from '../clean-up/leftovers.js';
import { namedOrReadable } from '../columns/named-columns.js';
import { insertFilledColumns, type FilledColumn } from '../columns/new-columns.js';
import type { WriteContext } from '../define.js';
import { groupByKey, keyColumns, type KeyColumn } from './table-keys.js';

export interface JoinReport {
  readonly columnIds: string[];
  readonly matched: number;
  /** Rows of this table that found no partner; examples are of the first key column. */
  readonly unmatched?: Leftovers;
  /** Keys that several rows of the other table have, of which the first was used. */
  readonly repeated?: Leftovers;
}

function columnsToCopy(
  source: Table,
  names: readonly string[] | undefined,
  keys: readonly KeyColumn[],
): readonly Column[] {
  const columns = namedOrReadable(source, names).filter(
    (column) => names || (column.id !== ID_COLUMN && !keys.some((key) => key.column === column)),
  );
  return columns.length > 0
    ? columns
    : fail('invalid_argument', `${describeTable(source)} has no columns besides its keys.`);
}

export function* runJoinSheets(
  { from, on, fromOn = on, columns }: JoinInput,
  context: WriteContext,
): Sliced<JoinReport> {
  const { table, workbook } = context;
  const source = requireTable(workbook, table.sheet, from);
  if (on.length !== fromOn.length)
    fail('invalid_argument', 'on and fromOn have to list as many columns as each other.');
  const [theirs, ours] = [yield* keyColumns(source, fromOn), yield* keyColumns(table, on)];
  const { ids, firsts, hasKey } = yield* groupByKey(theirs, ours);
  const height = source.order.count;
  const partners = pickSlots(firsts, ids.subarray(height));
  const isMatched = (partner: number): boolean => partner < height && hasKey(partner);
  const unmatched = yield* findingIndexes(partners, (partner) => !isMatched(partner));
  const laterRows = filterSlots(slotRange(0, height), (row) => firsts[ids[row]] !== row && hasKey(row));
  const repeated = Uint32Array.from(new Set(pickSlots(firsts, pickSlots(ids, laterRows))));

  const taken: Pick<Column, 'id' | 'header'>[] = [...table.columns];
  const keySources = [
    ...theirs.map(({ column }) => [source, column] as const),
    ...ours.map(({ column }) => [table, column] as const),
  ];
  const added = columnsToCopy(source, columns, theirs).map((column): FilledColumn => {
    const isTaken = (name: string): boolean => name === ID_COLUMN || findColumn(taken, name) !== undefined;
    const header = isTaken(column.header) ? unusedName(`${source.name} ${column.header}`, isTaken, ' ') : column.header;
    taken.push({ id: header, header });
    const cells = pickCells(readForCopy(column, source.order.slots), partners);
    for (const row of unmatched) {
      if (cells.numbers) cells.numbers[row] = NaN;
      if (cells.codes) cells.codes[row] = BLANK_CODE;
    }
    const { type, description } = column;
    const format = usualFormat(source, column);
    return { header, type, format, description, ...inheritedLock(workbook, [[source, column], ...keySources]), cells };
  });
  return {
    columnIds: yield* insertFilledColumns(context, table.columns.length, added),
    matched: partners.length - unmatched.length,
    ...(unmatched.length > 0 && { unmatched: leftoversOf(ours[0].cells, unmatched, ours[0].column.type) }),
    ...(repeated.length > 0 && { repeated: leftoversOf(theirs[0].cells, repeated, theirs[0].column.type) }),
  };
}
