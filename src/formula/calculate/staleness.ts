import type { Area } from '../../values/address.js';
import type { LiveColumn } from '../evaluate/live-column.js';
import type { LiveWorkbook, Stretch } from '../evaluate/reader.js';
import { AreaIndex } from '../graph/area-index.js';
import type { Graph, RowsVisitor } from '../graph/graph.js';
import { RowMarks } from '../graph/row-marks.js';
import type { Run } from '../graph/runs.js';
import type { PlacedSpill, Spills } from './spills.js';

/** Cells that a formula turned out to read through INDIRECT or OFFSET. */
interface FoundRead extends Area {
  readonly run: Run;
  readonly row: number;
}

/** Marks the formulas that have to be computed again, and all that follow from them. */
export class Staleness {
  /** The columns that have, or had, stale cells. */
  readonly columns = new Set<LiveColumn>();
  readonly #marks: RowMarks[] = [];
  #markedCount = 0;
  readonly #changed: Stretch[] = [];
  readonly #newlyStale: Stretch[] = [];
  readonly #foundReads: (AreaIndex<FoundRead> | undefined)[] = [];

  constructor(
    readonly book: LiveWorkbook,
    readonly graph: Graph,
    readonly spills: Spills,
    /** Called for each run whose inputs have changed. */
    readonly onInputChanged: (run: Run) => void,
  ) {}

  readonly markRows: RowsVisitor = (run, top, bottom) => {
    this.onInputChanged(run);
    const column = this.book.column(run.sheet, run.column) as LiveColumn;
    if (!column.stale) this.#marks.push((column.stale = new RowMarks(column.order.count)));
    column.stale.add(top, bottom, (from, to) => {
      this.#markedCount += to - from;
      this.columns.add(column);
      this.#newlyStale.push({ column, top: from, bottom: to });
    });
  };

  /** The fraction of the marked cells that have been computed. */
  get progress(): number {
    return 1 - this.#marks.reduce((count, { size }) => count + size, 0) / this.#markedCount;
  }

  markRun(run: Run): void {
    this.markRows(run, run.top, run.bottom);
  }

  markAnchor({ anchor, top }: PlacedSpill): void {
    this.markRows(this.graph.runAt(anchor.sheet, anchor.index, top), top, top + 1);
  }

  /** What these cells hold may be different: a value or a formula was entered or removed. */
  markEntered(column: LiveColumn, top: number, bottom: number): void {
    const { sheet, index } = column;
    let shownUntil = top;
    this.graph.forEachRun(sheet, index, top, bottom, (run, from, to) => {
      this.markRows(run, from, to);
      if (run.formula) return;
      // A column formula is about to fill its rows, and may leave them as they are.
      column.showInput(shownUntil, from);
      shownUntil = to;
    });
    column.showInput(shownUntil, bottom);
    for (const spill of this.spills.overlapping(sheet, { top, bottom, left: index, right: index + 1 }))
      this.markAnchor(spill);
    this.#changed.push({ column, top, bottom });
  }

  /** A cell shows another value, though neither its entry nor what its formula reads has changed. */
  markChanged(column: LiveColumn, row: number): void {
    this.#changed.push({ column, top: row, bottom: row + 1 });
  }

  /** A spill has filled or left its cells. */
  markSpilled(spill: PlacedSpill): Stretch[] {
    const stretches: Stretch[] = [];
    for (let index = spill.left; index < spill.right; index++) {
      const top = index === spill.left ? spill.top + 1 : spill.top;
      const column = this.book.column(spill.anchor.sheet, index) as LiveColumn;
      if (top < spill.bottom) stretches.push({ column, top, bottom: spill.bottom });
    }
    this.#changed.push(...stretches);
    return stretches;
  }

  /** Notes a read that the graph doesn't know of, in case a spill changes those cells later on. */
  noteRead(run: Run, row: number, { column, top, bottom }: Stretch): void {
    (this.#foundReads[column.sheet] ??= new AreaIndex()).add({
      top,
      bottom,
      left: column.index,
      right: column.index + 1,
      run,
      row,
    });
  }

  /** Marks every formula that depends, directly or not, on the cells marked since the last call. */
  spread(): void {
    for (;;) {
      const stale = this.#newlyStale.pop();
      const next = stale ?? this.#changed.pop();
      if (!next) return;
      const { column, top, bottom } = next;
      if (stale) for (const spill of this.spills.takeAnchoredIn(column, top, bottom)) this.#withdraw(spill);
      this.graph.forEachReader(column.sheet, column.index, top, bottom, this.markRows);
      this.#foundReads[column.sheet]?.forEachOverlap(column.index, top, bottom, ({ run, row }) =>
        this.markRows(run, row, row + 1),
      );
    }
  }

  /** A stale formula's spill goes at once, so that no result depends on what an earlier one happened to be. */
  #withdraw(spill: PlacedSpill): void {
    if (spill.isBlocked) return;
    for (const { column, top, bottom } of this.markSpilled(spill)) column.showInput(top, bottom);
    for (const waiting of this.spills.overlapping(spill.anchor.sheet, spill)) this.markAnchor(waiting);
  }
}
