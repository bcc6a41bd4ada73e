import { countLeading } from '../../base/search-sorted.js';
import { columnHasFormulas } from '../../store/patches/patch.js';
import type { Sheet, SheetColumn, Workbook } from '../../store/workbook.js';
import type { Area } from '../../values/address.js';
import { compile } from '../evaluate/compile.js';
import type { Expression, ReadExtent } from '../evaluate/frame.js';
import { schemaOf, type WorkbookSchema } from '../evaluate/schema.js';
import { positionOf, type Coordinate } from '../syntax/area-reference.js';
import { AreaIndex } from './area-index.js';
import { placeOf, runsOf, type Run } from './runs.js';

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

/** Which formulas read which cells. It follows from the formulas alone, so versions that differ only in values share it. */
export class Graph {
  readonly runs: readonly Run[];
  /** The runs that can change though no cell that they name has. */
  readonly restless: readonly Run[];
  readonly agentRuns: readonly Run[];
  /** The runs that show a saved value. */
  readonly savedRuns: readonly Run[];
  readonly dataTableCount: number;
  readonly missingFunctions: ReadonlySet<string>;
  readonly #runsByColumn: Run[][][];
  readonly #subtotals: readonly Run[];
  readonly #edges: AreaIndex<Edge>[];

  constructor(
    readonly schema: WorkbookSchema,
    sheets: readonly Sheet[],
  ) {
    this.#runsByColumn = sheets.map((sheet, at) => sheet.columns.map((_, i) => runsOf(schema, at, i, sheet)));
    this.#edges = sheets.map(() => new AreaIndex());
    this.runs = this.#runsByColumn.flat(2);
    this.restless = this.runs.filter(({ program }) => program.isVolatile || program.isDaily || program.readsAnywhere);
    this.#subtotals = this.runs.filter(({ program }) => program.skipsHiddenRows);
    this.savedRuns = this.runs.filter(({ formula }) => formula?.saved);
    this.agentRuns = this.runs.filter((run) => run.byAgent);
    this.dataTableCount = this.runs.filter(({ program }) => program.whatIf).length;
    this.missingFunctions = new Set(this.runs.flatMap(({ program }) => program.missingFunction ?? []));
    for (const run of this.runs) {
      for (const extent of run.program.reads) {
        const [top, bottom] = rowsRead(extent, run.top, run.bottom);
        if (top < bottom)
          this.#edges[extent.sheet].add({ top, bottom, left: extent.left, right: extent.right, run, extent });
      }
    }
  }

  /** Visits the parts of a column's runs that lie in the rows `top` to `bottom`. */
  forEachRun(sheet: number, column: number, top: number, bottom: number, visit: RowsVisitor): void {
    const runs = this.#runsByColumn[sheet][column];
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
    const runs = this.#runsByColumn[sheet][column];
    return runs[firstEndingAfter(runs, row)];
  }

  /** A column's runs from top to bottom. */
  runsIn(sheet: number, column: number): readonly Run[] {
    return this.#runsByColumn[sheet][column];
  }

  /** The runs whose results may depend on which of a sheet's rows are hidden. */
  subtotalsOver(sheet: number): Run[] {
    return this.#subtotals.filter(
      ({ program }) => program.readsAnywhere || [...program.reads].some((extent) => extent.sheet === sheet),
    );
  }

  /** False only if the column neither holds a formula nor is named by one. */
  involves(sheet: number, column: number): boolean {
    return this.#runsByColumn[sheet][column].length > 0 || this.#edges[sheet].mayTouch(column);
  }

  /** Visits the formulas that name any of these cells. */
  forEachReader(sheet: number, column: number, top: number, bottom: number, visit: RowsVisitor): void {
    this.#edges[sheet].forEachOverlap(column, top, bottom, ({ run, extent }) =>
      visitReaders(run, extent, top, bottom, visit),
    );
  }
}

function firstEndingAfter(runs: readonly Run[], row: number): number {
  return countLeading(runs, ({ bottom }) => bottom <= row);
}

const GRAPHS_KEPT = 3;
const recentGraphs = new WeakMap<WorkbookSchema, { inputs: unknown[]; graph: Graph }[]>();

/** A column's column formulas as text, to be compared with those of another version. */
export function columnFormulasOf(fields: SheetColumn['fields']): string {
  let text = '';
  for (const id in fields) text += `${id} ${!fields[id].formulaByAgent} ${fields[id].formula}\n`;
  return text;
}

export function graphOf(workbook: Workbook): Graph {
  const schema = schemaOf(workbook);
  const inputs = workbook.sheets.flatMap(({ order, columns }) => [
    order,
    ...columns.flatMap(({ formulas, fields }) => [formulas, columnFormulasOf(fields)]),
  ]);
  const recent = recentGraphs.get(schema) ?? [];
  const known = recent.find((other) => other.inputs.every((input, i) => input === inputs[i]));
  if (known) return known.graph;
  const graph = new Graph(schema, workbook.sheets);
  recentGraphs.set(schema, [{ inputs, graph }, ...recent].slice(0, GRAPHS_KEPT));
  return graph;
}

/** Whether any formula, or a result left by one, is in the workbook. */
export function hasFormulas({ sheets }: Workbook): boolean {
  return sheets.some(
    ({ columns, spills }) =>
      spills.length > 0 || columns.some((column) => columnHasFormulas(column) || column.values !== column.input),
  );
}
