import { runToEnd, type Sliced } from '../../base/slices.js';
import type { Cells } from '../../store/vectors/cells.js';
import type { Workbook } from '../../store/workbook.js';
import { CellError, ERRORS, type Scalar } from '../../values/scalar.js';
import { encodeInputs } from '../evaluate/encode-inputs.js';
import { Frame } from '../evaluate/frame.js';
import { kernelOf } from '../evaluate/kernels.js';
import type { LiveColumn } from '../evaluate/live-column.js';
import type { Program } from '../evaluate/program.js';
import { LiveWorkbook, Reader, type ReadHooks, type Stretch } from '../evaluate/reader.js';
import { graphOf, rowsRead, type Graph } from '../graph/graph.js';
import type { RowMarks } from '../graph/row-marks.js';
import type { Run } from '../graph/runs.js';
import { Grid, type Operand } from '../grid.js';
import { guardHooks } from '../privacy.js';
import { markChanges } from './changes.js';
import { resultInFile } from './file-result.js';
import type { Meter } from './meter.js';
import { resultsOf, shown, withoutBlanks } from './results.js';
import { Spiller, type Conditions } from './spiller.js';
import { Spills } from './spills.js';
import { Staleness } from './staleness.js';
import { dataTableOf, type Cell, type Scenario } from './what-if.js';

const FEWEST_ROWS_FOR_KERNEL = 64;
/** A kernel can't pause, so it gets no more rows and steps than take a few milliseconds. */
const [MOST_ROWS_FOR_KERNEL, MOST_STEPS_FOR_KERNEL] = [1 << 14, 4_000_000];
/** The first may have gone on what all rows share, such as an index. */
const MOST_KERNEL_FAILURES = 2;
const DEEPEST_KERNEL_ORDERING = 32;
/** Frames hold the constant subexpressions of their formulas, which may be large arrays. */
const FRAMES_KEPT = 64;
/** Data tables that feed one another through more steps than this are taken to form a cycle. */
const DEEPEST_DATA_TABLES = 8;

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

/**
 * One pass over a workbook's stale cells. A formula that reads a stale cell is set aside until that one is computed,
 * on a stack of our own, so chains may be of any length, and only a cycle that is really followed counts as one.
 */
export class Calculation implements Scenario {
  readonly book: LiveWorkbook;
  readonly graph: Graph;
  readonly spills: Spills;
  readonly staleness: Staleness;
  readonly #spiller: Spiller;
  readonly #meter: Meter;
  readonly #hooks: { person: ReadHooks; agent: ReadHooks };
  readonly #frames = new Map<Program, { frame: Frame; byAgent: boolean; run: Run }>();
  readonly #kernelFailures = new Map<Program, number>();
  /** The rows whose formulas are passed over, so that they keep the value that they were given. */
  readonly #held = new Map<LiveColumn, Set<number>>();
  /** A held cell of each circular reference, where the workbook iterates. */
  readonly #circles: Stretch[] = [];
  /** The stale data tables. They wait until all else is computed, since they start from those results. */
  readonly #dataTables = new Set<Run>();
  #areDataTablesCircular = false;

  constructor(
    workbook: Workbook,
    readonly conditions: Conditions,
  ) {
    this.book = new LiveWorkbook(workbook);
    this.graph = graphOf(workbook);
    this.spills = new Spills(this.book);
    this.staleness = new Staleness(this.book, this.graph, this.spills, ({ program }) => this.#frames.delete(program));
    this.#spiller = new Spiller(this.staleness, conditions);
    this.#meter = conditions.meter;
    const spillAt: ReadHooks['spillAt'] = (column, row) => {
      const spill = this.spills.at(column, row);
      return spill?.isBlocked ? undefined : spill;
    };
    this.#hooks = { person: { spillAt }, agent: { spillAt, ...guardHooks(conditions.taints) } };
  }

  /** Computes all that is marked, and gives the workbook with the results. */
  *finish(): Sliced<Workbook> {
    yield* this.#converge();
    for (let round = 1; this.#dataTables.size > 0; round++) {
      const [runs, workbook] = [[...this.#dataTables], resultsOf(this.staleness)];
      this.#dataTables.clear();
      this.#areDataTablesCircular = round === DEEPEST_DATA_TABLES;
      for (const run of runs) {
        const scenario = new Calculation(workbook, this.conditions);
        markChanges(scenario.staleness, workbook);
        this.staleness.markChanged(this.book.column(run.sheet, run.column) as LiveColumn, run.top);
        this.#spiller.place(run, run.top, yield* dataTableOf(run, scenario));
      }
      yield* this.#converge();
    }
    return resultsOf(this.staleness);
  }

  hold({ sheet, column: index, row }: Cell, value: Scalar): void {
    const column = this.book.column(sheet, index);
    if (!column || row >= column.order.count) return;
    this.#held.set(column, (this.#held.get(column) ?? new Set<number>()).add(row));
    if (column.get(row) === value) return;
    column.set(row, value);
    this.staleness.markChanged(column, row);
    this.staleness.spread();
  }

  *resultAt({ sheet, column: index, row }: Cell): Sliced<Scalar> {
    const column = this.book.column(sheet, index);
    if (!column || row >= column.order.count) return null;
    const { sheets, settings } = this.book.workbook;
    const spillCount = sheets.reduce((count, { spills }) => count + spills.length, 0) - this.graph.dataTableCount;
    // No formula waits for a spill or for a circle to settle, so with either of them all must be computed.
    if (spillCount > 0 || settings.iteration) yield* this.#converge();
    else if (column.stale) yield* this.#settle({ column, top: row, bottom: row + 1 });
    return column.get(row);
  }

  *#settleAll(): Sliced<void> {
    const { columns } = this.staleness;
    this.staleness.spread();
    while (columns.size > 0) {
      const round = [...columns].sort((a, b) => a.sheet - b.sheet || a.index - b.index);
      columns.clear();
      for (const column of round) if (this.#isMostlyStale(column)) yield* this.#encodeInputsOf(column);
      for (const column of round) yield* this.#settle({ column, top: 0, bottom: column.order.count });
    }
  }

  #isMostlyStale({ stale, order }: LiveColumn): boolean {
    return stale !== undefined && stale.size >= FEWEST_ROWS_FOR_KERNEL && stale.size * 2 > order.count;
  }

  *#encodeInputsOf({ sheet, index }: LiveColumn): Sliced<void> {
    for (const { program, top, bottom } of this.graph.runsIn(sheet, index))
      if (program.root.kernel) yield* encodeInputs(program, this.book.workbook, sheet, bottom - top);
  }

  /** Computes all that is marked, and then goes round the circular references as the workbook asks. */
  *#converge(): Sliced<void> {
    const { count = 0, delta = 0 } = this.book.workbook.settings.iteration ?? {};
    yield* this.#settleAll();
    for (let round = 0, isMoving = this.#circles.length > 0; isMoving && round < count; round++) {
      isMoving = false;
      for (const { column, top: row } of this.#circles) {
        const [old, value] = [column.get(row), this.#computeHeld(column, row)];
        isMoving ||=
          typeof old === 'number' && typeof value === 'number'
            ? Math.abs(value - old) >= delta && value !== old
            : value !== old;
        this.hold({ sheet: column.sheet, column: column.index, row }, value);
      }
      if (this.#meter.isPauseDue()) yield;
    }
    yield* this.#settleAll();
    for (const { column, top } of this.#circles.splice(0)) this.#held.get(column)?.delete(top);
  }

  #computeHeld(column: LiveColumn, row: number): Scalar {
    const run = this.graph.runAt(column.sheet, column.index, row);
    for (;;) {
      const result = this.#compute(run, row, this.#frameFor(run));
      const { awaited } = this.book;
      if (!awaited) return result instanceof Grid ? result.get(0, 0) : (result ?? 0);
      this.book.awaited = undefined;
      runToEnd(this.#settle(awaited));
    }
  }

  *#settle(stretch: Stretch): Sliced<void> {
    const tasks = [taskFor(stretch)];
    while (tasks.length > 0) {
      const task = tasks[tasks.length - 1];
      const awaited = this.#advance(task);
      if (!awaited) tasks.pop();
      else if (awaited === 'pause') yield this.staleness.progress;
      else if (awaited === 'cycle') this.#breakCycle(tasks);
      else tasks.push(taskFor(awaited));
    }
  }

  /** Computes a task's cells until one has to wait, and says for what. */
  #advance(task: Task): Stretch | 'cycle' | 'pause' | undefined {
    const { book } = this;
    const { column, bottom } = task;
    const stale = column.stale as RowMarks;
    let run: Run | undefined;
    let frame: Frame | undefined;
    for (let row = stale.next(task.row, bottom); row >= 0; row = stale.next(row + 1, bottom)) {
      task.row = row;
      if (this.#meter.isPauseDue()) return 'pause';
      if (this.#held.size > 0 && this.#held.get(column)?.has(row)) {
        stale.remove(row, row + 1);
        task.isWaiting = false;
        continue;
      }
      if (!task.isWaiting && stale.isActive(row)) return 'cycle';
      task.isWaiting = false;
      if (!run || row >= run.bottom) [run, frame] = [this.graph.runAt(column.sheet, column.index, row), undefined];
      if (row >= task.singlyUntil) {
        task.singlyUntil = stale.endOfStretch(row, Math.min(bottom, run.bottom, row + MOST_ROWS_FOR_KERNEL));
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
      if (run.program.whatIf) {
        column.set(row, this.#areDataTablesCircular ? ERRORS.cycle : 0);
        if (!this.#areDataTablesCircular) this.#dataTables.add(run);
      } else if (typeof result === 'object' && result instanceof Grid) {
        this.#spiller.place(run, row, result);
        // The spill may have changed what the frame remembers.
        frame = undefined;
      } else column.set(row, result);
    }
    return undefined;
  }

  /** The last task needs a cell that is waiting further down the stack, so the tasks in between form a cycle. */
  #breakCycle(tasks: Task[]): void {
    const closing = tasks[tasks.length - 1];
    if (this.book.workbook.settings.iteration) return this.#holdCircle(closing);
    tasks.pop();
    for (;;) {
      const task = tasks[tasks.length - 1];
      task.column.set(task.row, ERRORS.cycle);
      task.column.stale?.remove(task.row, task.row + 1);
      task.isWaiting = false;
      if (task.column === closing.column && task.row === closing.row) return;
      tasks.pop();
    }
  }

  /** Opens a circle by holding one of its cells at the value that it last had. */
  #holdCircle({ column, row }: Task): void {
    const last = column.column.values.get(column.order.slotAt(row));
    column.set(row, last === null || last instanceof CellError ? 0 : last);
    this.#held.set(column, (this.#held.get(column) ?? new Set<number>()).add(row));
    this.#circles.push({ column, top: row, bottom: row + 1 });
  }

  #compute(run: Run, row: number, frame: Frame): Operand {
    frame.row = row;
    const { formula, program, source } = run;
    const { budget } = this.#meter;
    const result = budget.run(
      formula?.fileResult ? resultInFile.bind(null, run, formula.fileResult) : program.root.evaluate,
      frame,
      source.text,
    );
    const isValue = (typeof result !== 'object' || result instanceof CellError) && !formula?.array;
    return this.#meter.keep(isValue ? result : budget.run(() => shown(result, formula), frame, source.text));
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
    const failures = kernel ? (this.#kernelFailures.get(program) ?? 0) : 0;
    if (!kernel || bottom - top > MOST_ROWS_FOR_KERNEL || failures >= MOST_KERNEL_FAILURES) return false;
    if (this.#held.size > 0 || run.formula?.array || run.formula?.fileResult) return false;
    const column = this.book.column(run.sheet, run.column) as LiveColumn;
    const inputs = this.#staleInputs(run, top, bottom);
    if (
      inputs.some((input) => input.column === column) ||
      !inputs.every((input) => this.#settleTogether(input, depth + 1))
    ) {
      return false;
    }
    const compute = (frame: Frame): Cells => kernel(frame, column.slots(top, bottom));
    const cells = this.#meter.budget.runKernel(compute, this.#frameFor(run), bottom - top, MOST_STEPS_FOR_KERNEL);
    this.#kernelFailures.set(program, cells ? 0 : failures + 1);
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
}
