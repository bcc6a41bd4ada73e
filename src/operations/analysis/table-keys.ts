// Matches the rows of two tables by their keys.

import { groupCells, intersect, type Grouping } from '../../query/group/grouping.js';
import { requireColumn } from '../../store/lookup.js';
import { pickSlots } from '../../store/rows/slots.js';
import type { Column, Table } from '../../store/tables/table.js';
import { CellsBuilder, cellAt, type Cells } from '../../store/vectors/cells.js';
import { isError } from '../../values/scalar.js';
import { readForCopy } from '../cells/private-cells.js';
import { matchKey } from '../clean-up/map-values.js';

export interface KeyColumn {
  readonly column: Column;
  readonly cells: Cells;
}

export function keyColumns(table: Table, names: readonly string[]): KeyColumn[] {
  return names
    .map((name) => requireColumn(table, name))
    .map((column) => ({ column, cells: readForCopy(column, table.order.slots) }));
}

/** One key column of both tables, end to end, in the form in which keys are compared. What can't match is blank. */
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

/** Groups the other table's rows, followed by this one's, by key. */
export function groupByKey(
  theirs: readonly KeyColumn[],
  ours: readonly KeyColumn[],
): Grouping & { hasKey(item: number): boolean } {
  const keys = theirs.map((key, i) => comparable([key, ours[i]]));
  const grouping = keys.map((cells) => groupCells(cells, null)).reduce(intersect);
  return { ...grouping, hasKey: (item) => keys.every((cells) => cellAt(cells, item) !== null) };
}
