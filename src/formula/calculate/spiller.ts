import { holdsEntries } from '../../store/tables/table.js';
import type { Field } from '../../store/workbook.js';
import { CellError, ERRORS } from '../../values/scalar.js';
import type { LiveColumn } from '../evaluate/live-column.js';
import { shapeOf } from '../graph/result-shape.js';
import type { Run } from '../graph/runs.js';
import type { Taint } from '../graph/taint.js';
import type { Grid } from '../grid.js';
import { isTainted } from '../privacy.js';
import type { Meter } from './meter.js';
import { comesFirst, isOpenToAgents, type PlacedSpill } from './spills.js';
import type { Staleness } from './staleness.js';

const IN_COLUMN_FORMULA = CellError.of(
  '#SPILL!',
  'A column formula must give one value a row. Use [@name], not [name].',
);
const RUNAWAY = CellError.of(
  '#SPILL!',
  'The result would outgrow its sheet for ever. Put the formula in the first row that it reads.',
);
const PAST_PRIVATE_ROOM = CellError.of(
  '#SPILL!',
  'The result is larger than the room that is kept for it, and its size would tell agents of private values.',
);
/** A formula that refers to its own spill without reading it becomes stale once, which isn't yet a cycle. */
const RETURNS_BEFORE_CYCLE = 3;

/** What a calculation is given besides the workbook. */
export interface Conditions {
  readonly meter: Meter;
  /** The cells that agents' formulas are refused. */
  readonly taints: readonly Taint[];
  /** The cells that whoever made the change may not read, where those are more. */
  readonly secret?: Taint;
  /** Whether the formula in a cell has been found to outgrow its sheet for ever. */
  readonly isRunaway: (anchor: LiveColumn, row: number) => boolean;
}

/** Lays the arrays that formulas give out over the cells beside them. */
export class Spiller {
  /** How often each formula has been made stale by its own spill. */
  readonly #returns = new Map<string, number>();

  constructor(
    readonly staleness: Staleness,
    readonly conditions: Conditions,
  ) {}

  place(run: Run, top: number, array: Grid): void {
    const { staleness } = this;
    const { book, spills } = staleness;
    const anchor = book.column(run.sheet, run.column) as LiveColumn;
    if (!run.formula) return anchor.set(top, IN_COLUMN_FORMULA);
    const spill = {
      anchor,
      top,
      left: run.column,
      bottom: top + array.height,
      right: run.column + array.width,
      isBlocked: false,
    };
    const block = (error: CellError, needsRoom = false): void => {
      anchor.set(top, error);
      spills.add({ ...spill, isBlocked: true, needsRoom });
    };
    const key = `${run.sheet} ${run.column} ${top}`;
    const returns = this.#returns.get(key) ?? 0;
    if (returns >= RETURNS_BEFORE_CYCLE) return block(ERRORS.cycle);
    const rivals = spills.overlapping(run.sheet, spill).filter(({ isBlocked }) => !isBlocked);
    const isClosed = (column: number, from: number): boolean => this.#isClosed(run, column, from, spill.bottom);
    if (rivals.some((rival) => comesFirst(rival, spill)) || spills.isObstructed(run.sheet, spill, isClosed)) {
      return block(ERRORS.spill);
    }
    const isPastEdge = spill.bottom > anchor.order.count || !book.column(run.sheet, spill.right - 1);
    const { taints, secret } = this.conditions;
    if (isTainted(secret ? [secret] : run.byAgent ? [] : taints, run.sheet, run.column, top, top + 1)) {
      const { isTall, width } = shapeOf(staleness.graph.schema, run);
      if (isPastEdge || array.width > width || (array.height > 1 && !isTall)) return block(PAST_PRIVATE_ROOM);
    }
    if (this.conditions.isRunaway(anchor, top)) return block(RUNAWAY);
    if (isPastEdge) return block(ERRORS.spill, true);
    for (const rival of rivals) staleness.markAnchor(rival);
    staleness.spread();
    if (!anchor.stale?.has(top)) this.#fill(spill, array);
    if (anchor.stale?.has(top)) this.#returns.set(key, returns + 1);
  }

  #fill(spill: PlacedSpill, array: Grid): void {
    const { staleness } = this;
    staleness.spills.add(spill);
    spill.anchor.set(spill.top, array.get(0, 0));
    for (const { column, top, bottom } of staleness.markSpilled(spill)) {
      for (let row = top; row < bottom; row++) column.set(row, array.get(row - spill.top, column.index - spill.left));
    }
    staleness.spread();
  }

  /** Whether a table, or privacy, keeps a run's spills out of some rows of a column. */
  #isClosed({ sheet, byAgent }: Run, column: number, top: number, bottom: number): boolean {
    const { book, graph } = this.staleness;
    const { fields } = book.workbook.sheets[sheet].columns[column];
    const isShut = (field?: Field): boolean =>
      field !== undefined && (!holdsEntries(field) || (byAgent && !isOpenToAgents(field)));
    return (
      graph.schema.sheets[sheet].tables.some(
        (table) => table.top < bottom && table.bottom > top && isShut(fields[table.id]),
      ) ||
      (byAgent && isTainted(this.conditions.taints, sheet, column, top, bottom))
    );
  }
}
