import { toGrid, type Operand } from '../grid.js';

/** Keeps what `compute` made of a range while its cells stay the same, since every row of a column asks again. */
export function oncePerRange<T>(compute: (values: Operand) => T): (values: Operand) => T {
  const known = new WeakMap<object, { start: number; end: number; result: T }>();
  return (values) => {
    const grid = toGrid(values);
    if (grid.size === 1) return compute(values);
    const { cells, start, end } = grid.width === 1 ? grid.window(0) : { cells: grid, start: 0, end: 0 };
    let entry = known.get(cells);
    if (entry?.start !== start || entry.end !== end)
      known.set(cells, (entry = { start, end, result: compute(values) }));
    return entry.result;
  };
}
