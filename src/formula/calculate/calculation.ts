import { cellAt, mapCells, repeatCell, type Cells } from '../../store/vectors/cells.js';
import type { Sheet, SheetColumn, Workbook } from '../../store/workbook.js';
import { CellError, ERRORS } from '../../values/scalar.js';
import type { Budget } from '../evaluate/budget.js';
import { encodeInputs } from '../evaluate/encode-inputs.js';
import { Frame, Lambda, toOperand, type Result } from '../evaluate/frame.js';
import { kernelOf } from '../evaluate/kernels.js';
import type { LiveColumn } from '../evaluate/live-column.js';
import type { Program } from '../evaluate/program.js';
import { LiveWorkbook, Reader, type ReadHooks, type Stretch } from '../evaluate/reader.js';
import { graphOf, rowsRead, type Graph } from '../graph/graph.js';
import type { RowMarks } from '../graph/row-marks.js';
import type { Run } from '../graph/runs.js';
import { Grid, buildGrid, type Operand } from '../grid.js';
import { guardHooks } from '../privacy.js';
import { Spiller, type Conditions } from './spiller.js';
import { Spills, isSameSpill, storedSpill } from './spills.js';
import { Staleness } from './staleness.js';

const FEWEST_ROWS_FOR_KERNEL = 64;
const DEEPEST_KERNEL_ORDERING = 32;
/** Frames hold the constant subexpressions of their formulas, which may be large arrays. */
const FRAMES_KEPT = 64;

/** Stale cells that are being computed from `row` down. While `isWaiting`, the one at `row` needs the next task's. */
interface Task {
  readonly column: LiveColumn;
  readonly bottom: number;
  row: number;
  isWaiting: boolean;
  /** Rows above this one are known not to suit a kernel. */
  singlyUntil: number;
}

const taskFor = ({ column, top, bottom }: Stretch): Task => ({
  column,
  bottom,
  row: top,
  isWaiting: false,
  singlyUntil: 0,
});

/** What a cell shows for a result: never blank, and an array only with all its values read. */
function shown(result: Result): Operand {
  const operand = result instanceof Lambda ? ERRORS.calc : toOperand(result);
  if (!(operand instanceof Grid)) return operand ?? 0;
  return toOperand(buildGrid(operand.finiteHeight, operand.width, (row, column) => operand.get(row, column) ?? 0));
}

function withoutBlanks(cells: Cells, length: number): Cells {
  if (cells.length === 1) return repeatCell(cellAt(cells, 0) ?? 0, length);
  const { numbers, codes } = cells;
  if (numbers?.includes(NaN) === false) return cells;
  for (let i = 0; i < length; i++) {
    if ((numbers === null || Number.isNaN(numbers[i])) && !codes?.[i]) return mapCells(cells, (value) => value ?? 0);
  }
  return cells;
}

/**
 * One pass over a workbook's stale cells. A formula that reads a stale cell is set aside until that one is computed,
 * on a stack of our own, so chains may be of any length, and only a cycle that is really followed counts as one.
 */
export class Calculation {
  readonly book: LiveWorkbook;
  readonly graph: Graph;
  readonly spills: Spills;
  readonly staleness: Staleness;
  readonly #spiller: Spiller;
  readonly #budget: Budget;
  readonly #hooks: { person: ReadHooks; agent: ReadHooks };
  readonly #frames = new Map<Program, { frame: Frame; byAgent: boolean; run: Run }>();

  constructor(workbook: Workbook, conditions: Conditions) {
    this.book = new LiveWorkbook(workbook);
    this.graph = graphOf(workbook);
    this.spills = new Spills(this.book);
    this.staleness = new Staleness(this.book, this.graph, this.spills, ({ program }) => this.#frames.delete(program));
    this.#spiller = new Spiller(this.staleness, conditions);
    this.#budget = conditions.budget;
    const spillAt: ReadHooks['spillAt'] = (column, row) => {
      const spill = this.spills.at(column, row);
      return spill?.isBlocked ? undefined : spill;
    };
    this.#hooks = { person: { spillAt }, agent: { spillAt, ...guardHooks(conditions.taints) } };
  }

  /** Computes all that is marked, and gives the workbook with the results. */
  finish(): Workbook {
    const { columns } = this.staleness;
    this.staleness.spread();
    while (columns.size > 0) {
      const round = [...columns].sort((a, b) => a.sheet - b.sheet || a.index - b.index);
      columns.clear();
      for (const column of round) this.#settle({ column, top: 0, bottom: column.order.count });
    }
    const { workbook } = this.book;
    const sheets = workbook.sheets.map((sheet, index) => this.#withResults(sheet, index));
    return sheets.every((sheet, i) => sheet === workbook.sheets[i]) ? workbook : { ...workbook, sheets };
  }

  #settle(stretch: Stretch): void {
    const tasks = [taskFor(stretch)];
    while (tasks.length > 0) {
      const task = tasks[tasks.length - 1];
      const awaited = this.#advance(task);
      if (!awaited) tasks.pop();
      else if (awaited === 'cycle') this.#breakCycle(tasks);
      else tasks.push(taskFor(awaited));
    }
  }

  /** Computes a task's cells until one has to wait, and says for what. */
  #advance(task: Task): Stretch | 'cycle' | undefined {
    const { book } = this;
    const { column, bottom } = task;
    const stale = column.stale as RowMarks;
    let run: Run | undefined;
    let frame: Frame | undefined;
    for (let row = stale.next(task.row, bottom); row >= 0; row = stale.next(row + 1, bottom)) {
      task.row = row;
      if (!task.isWaiting && stale.isActive(row)) return 'cycle';
      task.isWaiting = false;
      if (!run || row >= run.bottom) [run, frame] = [this.graph.runAt(column.sheet, column.index, row), undefined];
      if (row >= task.singlyUntil) {
        task.singlyUntil = stale.endOfStretch(row, Math.min(bottom, run.bottom));
        if (this.#computeTogether(run, row, task.singlyUntil, 0)) row = task.singlyUntil - 1;
        if (!stale.has(row)) continue;
        frame = undefined;
      }
      const result = this.#compute(run, row, (frame ??= this.#frameFor(run)));
      const { awaited } = book;
      if (awaited) {
        book.awaited = undefined;
        stale.activate(row);
        task.isWaiting = true;
        return awaited;
      }
      stale.remove(row, row + 1);
      if (typeof result === 'object' && result instanceof Grid) {
        this.#spiller.place(run, row, result);
        // The spill may have changed what the frame remembers.
        frame = undefined;
      } else column.set(row, result);
    }
    return undefined;
  }

  /** The last task needs a cell that is waiting further down the stack, so the tasks in between form a cycle. */
  #breakCycle(tasks: Task[]): void {
    const closing = tasks.pop() as Task;
    for (;;) {
      const task = tasks[tasks.length - 1];
      task.column.set(task.row, ERRORS.cycle);
      task.column.stale?.remove(task.row, task.row + 1);
      task.isWaiting = false;
      if (task.column === closing.column && task.row === closing.row) return;
      tasks.pop();
    }
  }

  #compute(run: Run, row: number, frame: Frame): Operand {
    frame.row = row;
    const result = this.#budget.run(run.program.root.evaluate, frame);
    if (typeof result !== 'object' || result instanceof CellError) return result;
    return this.#budget.run(() => shown(result), frame);
  }

  #frameFor(run: Run): Frame {
    let known = this.#frames.get(run.program);
    if (known?.byAgent !== run.byAgent) {
      if (this.#frames.size >= FRAMES_KEPT) this.#frames.clear();
      let hooks = run.byAgent ? this.#hooks.agent : this.#hooks.person;
      if (run.program.readsAnywhere) hooks = this.#noting(hooks, run.program);
      known = { frame: new Frame(new Reader(this.book, hooks), run.sheet, this.graph), byAgent: run.byAgent, run };
      this.#frames.set(run.program, known);
    }
    known.run = run;
    known.frame.column = run.column;
    return known.frame;
  }

  #noting(hooks: ReadHooks, program: Program): ReadHooks {
    const before: ReadHooks['before'] = (column, top, bottom) => {
      hooks.before?.(column, top, bottom);
      const running = this.#frames.get(program);
      if (running) this.staleness.noteRead(running.run, running.frame.row, { column, top, bottom });
    };
    return { ...hooks, before };
  }

  /** Computes a stretch of stale rows with the run's kernel, if all that it reads is computed or can be in the same way. */
  #computeTogether(run: Run, top: number, bottom: number, depth: number): boolean {
    const { program } = run;
    const kernel = bottom - top >= FEWEST_ROWS_FOR_KERNEL && depth < DEEPEST_KERNEL_ORDERING && kernelOf(program.root);
    if (!kernel) return false;
    const column = this.book.column(run.sheet, run.column) as LiveColumn;
    const inputs = this.#staleInputs(run, top, bottom);
    if (
      inputs.some((input) => input.column === column) ||
      !inputs.every((input) => this.#settleTogether(input, depth + 1))
    ) {
      return false;
    }
    encodeInputs(program, this.book.workbook, run.sheet, bottom - top);
    const cells = this.#budget.runKernel(kernel, this.#frameFor(run), column.slots(top, bottom));
    if (!cells) return false;
    column.setAll(top, withoutBlanks(cells, bottom - top));
    column.stale?.remove(top, bottom);
    return true;
  }

  #staleInputs(run: Run, top: number, bottom: number): Stretch[] {
    return [...run.program.reads].flatMap((extent) => {
      const [from, to] = rowsRead(extent, top, bottom);
      const columns = this.book.columns[extent.sheet].slice(extent.left, extent.right);
      return columns.flatMap((column) =>
        column?.stale && column.stale.next(from, to) >= 0 ? { column, top: from, bottom: to } : [],
      );
    });
  }

  #settleTogether({ column, top, bottom }: Stretch, depth: number): boolean {
    const stale = column.stale as RowMarks;
    for (let row = stale.next(top, bottom); row >= 0; row = stale.next(row, bottom)) {
      const run = this.graph.runAt(column.sheet, column.index, row);
      if (!this.#computeTogether(run, row, stale.endOfStretch(row, Math.min(bottom, run.bottom)), depth)) return false;
    }
    return true;
  }

  #withResults(sheet: Sheet, index: number): Sheet {
    const placed = this.spills.inSheet(index);
    const filled = new Set<number>();
    for (const { left, right, isBlocked } of placed) for (let at = left; at < right && !isBlocked; at++) filled.add(at);
    const columns = sheet.columns.map((column, at): SheetColumn => {
      const hasResults = this.graph.runsIn(index, at).length > 0 || filled.has(at);
      const values = hasResults ? (this.book.columns[index][at]?.vector ?? column.values) : column.input;
      return values === column.values ? column : { ...column, values };
    });
    const spills = placed.map(storedSpill);
    const areSameSpills =
      spills.length === sheet.spills.length && spills.every((spill, i) => isSameSpill(spill, sheet.spills[i]));
    if (areSameSpills && columns.every((column, at) => column === sheet.columns[at])) return sheet;
    return { ...sheet, columns, spills: areSameSpills ? sheet.spills : spills };
  }
}
