import { CellError, ERRORS, type Scalar } from '../../../values/scalar.js';
import { toSingle, type Lambda } from '../../evaluate/frame.js';
import { buildGrid, type Grid } from '../../grid.js';
import { raise } from '../../runtime.js';
import { LambdaList } from '../arrays/stacking.js';

const UNPAIRED = CellError.of(
  '#VALUE!',
  'Several functions need one column of values, or in HSTACK one column for each function.',
);

/** One function over one column of the values. */
export interface LambdaMeasure {
  readonly column: number;
  readonly fn: Lambda;
}

/** The measures of one group: a row of them, or with functions in VSTACK a row for each function. */
export function measuresOf(fn: Lambda, valueCount: number): LambdaMeasure[][] {
  if (!(fn instanceof LambdaList)) return [Array.from({ length: valueCount }, (_, column) => ({ column, fn }))];
  const { members, isAcross } = fn;
  if (members.length === 1) return measuresOf(members[0], valueCount);
  if (valueCount > 1 && !(isAcross && valueCount === members.length)) raise(UNPAIRED);
  const measures = members.map((member, i) => ({ column: valueCount > 1 ? i : 0, fn: member }));
  return isAcross ? [measures] : measures.map((measure) => [measure]);
}

/** Makes the function that applies a measure to some records. One of two arguments, such as PERCENTOF, also gets `whole`. */
export function measurer(values: Grid): (measure: LambdaMeasure, records: number[], whole: () => number[]) => Scalar {
  const gathered = new WeakMap<number[], Grid[]>();
  const valuesIn = (records: number[], column: number): Grid => {
    const columns = gathered.get(records) ?? [];
    gathered.set(records, columns);
    return (columns[column] ??= buildGrid(records.length, 1, (row) => values.get(records[row], column)));
  };
  return ({ column, fn }, records, whole) => {
    const args = (fn.arity > 1 ? [records, whole()] : [records]).map((part) => valuesIn(part, column));
    return toSingle(fn.call(args), ERRORS.calc);
  };
}
