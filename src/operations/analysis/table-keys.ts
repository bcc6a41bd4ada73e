// Matches the rows of two tables by their keys.

import { mapInTurn, type Sliced } from '../../base/slices.js';
import { groupingCells, intersecting, type Grouping } from '../../query/group/grouping.js';
import { requireColumn } from '../../store/lookup.js';
import { pickSlots } from '../../store/rows/slots.js';
import type { Column, Table } from '../../store/tables/table.js';
import { CellsBuilder, cellAt, buildingCells, type Cells } from '../../store/vectors/cells.js';
import { type Scalar, isError } from '../../values/scalar.js';
import { readingForCopy } from '../cells/private-cells.js';
import { matchKey } from '../clean-up/map-values.js';

export interface KeyColumn {
  readonly column: Column;
  readonly cells: Cells;
}

export function keyColumns(table: Table, names: readonly string[]): Sliced<KeyColumn[]> {
  return mapInTurn(
    names.map((name) => requireColumn(table, name)),
    function* (column) {
      return { column, cells: yield* readingForCopy(column, table.order.slots) };
    },
  );
}

/** One key column of both tables, end to end, in the form in which keys are compared. What can't match is blank. */
function* comparable(sides: readonly KeyColumn[]): Sliced<Cells> {
  const both = new CellsBuilder(sides[0].cells.length + sides[1].cells.length);
  const codes = (both.codes = new Uint32Array(both.length));
  let offset = 0;
  for (const { column, cells } of sides) {
    const { ids, firsts } = yield* groupingCells(cells, null);
    const keyOf = (value: Scalar): Scalar => (isError(value) ? null : matchKey(value, column.type) || null);
    const keys = yield* buildingCells(firsts.length, (group) => keyOf(cellAt(cells, firsts[group])), both.dictionary);
    if (keys.codes) codes.set(pickSlots(keys.codes, ids), offset);
    offset += cells.length;
  }
  return both;
}

/** Groups the other table's rows, followed by this one's, by key. */
export function* groupByKey(
  theirs: readonly KeyColumn[],
  ours: readonly KeyColumn[],
): Sliced<Grouping & { hasKey(item: number): boolean }> {
  const keys = yield* mapInTurn(theirs, (key, i) => comparable([key, ours[i]]));
  let grouping = yield* groupingCells(keys[0], null);
  for (const cells of keys.slice(1)) grouping = yield* intersecting(grouping, yield* groupingCells(cells, null));
  return { ...grouping, hasKey: (item) => keys.every((cells) => cellAt(cells, item) !== null) };
}
