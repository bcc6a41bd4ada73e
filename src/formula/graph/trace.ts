import { LIMITS } from '../../base/limits.js';
import type { Workbook } from '../../store/workbook.js';
import { areaAddress, type Area } from '../../values/address.js';
import { EXCEL_ROWS, writeSheetName } from '../syntax/area-reference.js';
import { AreaIndex } from './area-index.js';
import { graphOf, rowsRead, rowsReading, type Graph } from './graph.js';
import { RowMarks } from './row-marks.js';
import type { Run } from './runs.js';

/** An area on the sheet at a position in the workbook. */
export interface Region extends Area {
  readonly sheet: number;
}

export type TraceDirection = 'precedents' | 'dependents';

/** The formulas of `reader` read cells of `source`. */
export interface Link {
  readonly source: Region;
  readonly reader: Region;
}

export interface Trace {
  /** The nearest come first. */
  readonly links: readonly Link[];
  /** Whether the trace stopped before the end. */
  readonly hasMore: boolean;
  /** Formulas that may belong to the trace, but choose their cells only as they run, as INDIRECT does. */
  readonly indirect: readonly Region[];
}

const MOST_LINKS = 20_000;

/** Such as `Inputs!B2:B9`. */
export function regionAddress({ sheets }: Workbook, region: Region): string {
  return `${writeSheetName(sheets[region.sheet].name)}!${areaAddress(region)}`;
}

export function regionOfRows({ sheet, column }: Pick<Run, 'sheet' | 'column'>, top: number, bottom: number): Region {
  return { sheet, top, bottom, left: column, right: column + 1 };
}

/** The regions, with those that together make a rectangle joined. Each keeps the place in the list of its first part. */
export function joinRegions<T extends Region>(regions: readonly T[]): T[] {
  type Ranked = T & { rank: number };
  const joinAlong = (list: Ranked[], [start, end, side, otherSide]: (keyof Area)[]): Ranked[] => {
    const compareLines = (a: Region, b: Region): number =>
      a.sheet - b.sheet || a[side] - b[side] || a[otherSide] - b[otherSide];
    const joined: Ranked[] = [];
    for (const region of list.sort((a, b) => compareLines(a, b) || a[start] - b[start])) {
      const last = joined.at(-1);
      if (!last || compareLines(last, region) !== 0 || region[start] > last[end]) joined.push(region);
      else Object.assign(last, { [end]: Math.max(last[end], region[end]), rank: Math.min(last.rank, region.rank) });
    }
    return joined;
  };
  const ranked = regions.map((region, rank) => ({ ...region, rank }));
  const columns = joinAlong(ranked, ['top', 'bottom', 'left', 'right']);
  return joinAlong(columns, ['left', 'right', 'top', 'bottom']).sort((a, b) => a.rank - b.rank);
}

/** Follows references one step at a time. It visits each cell once, so circles end. */
class Tracer {
  readonly indirect: Region[] = [];
  readonly #graph: Graph;
  readonly #spills: AreaIndex<Region>[];
  readonly #visited: (RowMarks | undefined)[][];

  constructor(readonly workbook: Workbook) {
    this.#graph = graphOf(workbook);
    this.#visited = workbook.sheets.map(() => []);
    this.#spills = workbook.sheets.map(({ spills, columns, order }, sheet) => {
      const index = new AreaIndex<Region>();
      const positions = new Map(columns.map(({ key }, at) => [key, at]));
      for (const { columnKey, slot, height, width, isBlocked } of spills) {
        const [top, left = 0] = [order.rowOf(slot), positions.get(columnKey)];
        if (!isBlocked) index.add({ sheet, top, left, bottom: top + height, right: left + width });
      }
      return index;
    });
  }

  precedentsOf(region: Region): Link[] {
    const links: Link[] = [];
    const addReads = (run: Run, top: number, bottom: number): void => {
      const reader = regionOfRows(run, top, bottom);
      if (run.program.readsAnywhere) this.indirect.push(reader);
      for (const extent of run.program.reads) {
        const { sheet, left, right } = extent;
        const [from, to] = rowsRead(extent, top, bottom);
        if (from < to) links.push({ reader, source: this.#bounded({ sheet, left, right, top: from, bottom: to }) });
      }
    };
    this.#forEachNew(region, (column, top, bottom) => {
      this.#graph.forEachRun(region.sheet, column, top, bottom, addReads);
      this.#spills[region.sheet].forEachOverlap(column, top, bottom, (spill) => {
        if (spill.left !== column || spill.top < top)
          this.#graph.forEachRun(region.sheet, spill.left, spill.top, spill.top + 1, addReads);
      });
    });
    return links;
  }

  dependentsOf(region: Region): Link[] {
    const { sheet } = region;
    const links: Link[] = [];
    const addReaders = (column: number, top: number, bottom: number): void => {
      const source = regionOfRows({ sheet, column }, top, bottom);
      const runs = new Set<Run>();
      this.#graph.forEachReader(sheet, column, top, bottom, (run) => runs.add(run));
      for (const run of [...runs].sort((a, b) => a.sheet - b.sheet || a.top - b.top || a.column - b.column)) {
        for (const extent of run.program.reads) {
          const [from, to] = rowsReading(run, extent, top, bottom);
          if (extent.sheet === sheet && extent.left <= column && column < extent.right && from < to)
            for (const reader of this.#withSpills(regionOfRows(run, from, to))) links.push({ source, reader });
        }
      }
    };
    for (const part of this.#withSpills(region)) this.#forEachNew(part, addReaders);
    return links;
  }

  /** Some cells, and what their formulas spill into. */
  #withSpills(region: Region): Region[] {
    const { sheet, left, top, bottom } = region;
    const regions = [region];
    this.#spills[sheet].forEachOverlap(left, top, bottom, (spill) => {
      if (spill.left === left && spill.top >= top) regions.push(spill);
    });
    return bottom - top === 1 && region.right - left === 1 ? regions.slice(-1) : regions;
  }

  /** A reference to whole columns or rows ends where its sheet does. */
  #bounded(region: Region): Region {
    const { order, columns } = this.workbook.sheets[region.sheet];
    const { top, left, bottom, right } = region;
    return {
      ...region,
      bottom: bottom >= EXCEL_ROWS ? Math.max(top + 1, Math.min(bottom, order.count)) : bottom,
      right: right >= LIMITS.columnsInSheet ? Math.max(left + 1, Math.min(right, columns.length)) : right,
    };
  }

  #forEachNew(region: Region, visit: (column: number, top: number, bottom: number) => void): void {
    const { sheet, top, left, bottom, right } = region;
    const { order, columns } = this.workbook.sheets[sheet];
    for (let column = left; column < Math.min(right, columns.length); column++) {
      const marks = (this.#visited[sheet][column] ??= new RowMarks(order.count));
      if (top < order.count) marks.add(top, Math.min(bottom, order.count), (from, to) => visit(column, from, to));
    }
  }
}

/** The references that lead to or from some cells, up to `depth` steps away. */
export function traceFrom(workbook: Workbook, start: Region, direction: TraceDirection, depth: number): Trace {
  const tracer = new Tracer(workbook);
  const isUp = direction === 'precedents';
  const step = (regions: readonly Region[]): Link[] =>
    regions.flatMap((region) => (isUp ? tracer.precedentsOf(region) : tracer.dependentsOf(region)));
  const levels: Link[][] = [];
  let next = step([start]);
  let indirectCount = tracer.indirect.length;
  for (let count = 0; next.length > 0 && levels.length < depth && count < MOST_LINKS;) {
    levels.push(next);
    count += next.length;
    indirectCount = tracer.indirect.length;
    next = step(next.map(({ source, reader }) => (isUp ? source : reader)));
  }
  const indirect = isUp
    ? tracer.indirect.slice(0, next.length > 0 ? indirectCount : undefined)
    : graphOf(workbook).restless.flatMap((run) =>
        run.program.readsAnywhere ? regionOfRows(run, run.top, run.bottom) : [],
      );
  return { links: levels.flat(), hasMore: next.length > 0, indirect };
}
