import { mixed } from '../../base/digest.js';
import type { FileResult } from '../../store/workbook.js';
import { toScalar } from '../../values/convert.js';
import type { Frame, Result } from '../evaluate/frame.js';
import { rowsRead } from '../graph/graph.js';
import type { Run } from '../graph/runs.js';
import { buildGrid } from '../grid.js';
import { spend } from '../runtime.js';

/** A digest of what decides the result in a frame's row: the formula's text and column, and the names and cells that it uses. */
export function digestOfInputs({ source, program, column }: Run, { reader, row }: Frame): number {
  let digest = [source.text, ...program.uses].reduce(mixed, column);
  for (const extent of program.reads) {
    const [top, end] = rowsRead(extent, row, row + 1);
    for (let at = extent.left, cells; at < extent.right && (cells = reader.book.column(extent.sheet, at)); at++) {
      const bottom = Math.min(end, cells.order.count);
      if (top >= bottom) break;
      reader.open(cells, top, bottom);
      spend(bottom - top);
      for (let read = top; read < bottom; read++) {
        const value = cells.get(read);
        if (value !== null) digest = mixed(digest, `${at} ${read} ${typeof value}${String(value)}`);
      }
    }
  }
  return digest;
}

/** The file's result while the inputs are the file's, and otherwise the one that is computed. */
export function resultInFile(run: Run, { row, inputs, values }: FileResult, frame: Frame): Result {
  // An agent could otherwise try guesses of private inputs against the digest.
  return frame.row === row && !run.byAgent && digestOfInputs(run, frame) === inputs
    ? buildGrid(values.length, values[0].length, (down, across) => toScalar(values[down][across], 'any'))
    : run.program.root.evaluate(frame);
}
