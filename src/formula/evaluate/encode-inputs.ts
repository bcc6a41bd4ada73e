import type { Sliced } from '../../base/slices.js';
import type { Workbook } from '../../store/workbook.js';
import type { Program } from './program.js';
import { isOwnRow } from './references.js';

const FEWEST_ROWS_SLICED = 50_000;

/** Before a formula runs on most of a sheet's rows, encodes the columns that it reads there. */
export function* encodeInputs({ reads }: Program, workbook: Workbook, sheet: number, rowCount: number): Sliced<void> {
  const { columns, order } = workbook.sheets[sheet];
  if (rowCount * 2 <= order.count) return;
  const inputs = [...reads].flatMap((read) => (isOwnRow(read, sheet) ? columns.slice(read.left, read.right) : []));
  for (const { values } of inputs) while (values.encodeNext()) if (rowCount >= FEWEST_ROWS_SLICED) yield;
}
