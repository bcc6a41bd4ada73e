import { CellError, type Scalar } from '../../../values/scalar.js';
import { Frame, formulaAt, toSingle, type ReadExtent } from '../../evaluate/frame.js';
import { Range } from '../../evaluate/range.js';
import type { Grid } from '../../grid.js';
import { raise, spend } from '../../runtime.js';

const STEPS_PER_RECORD = 32;
const STRAYS = CellError.of(
  '#VALUE!',
  "A computed criterion's relative references must point at the first record, and it can't use INDIRECT or OFFSET.",
);

const holds = (result: Scalar): boolean => result === true || (typeof result === 'number' && result !== 0);

/** Whether a reference in the formula at `row` stays where it is, or else within the table, as it moves down the records. */
function staysInTable({ sheet, left, right, top, bottom }: ReadExtent, row: number, table: Grid): boolean {
  if (top.isAbsolute && bottom.isAbsolute) return true;
  if (!(table instanceof Range) || sheet !== table.sheetIndex || left < table.left || right > table.right) return false;
  return [top, bottom].every(({ index, isAbsolute }) =>
    isAbsolute
      ? index >= table.top && index < table.bottom
      : row + index === table.top || row + index === table.top + 1,
  );
}

/** The test of a criterion under no field's name: its formula, written for the first record, is computed for each. */
export function computedTest({ reader, formulas }: Frame, table: Grid, cell: Grid): (record: number) => boolean {
  const live = cell instanceof Range ? cell.open(0) : undefined;
  const run = live && cell instanceof Range && formulaAt(formulas, cell.sheetIndex, cell.left, cell.top);
  if (!run) return () => cell.at(0) === true;
  const { root, reads, readsAnywhere } = run.program;
  // The caller depends on the table and on what this cell reads. It wouldn't follow, or keep private, anything else.
  if (readsAnywhere || ![...reads].every((extent) => staysInTable(extent, cell.top, table))) raise(STRAYS);
  const frame = new Frame(reader, cell.sheetIndex, formulas);
  frame.column = cell.left;
  return (record) => {
    spend(STEPS_PER_RECORD);
    frame.row = cell.top + record - 1;
    return holds(toSingle(root.evaluate(frame), null));
  };
}
