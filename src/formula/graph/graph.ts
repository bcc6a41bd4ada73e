import { runToEnd, type Sliced } from '../../base/slices.js';
import { columnHasFormulas } from '../../store/patches/patch.js';
import type { Sheet, SheetColumn, Workbook } from '../../store/workbook.js';
import type { RowOrder } from '../../store/rows/row-order.js';
import type { Area } from '../../values/address.js';
import { compile } from '../evaluate/compile.js';
import type { Expression, ReadExtent } from '../evaluate/frame.js';
import { schemaOf, type WorkbookSchema } from '../evaluate/schema.js';
import { positionOf, type Coordinate } from '../syntax/area-reference.js';
import { AreaIndex } from './area-index.js';
import { firstEndingAfter, isSameColumnFormulas, placeOf, runsOf, type ColumnRuns, type Run } from './runs.js';

/** One reference of a run, with the area that it covers over all the run's rows. */
interface Edge extends Area {
  readonly run: Run;
  readonly extent: ReadExtent;
}

export type RowsVisitor = (run: Run, top: number, bottom: number) => void;

const END_OF_ROWS = 1 << 24;

/** The rows that a reference covers from the rows `top` to `bottom` of its formula. */
export function rowsRead(extent: ReadExtent, top: number, bottom: number): [number, number] {
  const first = Math.min(positionOf(extent.top, top), positionOf(extent.bottom, top));
  const last = Math.max(positionOf(extent.top, bottom - 1), positionOf(extent.bottom, bottom - 1));
  return [Math.max(0, first), Math.min(END_OF_ROWS, last + 1)];
}

function firstRowReaching({ index, isAbsolute }: Coordinate, top: number): number {
  return isAbsolute ? (index >= top ? 0 : Infinity) : top - index;
}

function endOfRowsBefore({ index, isAbsolute }: Coordinate, bottom: number): number {
  return isAbsolute ? (index < bottom ? Infinity : 0) : bottom - index;
}

/** The inverse of {@link rowsRead}: the rows of a run whose reference covers any of the rows `top` to `bottom`. */
export function rowsReading(run: Run, extent: ReadExtent, top: number, bottom: number): [number, number] {
  return [
    Math.max(run.top, Math.min(firstRowReaching(extent.top, top), firstRowReaching(extent.bottom, top))),
    Math.min(run.bottom, Math.max(endOfRowsBefore(extent.top, bottom), endOfRowsBefore(extent.bottom, bottom))),
  ];
}

/** Visits the rows of a run that follow from the rows `top` to `bottom` through one of its references. */
export function visitReaders(run: Run, extent: ReadExtent, top: number, bottom: number, visit: RowsVisitor): void {
  const [from, to] = rowsReading(run, extent, top, bottom);
  if (from >= to) return;
  // Where each row reads the one above, all later rows follow; saying so spares a step for each.
  const readsOwnColumn = extent.sheet === run.sheet && extent.left <= run.column && extent.right > run.column;
  const isChain = readsOwnColumn && !extent.bottom.isAbsolute && extent.bottom.index === -1;
  visit(run, from, isChain ? run.bottom : to);
}

/** By sheet, the edges of a graph and of those that it was made from or gave rise to. It only grows. */
class Edges {
  readonly bySheet: AreaIndex<Edge>[] = [];
  /** The references of all its runs. */
  count = 0;

  add(runs: readonly Run[]): this {
    for (const run of runs) {
      for (const extent of run.program.reads) {
        const [top, bottom] = rowsRead(extent, run.top, run.bottom);
        const { sheet, left, right } = extent;
        if (top < bottom) (this.bySheet[sheet] ??= new AreaIndex()).add({ top, bottom, left, right, run, extent });
        this.count++;
      }
    }
    return this;
  }
}

const referenceCount = (runs: readonly Run[]): number => runs.reduce((sum, { program }) => sum + program.reads.size, 0);

const isRestless = ({ program }: Run): boolean => program.isVolatile || program.isDaily || program.readsAnywhere;

/** Whether a run is in one of the graph's short lists. */
const isListed = (run: Run): boolean =>
  isRestless(run) ||
  run.byAgent ||
  run.program.skipsHiddenRows ||
  Boolean(run.formula?.saved ?? run.program.whatIf ?? run.program.missingFunction);

/** What has become of an earlier graph's runs. */
interface Succession {
  readonly earlier: Graph;
  readonly added: readonly Run[];
  readonly removed: readonly Run[];
}

/** Which formulas read which cells. It follows from the formulas alone, so versions that differ only in values share it. */
export class Graph {
  /** The runs that can change though no cell that they name has. */
  readonly restless: readonly Run[];
  readonly agentRuns: readonly Run[];
  /** The runs that show a saved value. */
  readonly savedRuns: readonly Run[];
  readonly dataTableCount: number;
  readonly missingFunctions: ReadonlySet<string>;
  readonly #listed: readonly Run[];
  readonly #subtotals: readonly Run[];
  readonly #edges: Edges;
  readonly #edgeCount: number;
  #runs?: readonly Run[];

  /** Given a `succession`, it takes time only for the runs that have changed. */
  constructor(
    readonly schema: WorkbookSchema,
    /** By sheet. */
    readonly columns: readonly (readonly ColumnRuns[])[],
    succession?: Succession,
  ) {
    const { earlier, added = this.runs, removed = [] } = succession ?? {};
    this.#edgeCount = (earlier ? earlier.#edgeCount : 0) + referenceCount(added) - referenceCount(removed);
    const isMostlyCurrent = earlier && earlier.#edges.count < this.#edgeCount * 2;
    this.#edges = isMostlyCurrent ? earlier.#edges.add(added) : new Edges().add(this.runs);
    const gone = new Set(removed.filter(isListed));
    const listed = (this.#listed = [...(earlier ? earlier.#listed : []), ...added.filter(isListed)]
      .filter((run) => !gone.has(run))
      .sort((a, b) => a.sheet - b.sheet || a.column - b.column || a.top - b.top));
    this.restless = listed.filter(isRestless);
    this.#subtotals = listed.filter(({ program }) => program.skipsHiddenRows);
    this.savedRuns = listed.filter(({ formula }) => formula?.saved);
    this.agentRuns = listed.filter((run) => run.byAgent);
    this.dataTableCount = listed.filter(({ program }) => program.whatIf).length;
    this.missingFunctions = new Set(listed.flatMap(({ program }) => program.missingFunction ?? []));
  }

  get runs(): readonly Run[] {
    return (this.#runs ??= this.columns.flat().flatMap(({ runs }) => runs));
  }

  /** Visits the parts of a column's runs that lie in the rows `top` to `bottom`. */
  forEachRun(sheet: number, column: number, top: number, bottom: number, visit: RowsVisitor): void {
    const runs = this.columns[sheet][column].runs;
    for (let i = firstEndingAfter(runs, top); i < runs.length && runs[i].top < bottom; i++) {
      visit(runs[i], Math.max(top, runs[i].top), Math.min(bottom, runs[i].bottom));
    }
  }

  compileAt(text: string, sheet: number, row: number, column: number): Expression | undefined {
    const { table } = placeOf(this.schema.sheets[sheet].tables, row, column);
    const { root, problem } = compile(this.schema, { text, sheet, column, row: 0, table });
    return problem ? undefined : root;
  }

  /** The run of a cell that holds a formula. */
  runAt(sheet: number, column: number, row: number): Run {
    const runs = this.columns[sheet][column].runs;
    return runs[firstEndingAfter(runs, row)];
  }

  /** A column's runs from top to bottom. */
  runsIn(sheet: number, column: number): readonly Run[] {
    return this.columns[sheet][column].runs;
  }

  /** The runs whose results may depend on which of a sheet's rows are hidden. */
  subtotalsOver(sheet: number): Run[] {
    return this.#subtotals.filter(
      ({ program }) => program.readsAnywhere || [...program.reads].some((extent) => extent.sheet === sheet),
    );
  }

  /** False only if the column neither holds a formula nor is named by one. */
  involves(sheet: number, column: number): boolean {
    return this.columns[sheet][column].runs.length > 0 || this.#edges.bySheet[sheet]?.mayTouch(column) === true;
  }

  /** Visits the formulas that name any of these cells. */
  forEachReader(sheet: number, column: number, top: number, bottom: number, visit: RowsVisitor): void {
    const areAllOwn = this.#edges.count === this.#edgeCount;
    this.#edges.bySheet[sheet]?.forEachOverlap(column, top, bottom, ({ run, extent }) => {
      if (areAllOwn || this.#has(run)) visitReaders(run, extent, top, bottom, visit);
    });
  }

  #has(run: Run): boolean {
    return run.column < this.columns[run.sheet].length && this.runAt(run.sheet, run.column, run.top) === run;
  }
}

/** Calls alternate between the committed workbook, a draft and their redacted versions. */
const GRAPHS_KEPT = 3;
const RUNS_BETWEEN_PAUSES = 500;
const recentGraphs = new WeakMap<object, Graph[]>();

const isMadeFrom = (known: ColumnRuns | undefined, { formulas, fields }: SheetColumn, order: RowOrder): boolean =>
  known?.formulas === formulas && known.order === order && isSameColumnFormulas(known.fields, fields);

const fits = (graph: Graph, sheets: readonly Sheet[]): boolean =>
  sheets.every(({ columns, order }, at) => columns.every((cells, i) => isMadeFrom(graph.columns[at][i], cells, order)));

function* graphAfter(earlier: Graph | undefined, schema: WorkbookSchema, sheets: readonly Sheet[]): Sliced<Graph> {
  const [added, removed]: (readonly Run[])[][] = [[], []];
  const all: ColumnRuns[][] = [];
  let compiled = 0;
  for (const [at, sheet] of sheets.entries()) {
    const { columns, order } = sheet;
    const known = earlier?.columns[at].slice() ?? [];
    for (const { runs } of known.splice(columns.length)) removed.push(runs);
    for (let column = 0; column < columns.length; column++) {
      if (isMadeFrom(known[column], columns[column], order)) continue;
      const changes = runsOf({ schema, sheet: at, column }, sheet, known[column]);
      const { formulas, fields } = columns[column];
      known[column] = { formulas, fields, order, runs: changes.runs };
      added.push(changes.added);
      removed.push(changes.removed);
      if ((compiled += changes.added.length) < RUNS_BETWEEN_PAUSES) continue;
      compiled = 0;
      yield;
    }
    all.push(known);
  }
  return new Graph(schema, all, earlier && { earlier, added: added.flat(), removed: removed.flat() });
}

/** The graph of a workbook, made from that of a recent version if it isn't there yet. */
export function* makingGraph(workbook: Workbook): Sliced<Graph> {
  const [schema, { sheets }] = [schemaOf(workbook), workbook];
  const recent = recentGraphs.get(schema.family) ?? [];
  const known = recent.find((graph) => graph.schema === schema && fits(graph, sheets));
  if (known) return known;
  const graph = yield* graphAfter(recent.at(0), schema, sheets);
  recentGraphs.set(schema.family, [graph, ...recent].slice(0, GRAPHS_KEPT));
  return graph;
}

export const graphOf = (workbook: Workbook): Graph => runToEnd(makingGraph(workbook));

/** Whether any formula, or a result left by one, is in the workbook. */
export function hasFormulas({ sheets }: Workbook): boolean {
  return sheets.some(
    ({ columns, spills }) =>
      spills.length > 0 || columns.some((column) => columnHasFormulas(column) || column.values !== column.input),
  );
}
