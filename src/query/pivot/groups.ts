// The groups of a file's pivot table, and their values.

import type { PivotDefinition, PivotField, PivotItem, PivotValue } from '../../store/looks/file-pivot.js';
import { cellAt, mapCells, pickCells, type Cells } from '../../store/vectors/cells.js';
import { ERRORS, type Scalar } from '../../values/scalar.js';
import { roundTo15Digits } from '../../values/text.js';
import { aggregateGroups } from '../group/aggregate.js';
import { groupCells, intersect, oneGroup, type Grouping } from '../group/grouping.js';
import { itemOrder } from './item-order.js';
import { itemKey, type SourceRows } from './source-rows.js';

/** An item that some row has, with what the file says about it if it isn't new. */
export interface Item extends Omit<PivotItem, 'value'> {
  readonly value: Scalar;
  readonly rank: number;
}

/** The rows that agree in the first `depth` fields of an axis. */
export interface Group {
  readonly depth: number;
  readonly id: number;
  readonly item?: Item;
  readonly children: Group[];
}

export interface GroupTree {
  readonly root: Group;
  /** By depth. */
  readonly groupings: readonly Grouping[];
}

function itemsOf(field: PivotField, cells: Cells, locale: string): Item[] {
  const known = new Map(field.items.map((item, place) => [itemKey(item.value), { ...item, place }]));
  const isByItself = field.sort !== undefined && field.sort.value === undefined;
  const items: Item[] = [];
  itemOrder(cells.length, [{ cells, type: 'any' }], locale).forEach((id, sorted) => {
    const value = cellAt(cells, id);
    const { place = field.items.length + sorted, name, isCollapsed } = known.get(itemKey(value)) ?? {};
    const rank = !isByItself && !field.period ? place : field.sort?.isDescending ? -sorted : sorted;
    items[id] = { value, name, isCollapsed, rank };
  });
  return items;
}

export function groupTree(axis: PivotDefinition['rows'], source: SourceRows, locale: string): GroupTree {
  const root: Group = { depth: 0, id: 0, children: [] };
  const groupings = [oneGroup(source.length)];
  let parents = [root];
  for (const field of axis.filter((each) => each !== null)) {
    const [cells, outer, depth] = [source.items(field), groupings[groupings.length - 1], groupings.length];
    const own = groupCells(cells);
    const items = itemsOf(field, pickCells(cells, own.firsts), locale);
    const grouping = intersect(outer, own);
    const groups = Array.from(grouping.firsts, (row, id) => ({ depth, id, item: items[own.ids[row]], children: [] }));
    for (const group of groups.toSorted((a, b) => a.item.rank - b.item.rank))
      parents[outer.ids[grouping.firsts[group.id]]].children.push(group);
    groupings.push(grouping);
    parents = groups;
  }
  return { root, groupings };
}

/** A pivot's values where any group of rows meets any group of columns. Totals come from the rows themselves. */
export class GroupValues {
  readonly #computed = new Map<string, (row: number, column: number) => Scalar>();

  constructor(
    private readonly source: SourceRows,
    private readonly rows: GroupTree,
    private readonly columns: GroupTree,
    private readonly locale: string,
  ) {}

  at(value: PivotValue, row: Group, column: Group): Scalar {
    const [part, { shareOf }] = [this.#plain(value, row, column), value];
    if (!shareOf || typeof part !== 'number') return part;
    const total = this.#plain(
      value,
      shareOf === 'row' ? row : this.rows.root,
      shareOf === 'column' ? column : this.columns.root,
    );
    return typeof total !== 'number' ? total : total === 0 ? ERRORS.div0 : part / total;
  }

  #plain(value: PivotValue, row: Group, column: Group): Scalar {
    const key = `${row.depth} ${column.depth} ${value.fn} ${value.column}`;
    let find = this.#computed.get(key);
    if (!find) this.#computed.set(key, (find = this.#compute(value, row.depth, column.depth)));
    return find(row.id, column.id);
  }

  #compute({ fn, column }: PivotValue, rowDepth: number, columnDepth: number): (row: number, column: number) => Scalar {
    const [down, across] = [this.rows.groupings[rowDepth], this.columns.groupings[columnDepth]];
    const pairs = intersect(down, across);
    const given = this.source.column(column);
    const cells = fn === 'countNumbers' ? mapCells(given, (cell) => (typeof cell === 'number' ? cell : null)) : given;
    const aggregation = { fn: fn === 'countNumbers' ? 'count' : fn, type: 'number', locale: this.locale } as const;
    const results = aggregateGroups(cells, pairs, aggregation);
    const width = across.firsts.length;
    const places = new Map(Array.from(pairs.firsts, (row, pair) => [down.ids[row] * width + across.ids[row], pair]));
    return (row, at) => {
      const pair = places.get(row * width + at);
      const result = pair === undefined ? null : cellAt(results, pair);
      if (fn === 'count' && result === 0) return null;
      const hasResidue = (fn === 'sum' || fn === 'avg') && typeof result === 'number' && !Number.isInteger(result);
      return hasResidue ? roundTo15Digits(result) : result;
    };
  }
}
