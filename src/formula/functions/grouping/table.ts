// The table that GROUPBY and PIVOTBY give. GROUPBY's is PIVOTBY's without fields across.
import { ERRORS, type Scalar } from '../../../values/scalar.js';
import { toBoolean, toText } from '../../coerce.js';
import type { Lambda } from '../../evaluate/frame.js';
import { buildGrid, type Grid } from '../../grid.js';
import { STEPS_PER_VALUE, orRaise, raise, spend } from '../../runtime.js';
import { positionsUpTo } from '../arrays/lines.js';
import { groupsOf, labelOf, linesOf, type AxisLayout, type RecordGroup } from './axis.js';
import { measurer, measuresOf, type LambdaMeasure } from './measures.js';

/** One axis as the formula asks for it. */
export interface AxisRequest extends Pick<AxisLayout, 'totalDepth' | 'order' | 'isFlat'> {
  readonly fields?: Grid;
}

export interface TableRequest {
  readonly down: AxisRequest;
  readonly across: AxisRequest;
  readonly values: Grid;
  readonly fn: Lambda;
  /** Excel's code: 1 if the data starts with headers, plus 2 if the result is to show some. */
  readonly headers?: number;
  readonly filter?: Grid;
  /** Excel's code for what a share is taken of. */
  readonly relativeTo: number;
}

/** By `relativeTo`: the column, the row, everything, the parent column and the parent row. */
const WHOLES: ((row: RecordGroup, column: RecordGroup) => [RecordGroup, RecordGroup])[] = [
  (row, column) => [rootOf(row), column],
  (row, column) => [row, rootOf(column)],
  (row, column) => [rootOf(row), rootOf(column)],
  (row, column) => [row, column.parent ?? column],
  (row, column) => [row.parent ?? row, column],
];

function rootOf(group: RecordGroup): RecordGroup {
  return group.parent ? rootOf(group.parent) : group;
}

function startsWithHeader({ headers, values }: TableRequest): boolean {
  if (headers !== undefined) return headers % 2 === 1;
  return values.height > 1 && typeof values.get(0, 0) === 'string' && typeof values.get(1, 0) === 'number';
}

function recordsOf(request: TableRequest): number[] {
  const { down, across, values, filter } = request;
  const grids = [down.fields, across.fields, values, filter].filter((grid) => grid !== undefined);
  if (grids.some(({ height }) => height !== values.height) || (filter && filter.width > 1)) raise(ERRORS.value);
  const records = positionsUpTo(Math.max(...grids.map(({ finiteHeight }) => finiteHeight)))
    .slice(Number(startsWithHeader(request)))
    .filter((record) => !filter || orRaise(toBoolean(filter.at(record))));
  return records.length > 0 ? records : raise(ERRORS.calc);
}

/** Makes the function that gives the records which a row and a column of the table share. */
function crossing(allColumns: RecordGroup): (row: RecordGroup, column: RecordGroup) => number[] | undefined {
  const innermostOf: RecordGroup[] = [];
  const file = (group: RecordGroup): void => {
    for (const record of group.records) innermostOf[record] = group;
    group.children.forEach(file);
  };
  file(allColumns);
  const splits = new Map<RecordGroup, Map<RecordGroup, number[]>>();
  const split = ({ records }: RecordGroup): Map<RecordGroup, number[]> => {
    const parts = new Map<RecordGroup, number[]>();
    for (const record of records) {
      for (let column: RecordGroup | undefined = innermostOf[record]; column; column = column.parent) {
        spend(STEPS_PER_VALUE);
        if (!parts.get(column)?.push(record)) parts.set(column, [record]);
      }
    }
    return parts;
  };
  return (row, column) => {
    if (column === allColumns) return row.records;
    if (!splits.has(row)) splits.set(row, split(row));
    return splits.get(row)?.get(column);
  };
}

function arranged(axis: AxisRequest, resultCount: number, resultOf: AxisLayout['resultOf']): AxisLayout {
  const { fields, totalDepth, order, isFlat } = axis;
  const levels = fields?.width ?? 0;
  const isOrderValid = order.every((column) => column !== 0 && Math.abs(column) <= levels + resultCount);
  if (!isOrderValid || Math.abs(totalDepth) > Math.max(1, isFlat ? 0 : levels)) raise(ERRORS.value);
  return { levels, totalDepth, order, isFlat, resultOf };
}

/** One column of results. */
interface Cell extends LambdaMeasure {
  readonly group: RecordGroup;
  readonly index: number;
}

/** The rows above the results, each as its cells over the labels and a way to fill the others. */
function headerRows(
  request: TableRequest,
  across: AxisLayout,
  namesFunctions: boolean,
): { left: Scalar[]; over: (cell: Cell, at: number) => Scalar }[] {
  const namesOf = (grid: Grid | undefined, stem: string): Scalar[] =>
    positionsUpTo(grid?.width ?? 0).map((at) =>
      startsWithHeader(request) ? (grid?.get(0, at) ?? '') : `${stem} ${at + 1}`,
    );
  const showsNames = (request.headers ?? 0) > 1;
  const title = namesOf(request.across.fields, 'Column Field').map(toText).join(', ');
  const valueNames = namesOf(request.values, 'Value');
  return [
    showsNames && across.levels > 0 && { left: [], over: (_: Cell, at: number) => (at === 0 ? title : '') },
    ...positionsUpTo(across.levels).map((level) => ({
      left: [],
      over: ({ group }: Cell) => labelOf(group, level, across),
    })),
    namesFunctions && { left: [], over: nameOf },
    showsNames && { left: namesOf(request.down.fields, 'Row Field'), over: ({ column }: Cell) => valueNames[column] },
  ].filter((row) => row !== false);
}

const nameOf = ({ fn }: LambdaMeasure): string => fn.name ?? 'CUSTOM';

export function summaryTable(request: TableRequest): Grid {
  const records = recordsOf(request);
  const wholeOf = WHOLES[request.relativeTo] ?? raise(ERRORS.value);
  const measures = measuresOf(request.fn, request.values.width);
  const [allRows, allColumns] = [request.down, request.across].map(({ fields }) => groupsOf(fields, records));
  const [shared, apply] = [crossing(allColumns), measurer(request.values)];
  const resultAt = (row: RecordGroup, column: RecordGroup, measure: LambdaMeasure): Scalar => {
    const own = shared(row, column);
    return own ? apply(measure, own, () => shared(...wholeOf(row, column)) ?? own) : '';
  };

  const [first] = measures;
  const down = arranged(request.down, first.length, (row, index) => resultAt(row, allColumns, first[index]));
  const across = arranged(request.across, first.length, (column, index) => resultAt(allRows, column, first[index]));
  const rows = linesOf(allRows, down).flatMap((group) => measures.map((line) => ({ group, line })));
  const cells = linesOf(allColumns, across).flatMap((group) =>
    first.map((measure, index) => ({ ...measure, group, index })),
  );
  const head = headerRows(request, across, first.some(({ fn }) => fn !== request.fn) && first.length > 1);
  const labelCount = down.levels + Number(measures.length > 1);

  return buildGrid(head.length + rows.length, labelCount + cells.length, (y, x) => {
    const cell = cells[x - labelCount];
    if (y < head.length) return cell ? head[y].over(cell, x - labelCount) : (head[y].left[x] ?? '');
    const { group, line } = rows[y - head.length];
    if (cell) return resultAt(group, cell.group, line[cell.index]);
    return x < down.levels ? labelOf(group, x, down) : nameOf(line[0]);
  });
}
