// The cells in which errors arise, without the cells that only pass them on.

import { countLeading } from '../../base/search-sorted.js';
import { ERRORS, isError, type CellError, type Scalar } from '../../values/scalar.js';
import type { Cell } from '../calculate/what-if.js';
import { rowsRead } from '../graph/graph.js';
import type { Run } from '../graph/runs.js';
import { regionOfRows } from '../graph/trace.js';
import type { Suspect } from './finding.js';
import { addressOf, firstCellOf, type Model } from './model.js';
import { classedStretches, type Stretch } from './stretches.js';

const MEANINGS: Readonly<Record<string, string>> = {
  '#DIV/0!': 'It divides by zero or by a blank.',
  '#N/A': 'What it looks for is missing.',
  '#NAME?': 'It uses a name or a function that is unknown.',
  '#NUM!': 'A number is outside what it can work with.',
  '#REF!': 'It refers to cells that are gone, or past the end of a range.',
  '#VALUE!': 'A value is of the wrong kind, such as text for a number.',
  '#SPILL!': 'Other cells are in the way of its results.',
  '#CYCLE!': 'It depends on its own result.',
};

const faultIn = (value: Scalar): string | false =>
  isError(value) && value !== ERRORS.denied && value !== ERRORS.busy && value.code;

/** Where each error is, by sheet and column. */
class Errors {
  readonly stretches: Stretch<string>[][][];
  /** For each cell with #CYCLE! that was followed, the walk that reached it. */
  readonly #walks = new Map<string, Cell>();

  constructor(readonly model: Model) {
    this.stretches = model.workbook.sheets.map((sheet) =>
      sheet.columns.map(({ values }) =>
        sheet.remote || (values.isEncoded && !values.dictionary.mayHoldErrors)
          ? []
          : classedStretches(sheet, values, faultIn),
      ),
    );
  }

  /** A cell with this error among those that a formula reads. */
  readBy(run: Run, row: number, code: string): Cell | undefined {
    for (const extent of run.program.reads) {
      const [top, bottom] = rowsRead(extent, row, row + 1);
      const columns = this.stretches[extent.sheet];
      for (let column = extent.left; column < Math.min(extent.right, columns.length); column++) {
        const list = columns[column];
        for (let i = countLeading(list, (other) => other.bottom <= top); i < list.length && list[i].top < bottom; i++)
          if (list[i].class === code) return { sheet: extent.sheet, column, row: Math.max(top, list[i].top) };
      }
    }
    return undefined;
  }

  /** A cell of the circle that a #CYCLE! comes from, unless an earlier walk has found that circle. */
  circleBehind(start: Cell): Cell | undefined {
    for (let cell = start; ;) {
      const key = `${cell.sheet} ${cell.column} ${cell.row}`;
      if (this.#walks.has(key)) return this.#walks.get(key) === start ? cell : undefined;
      this.#walks.set(key, start);
      const run = this.model.runAt(cell);
      const next = run && this.readBy(run, cell.row, ERRORS.cycle.code);
      if (!next) return cell;
      cell = next;
    }
  }

  /** The cell to report for an error, if it arises there and wasn't asked for with NA(). */
  sourceAt(cell: Cell, code: string): Cell | undefined {
    if (code === ERRORS.cycle.code) return this.circleBehind(cell);
    const run = this.model.runAt(cell);
    if (!run) return cell;
    const isMeant = code === ERRORS.na.code && /\bNA\(\)|#N\/A/.test(this.model.patternOf(run).template);
    return isMeant || this.readBy(run, cell.row, code) ? undefined : cell;
  }
}

function suspectAt(model: Model, cell: Cell, code: string): Suspect {
  const pattern = model.patternAt(cell);
  return {
    ...regionOfRows(cell, cell.row, cell.row + 1),
    kind: 'error',
    cause: `${code} ${pattern?.template ?? ''}`,
    explain() {
      if (!pattern) return `${addressOf(cell)} holds ${code}.`;
      const { reason = MEANINGS[code] ?? '' } = model.valueAt(cell) as CellError;
      return `${code} arises in ${addressOf(cell)}, which is ${model.quote(pattern, cell)}. ${reason}`.trim();
    },
  };
}

export function* errorSources(model: Model): Generator<Suspect> {
  const errors = new Errors(model);
  for (const [sheet, columns] of errors.stretches.entries()) {
    for (const [column, stretches] of columns.entries()) {
      for (const { top, bottom, class: code } of stretches) {
        let open: Suspect | undefined;
        for (let row = top; row < bottom; row++) {
          const cell = { sheet, column, row };
          const source = errors.sourceAt(cell, code);
          if (!source) continue;
          const goesOn =
            source === cell && open?.bottom === row && model.runAt(cell) === model.runAt(firstCellOf(open));
          if (open && goesOn) open.bottom++;
          else {
            if (open) yield open;
            open = suspectAt(model, source, code);
          }
        }
        if (open) yield open;
      }
    }
  }
}
