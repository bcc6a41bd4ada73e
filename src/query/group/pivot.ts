import { checkLimit } from '../../base/limits.js';
import { mapInTurn, type Sliced } from '../../base/slices.js';
import type { FormulaScope } from '../../formula/scope.js';
import { CellsBuilder, cellAt, pickCells, type Cells } from '../../store/vectors/cells.js';
import { resolveWhere, type Strictness } from '../filter/resolve-where.js';
import { matchingRows } from '../filter/where.js';
import { TOTAL, planPivot, type Heading } from '../pivot/headings.js';
import { itemOrder } from '../pivot/item-order.js';
import type { Field, FieldInput, Measure, MeasureInput } from '../query-types.js';
import type { ResultColumn } from '../result-table.js';
import type { Where } from '../view/view-types.js';
import { groupByKeys, intersecting, type Grouping } from './grouping.js';
import { RowReader } from './summarize.js';

/** What a pivot shows. */
export interface PivotSpec {
  readonly rows: readonly FieldInput[];
  readonly columns: readonly FieldInput[];
  readonly values: readonly MeasureInput[];
  readonly where?: Where;
  readonly totals: boolean;
}

export interface PivotTable {
  /** All of the same length. */
  readonly columns: readonly (ResultColumn & Heading)[];
  /** Whether their last row is the Total row. */
  readonly hasTotals: boolean;
  readonly notes: readonly string[];
}

/** The rows or the columns of a pivot. */
interface Axis {
  readonly grouping: Grouping;
  /** The place of each group along the axis. */
  readonly places: Uint32Array;
  /** The keys' values, by place. */
  readonly keys: readonly Cells[];
}

function* axisOf(reader: RowReader, fields: readonly Field[], locale: string): Sliced<Axis> {
  const cells = yield* reader.fields(fields);
  const grouping = yield* groupByKeys(reader.slots.length, cells);
  const { keys } = grouping;
  const typed = keys.map((key, i) => ({ cells: key, type: fields[i].type }));
  const order = itemOrder(grouping.firsts.length, typed, locale);
  const places = new Uint32Array(order.length);
  order.forEach((group, place) => (places[group] = place));
  return { grouping, places, keys: keys.map((key) => pickCells(key, order)) };
}

/** The place along an axis of the group that holds an item. An axis without keys has one place, even without items. */
const placeOf = ({ grouping, places }: Axis, item: number): number => places[grouping.ids[item] ?? 0];

/** A measure for each pair of a row and a column: one list for each column, with its total below if there is room. */
function* crossTabulate(
  reader: RowReader,
  measure: Measure,
  [rows, columns]: readonly Axis[],
  height: number,
): Sliced<Cells[]> {
  const lists = Array.from(columns.places, () => new CellsBuilder(height));
  const pairs = yield* intersecting(rows.grouping, columns.grouping);
  const results = yield* reader.measure(measure, pairs);
  pairs.firsts.forEach((item, pair) => lists[placeOf(columns, item)].set(placeOf(rows, item), cellAt(results, pair)));
  if (height > rows.places.length) {
    const totals = yield* reader.measure(measure, columns.grouping);
    columns.places.forEach((place, group) => lists[place].set(height - 1, cellAt(totals, group)));
  }
  return lists;
}

function labelColumn(heading: Heading, keys: Cells, height: number, isFirst: boolean): PivotTable['columns'][number] {
  const cells = new CellsBuilder(height);
  for (let row = 0; row < keys.length; row++) cells.set(row, cellAt(keys, row));
  if (isFirst && height > keys.length) cells.set(height - 1, TOTAL);
  return { ...heading, cells };
}

/** Computes a pivot. Totals come from the rows themselves, so an average of averages never appears. */
export function* computePivot(scope: FormulaScope, spec: PivotSpec, strictness: Strictness): Sliced<PivotTable> {
  const { locale } = scope.workbook;
  const { slots } = scope.table.order;
  const { rows: rowFields, columns: columnFields, measures, headings } = planPivot(scope, spec);
  const where = spec.where === undefined ? undefined : resolveWhere(scope, spec.where, strictness);
  const reader = new RowReader(scope, where ? yield* matchingRows(scope, where, slots) : slots);
  const [rows, across] = yield* mapInTurn([rowFields, columnFields], (fields) => axisOf(reader, fields, locale));
  const height = rows.places.length + (spec.totals && rowFields.length > 0 ? 1 : 0);
  const width = across.places.length * measures.length;
  const advice = 'Put the key with more values in rows, or give it a bucket.';
  checkLimit('columnsInPivot', width, advice);
  checkLimit('cellsInPivot', width * height, advice);

  function* block(axis: Axis): Sliced<Cells[]> {
    const lists = yield* mapInTurn(measures, (measure) => crossTabulate(reader, measure, [rows, axis], height));
    return Array.from(axis.places).flatMap((_, place) => lists.map((list) => list[place]));
  }
  const hasTotalColumn = spec.totals && columnFields.length > 0;
  const values = [
    ...(yield* block(across)),
    ...(hasTotalColumn ? yield* block(yield* axisOf(reader, [], locale)) : []),
  ];
  const items = Array.from(across.places, (_, place) => across.keys.map((key) => cellAt(key, place)));
  const columns = [
    ...rowFields.map((field, i) => labelColumn(field, rows.keys[i], height, i === 0)),
    ...headings(items, hasTotalColumn).map((heading, i) => ({ ...heading, cells: values[i] })),
  ];
  return { columns, hasTotals: height > rows.places.length, notes: [...reader.notes] };
}
