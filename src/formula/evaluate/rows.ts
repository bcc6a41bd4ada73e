// Computes a formula that is in no cell, such as a filter's, for many rows.

import { STEP, pause, type Sliced } from '../../base/slices.js';
import { SlotList, type Slots } from '../../store/rows/slots.js';
import { CellsBuilder, cellAt, pickCells, recoded, repeatCell, type Cells } from '../../store/vectors/cells.js';
import { Dictionary } from '../../store/vectors/dictionary.js';
import type { Workbook } from '../../store/workbook.js';
import { CellError, type Scalar } from '../../values/scalar.js';
import { Budget } from './budget.js';
import { encodeInputs } from './encode-inputs.js';
import { toSingle, type Frame } from './frame.js';
import { kernelOf } from './kernels.js';
import type { Program } from './program.js';
import { isOwnRow } from './references.js';

const NOT_ONE_VALUE = CellError.of('#SPILL!', 'The formula must give one value a row. Use [@name], not [name].');

/**
 * A kernel can't pause, and works once for each distinct text of a block. So blocks grow to as many rows as take about
 * this long.
 */
const BLOCK_MS = 10;
const FIRST_BLOCK = 4096;
const STEPS_BETWEEN_PAUSES = 100_000;

function copyInto(all: CellsBuilder, first: number, block: Cells): void {
  const { numbers, codes } = recoded(block, all.dictionary);
  if (numbers) (all.numbers ??= new Float64Array(all.length).fill(NaN)).set(numbers, first);
  if (codes) (all.codes ??= new Uint32Array(all.length)).set(codes, first);
}

function* evaluateEach(
  { root }: Program,
  workbook: Workbook,
  frame: Frame,
  slots: Slots,
  dictionary: Dictionary,
): Sliced<Cells> {
  const [budget, kernel, all] = [new Budget(workbook), kernelOf(root), new CellsBuilder(slots.length, dictionary)];
  let done = 0;
  for (let size = FIRST_BLOCK; kernel && slots.length > 1 && done < slots.length;) {
    if (done > 0) yield;
    const [block, start] = [slots.subarray(done, done + size), performance.now()];
    const given = budget.runKernel(() => kernel(frame, block, dictionary), frame, block.length);
    if (!given) break;
    const cells = given.length === block.length ? given : repeatCell(cellAt(given, 0), block.length);
    if (block.length === slots.length) return cells;
    copyInto(all, done, cells);
    done += block.length;
    size = Math.max(STEP, Math.round(size * Math.min(4, BLOCK_MS / (performance.now() - start))));
  }
  const { order } = workbook.sheets[frame.sheet];
  const compute = (): Scalar => toSingle(root.evaluate(frame), NOT_ONE_VALUE);
  for (let pausedAt = budget.spent; done < slots.length; done++) {
    frame.row = order.rowOf(slots[done]);
    all.set(done, budget.run(compute, frame));
    if (budget.spent - pausedAt < STEPS_BETWEEN_PAUSES) continue;
    pausedAt = budget.spent;
    yield;
  }
  return all;
}

/** The cells that the formula's result follows from, if they are those of one column, in its own row. */
function soleInput({ root, reads }: Program, workbook: Workbook, sheet: number, slots: Slots): Cells | undefined {
  const [first] = reads;
  const isSole = [...reads].every(
    (read) => isOwnRow(read, sheet) && read.left === first.left && read.right === first.left + 1,
  );
  if (!root.cells?.length || reads.size === 0 || !isSole) return undefined;
  const values = workbook.sheets[sheet].columns.at(first.left)?.values;
  return values?.isEncoded && typeof values.get(slots[0]) !== 'number' ? values.gather(slots) : undefined;
}

/** The first slot with each code, and for each item the place of its code among those. */
function distinctCodes(codes: Uint32Array, size: number, slots: Slots): { firsts: Slots; places: Uint32Array } {
  const [known, places, firsts] = [new Uint32Array(size), new Uint32Array(codes.length), new SlotList()];
  for (let i = 0; i < codes.length; i++) {
    if (known[codes[i]] === 0) {
      firsts.push(slots[i]);
      known[codes[i]] = firsts.length;
    }
    places[i] = known[codes[i]] - 1;
  }
  return { firsts: firsts.finish(), places };
}

/** The result in each of the slots of the frame's sheet. Texts may be coded by `dictionary`. */
export function* evaluateInRows(
  program: Program,
  workbook: Workbook,
  frame: Frame,
  slots: Slots,
  dictionary = new Dictionary(),
): Sliced<Cells> {
  if (program.root.kernel) yield* encodeInputs(program, workbook, frame.sheet, slots.length);
  const input =
    slots.length > FIRST_BLOCK && !program.isVolatile ? soleInput(program, workbook, frame.sheet, slots) : undefined;
  if (!input?.codes || input.numbers) return yield* evaluateEach(program, workbook, frame, slots, dictionary);
  const { firsts, places } = distinctCodes(input.codes, input.dictionary.size, slots);
  yield* pause(slots.length);
  return pickCells(yield* evaluateEach(program, workbook, frame, firsts, dictionary), places);
}
