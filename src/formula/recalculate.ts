import { LIMITS } from '../base/limits.js';
import { runToEnd, type Sliced } from '../base/slices.js';
import type { Edit, Secrets } from '../store/edit.js';
import { growTo } from '../store/edits.js';
import { reachArea } from '../store/tables/grow.js';
import { recordTableAt, tablesOf } from '../store/tables/table.js';
import type { Sheet, Workbook } from '../store/workbook.js';
import { withResultsOf } from './calculate/borrow.js';
import { Calculation } from './calculate/calculation.js';
import { markChanges } from './calculate/changes.js';
import { Meter } from './calculate/meter.js';
import { isOpenToAgents, type PlacedSpill } from './calculate/spills.js';
import { beginEdit } from './edit.js';
import type { LiveColumn } from './evaluate/live-column.js';
import { loadedFunctionCount, startLoading } from './functions/loading.js';
import { graphOf, hasFormulas, makingGraph } from './graph/graph.js';
import type { Taint } from './graph/taint.js';
import { agentTaint, secretTaint } from './privacy.js';

/**
 * How often a sheet may grow for one spill. A spill that needs more depends on the sheet's size, and would never fit.
 */
const GROWTHS_FOR_ONE_SPILL = 3;

/** What results depend on besides the workbook. */
interface Moment {
  readonly day: string;
  readonly functionCount: number;
}

const momentsOfResults = new WeakMap<Workbook, Moment>();

const keyOf = (anchor: LiveColumn, row: number): string => `${anchor.sheet} ${anchor.index} ${row}`;

/** Says which cells agents' formulas may read and fill. */
function locksOf({ sheets }: Workbook, taint: Taint | undefined): string {
  const locked = sheets
    .flatMap(tablesOf)
    .map(({ id, columns }) =>
      columns.flatMap((column) =>
        isOpenToAgents(column) ? [] : [id, column.key, column.agentReadable, column.isForbidden],
      ),
    );
  return JSON.stringify([locked.flat(), taint?.spills, taint?.privateFilters]);
}

/** Grows a sheet for the spills that run past its edge. One in a declared table's records takes the table along. */
function makeRoom(edit: Edit, sheet: Sheet, spills: readonly PlacedSpill[]): void {
  for (const { anchor, top, left, bottom, right } of spills) {
    const table = recordTableAt(sheet, anchor.column, sheet.order.slotAt(top));
    if (table?.def.origin === 'declared') reachArea(edit, sheet.id, { top, left, bottom, right });
  }
  const farthest = (side: 'bottom' | 'right'): number => spills.reduce((most, spill) => Math.max(most, spill[side]), 0);
  growTo(edit, sheet.id, farthest('bottom'), farthest('right'));
}

/** Grows the sheets that have private formulas which may spill, by the same whatever those give. Says whether any grew. */
function reserveRoom(edit: Edit, secrets: Secrets | undefined): boolean {
  const { workbook } = edit;
  const taint = secrets ? secretTaint(workbook, secrets) : agentTaint(workbook);
  for (const [at, { rowCount, columnCount }] of taint?.room ?? []) {
    const { id, remote } = workbook.sheets[at];
    if (!remote) growTo(edit, id, Math.min(rowCount, LIMITS.rowsInSheet), Math.min(columnCount, LIMITS.columnsInSheet));
  }
  return edit.workbook !== workbook;
}

/** One recalculation, with the further passes that a change of privacy or of a sheet's size calls for. */
class Recalculation {
  readonly #moment: Moment = { day: new Date().toDateString(), functionCount: loadedFunctionCount() };
  readonly #runaways = new Set<string>();

  constructor(
    readonly workbook: Workbook,
    readonly before: Workbook | undefined,
    readonly secrets?: Secrets,
    readonly meter = new Meter(workbook),
  ) {}

  /** An edit that ends in the results. Its patches are the rows and columns that spills have added. */
  *run(): Sliced<Edit> {
    yield* makingGraph(this.workbook);
    const trial = beginEdit(this.workbook);
    const growths = new Map<string, number>();
    for (let before = this.before, isFirst = true; ; isFirst = false) {
      reserveRoom(trial, this.secrets);
      const { result, cramped } = yield* this.#settle(trial.workbook, before, isFirst);
      momentsOfResults.set(result, this.#moment);
      trial.setResults(result);
      if (cramped.length === 0 && !reserveRoom(trial, this.secrets)) return trial;
      const known = this.#runaways.size;
      for (const key of cramped.map(({ anchor, top }) => keyOf(anchor, top))) {
        growths.set(key, (growths.get(key) ?? 0) + 1);
        if ((growths.get(key) ?? 0) > GROWTHS_FOR_ONE_SPILL) this.#runaways.add(key);
      }
      // Starting again leaves none of the rows that were added for them.
      if (this.#runaways.size > known) return yield* this.run();
      result.sheets.forEach((sheet, at) =>
        makeRoom(
          trial,
          sheet,
          cramped.filter(({ anchor }) => anchor.sheet === at),
        ),
      );
      before = result;
    }
  }

  *#settle(
    workbook: Workbook,
    before: Workbook | undefined,
    isFirst: boolean,
  ): Sliced<{ result: Workbook; cramped: PlacedSpill[] }> {
    const hasAgents = graphOf(workbook).agentRuns.length > 0;
    const taint = agentTaint(workbook);
    let areLocksNew =
      hasAgents && before !== undefined && locksOf(before, agentTaint(before)) !== locksOf(workbook, taint);
    for (const taints = taint ? [taint] : []; ; areLocksNew = true) {
      const calculation = this.#begin(workbook, before, taints, isFirst);
      if (areLocksNew) for (const run of calculation.graph.agentRuns) calculation.staleness.markRun(run);
      const result = yield* calculation.finish();
      // A private formula may have spilled into columns that agents' formulas were free to read during the pass.
      const outcome = taint && agentTaint(result);
      if (outcome && !taints.some(({ spills }) => spills === outcome.spills)) {
        taints.push(outcome);
        continue;
      }
      const spills = result.sheets.flatMap((_, sheet) => calculation.spills.inSheet(sheet));
      return { result, cramped: spills.filter(({ needsRoom }) => needsRoom) };
    }
  }

  #begin(workbook: Workbook, before: Workbook | undefined, taints: readonly Taint[], isFirst: boolean): Calculation {
    const isRunaway = (anchor: LiveColumn, row: number): boolean => this.#runaways.has(keyOf(anchor, row));
    const secret = this.secrets && secretTaint(workbook, this.secrets);
    const calculation = new Calculation(workbook, { meter: this.meter, taints, secret, isRunaway });
    const { graph, staleness } = calculation;
    const then = before && momentsOfResults.get(before);
    markChanges(staleness, before);
    for (const run of graph.restless) {
      const { isVolatile, isDaily, readsAnywhere } = run.program;
      if (readsAnywhere || (isVolatile && isFirst) || (isDaily && then?.day !== this.#moment.day))
        staleness.markRun(run);
    }
    if (then?.functionCount !== this.#moment.functionCount) {
      for (const run of graph.runs) if (run.program.usesLazyFunction) staleness.markRun(run);
    }
    for (const name of graph.missingFunctions) startLoading(name);
    return calculation;
  }
}

/** Brings the results in an edit up to date with its patches. A spill past a sheet's edge adds rows or columns to it. */
export function* recalculating(edit: Edit): Sliced<void> {
  const { before, patches } = edit.takeUnsettled();
  const { workbook, lender } = edit;
  if (patches.length === 0 || !hasFormulas(workbook)) return;
  edit.lender = undefined;
  const start = lender ? withResultsOf(lender, workbook) : workbook;
  const settled = yield* new Recalculation(
    start,
    lender ?? before,
    edit.secrets,
    new Meter(workbook, edit.isBounded),
  ).run();
  edit.applyAll(settled.patches);
  edit.takeUnsettled();
  edit.setResults(settled.workbook);
}

/** {@link recalculating} in one go. */
export const recalculate = (edit: Edit): void => runToEnd(recalculating(edit));

/** The workbook with every formula computed, or only those that may give other results than in `before`. */
export function calculateAll(workbook: Workbook, before?: Workbook): Workbook {
  return hasFormulas(workbook) ? runToEnd(new Recalculation(workbook, before).run()).workbook : workbook;
}

/** Makes the caller wait while any cell reads #BUSY! for want of a function. */
export function checkFunctionsLoaded(workbook: Workbook): void {
  for (const name of hasFormulas(workbook) ? graphOf(workbook).missingFunctions : []) {
    const loading = startLoading(name);
    if (loading) throw loading;
  }
}
