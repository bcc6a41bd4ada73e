import { fail } from '../../base/failure.js';
import { groupCells, intersect, type Grouping } from '../../query/group/grouping.js';
import { findColumn, requireColumn, requireSheet } from '../../store/lookup.js';
import { filterSlots, indexesWhere, pickSlots, slotRange } from '../../store/rows/slots.js';
import { ID_COLUMN, type Column } from '../../store/tables/table.js';
import { CellsBuilder, cellAt, pickCells, type Cells } from '../../store/vectors/cells.js';
import { BLANK_CODE } from '../../store/vectors/dictionary.js';
import type { Sheet } from '../../store/workbook.js';
import { quote, unusedName } from '../../values/names.js';
import { isError } from '../../values/scalar.js';
import { readForCopy } from '../cells/private-cells.js';
import { inheritedLock } from '../clean-up/column-checks.js';
import type { JoinInput } from '../clean-up/input-schemas.js';
import { leftoversOf, type Leftovers } from '../clean-up/leftovers.js';
import { matchKey } from '../clean-up/map-values.js';
import { namedOrReadable } from '../columns/named-columns.js';
import { insertFilledColumns, type FilledColumn } from '../columns/new-columns.js';
import type { WriteContext } from '../define.js';

export interface JoinReport {
  readonly columnIds: string[];
  readonly matched: number;
  /** Rows of this sheet that found no partner; examples are of the first key column. */
  readonly unmatched?: Leftovers;
  /** Keys that several rows of the other sheet have, of which the first was used. */
  readonly repeated?: Leftovers;
}

interface KeyColumn {
  readonly column: Column;
  readonly cells: Cells;
}

function keyColumns(sheet: Sheet, names: readonly string[]): KeyColumn[] {
  return names
    .map((name) => requireColumn(sheet, name))
    .map((column) => ({ column, cells: readForCopy(column, sheet.order.slots) }));
}

/** One key column of both sheets, end to end, in the form in which keys are compared. What can't match is blank. */
function comparable(sides: readonly KeyColumn[]): Cells {
  const both = new CellsBuilder(sides[0].cells.length + sides[1].cells.length);
  const codes = (both.codes = new Uint32Array(both.length));
  let offset = 0;
  for (const { column, cells } of sides) {
    const { ids, firsts } = groupCells(cells, null);
    const keyCodes = firsts.map((first) => {
      const value = cellAt(cells, first);
      return both.dictionary.codeOf(isError(value) ? null : matchKey(value, column.type) || null);
    });
    codes.set(pickSlots(keyCodes, ids), offset);
    offset += cells.length;
  }
  return both;
}

/** Groups the other sheet's rows, followed by this one's, by key. */
function groupByKey(
  theirs: readonly KeyColumn[],
  ours: readonly KeyColumn[],
): Grouping & { hasKey(item: number): boolean } {
  const keys = theirs.map((key, i) => comparable([key, ours[i]]));
  const grouping = keys.map((cells) => groupCells(cells, null)).reduce(intersect);
  return { ...grouping, hasKey: (item) => keys.every((cells) => cellAt(cells, item) !== null) };
}

function columnsToCopy(
  source: Sheet,
  names: readonly string[] | undefined,
  keys: readonly KeyColumn[],
): readonly Column[] {
  const columns = namedOrReadable(source, names).filter(
    (column) => names || (column.id !== ID_COLUMN && !keys.some((key) => key.column === column)),
  );
  return columns.length > 0
    ? columns
    : fail('invalid_argument', `Sheet ${quote(source.name)} has no columns besides its keys.`);
}

export function runJoinSheets({ from, on, fromOn = on, columns }: JoinInput, context: WriteContext): JoinReport {
  const { sheet, workbook } = context;
  const source = requireSheet(workbook, from);
  if (on.length !== fromOn.length)
    fail('invalid_argument', 'on and fromOn have to list as many columns as each other.');
  const [theirs, ours] = [keyColumns(source, fromOn), keyColumns(sheet, on)];
  const { ids, firsts, hasKey } = groupByKey(theirs, ours);
  const height = source.order.count;
  const partners = pickSlots(firsts, ids.subarray(height));
  const isMatched = (partner: number): boolean => partner < height && hasKey(partner);
  const unmatched = indexesWhere(partners, (partner) => !isMatched(partner));
  const laterRows = filterSlots(slotRange(0, height), (row) => firsts[ids[row]] !== row && hasKey(row));
  const repeated = Uint32Array.from(new Set(pickSlots(firsts, pickSlots(ids, laterRows))));

  const taken: Pick<Column, 'id' | 'header'>[] = [...sheet.columns];
  const keySources = [
    ...theirs.map(({ column }) => [source, column] as const),
    ...ours.map(({ column }) => [sheet, column] as const),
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
    const { type, format, description } = column;
    return { header, type, format, description, ...inheritedLock(workbook, [[source, column], ...keySources]), cells };
  });
  return {
    columnIds: insertFilledColumns(context, sheet.columns.length, added),
    matched: partners.length - unmatched.length,
    ...(unmatched.length > 0 && { unmatched: leftoversOf(ours[0].cells, unmatched, ours[0].column.type) }),
    ...(repeated.length > 0 && { repeated: leftoversOf(theirs[0].cells, repeated, theirs[0].column.type) }),
  };
}
