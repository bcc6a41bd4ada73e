import type { Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import { cellAt } from '../../store/vectors/cells.js';
import type { Vector } from '../../store/vectors/vector.js';
import type { Scalar } from '../../values/scalar.js';
import { aggregateGroups } from '../group/aggregate.js';
import { oneGroup } from '../group/grouping.js';
import type { SummarizedRows, ViewAggregate } from './view-types.js';

const answers = new WeakMap<Slots, WeakMap<Vector, Map<string, Scalar>>>();

/** One aggregate of some cells of a column, remembered for as long as the list and the cells are the same. */
export function viewAggregate(column: Column, fn: ViewAggregate, rows: SummarizedRows, locale = 'en'): Scalar {
  if (rows.remoteAggregate) return rows.remoteAggregate(column, fn);
  const { slots } = rows;
  const byVector = answers.get(slots) ?? new WeakMap<Vector, Map<string, Scalar>>();
  const known = byVector.get(column.values) ?? new Map<string, Scalar>();
  answers.set(slots, byVector.set(column.values, known));
  const key = `${fn} ${column.type} ${locale}`;
  let answer = known.get(key);
  if (answer === undefined) {
    const results = aggregateGroups(column.values.gather(slots), oneGroup(slots.length), {
      fn,
      type: column.type,
      locale,
    });
    known.set(key, (answer = cellAt(results, 0)));
  }
  return answer;
}
