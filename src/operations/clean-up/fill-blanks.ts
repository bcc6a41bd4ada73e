import { fail } from '../../base/failure.js';
import { mapInTurn, type Sliced } from '../../base/slices.js';
import { countMarks, markCells } from '../../query/filter/scan.js';
import { aggregateGroups } from '../../query/group/aggregate.js';
import { oneGroup } from '../../query/group/grouping.js';
import { findingIndexes, pickSlots, type Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import { cellAt, findCoded, pickCells, repeatCell, type Cells } from '../../store/vectors/cells.js';
import { toScalar } from '../../values/convert.js';
import { quote } from '../../values/names.js';
import { fitsType, type Scalar } from '../../values/scalar.js';
import { readingForCopy } from '../cells/private-cells.js';
import type { WriteContext } from '../define.js';
import { targetingRows } from '../rows/target-rows.js';
import { entryType, writingRecords } from '../rows/write-records.js';
import { columnToClean, isEntered } from './column-checks.js';
import type { FillInput } from './input-schemas.js';

export interface FillReport {
  readonly cellsChanged: number;
  /** Cells that are still empty: they are computed, or have no neighbour to copy. */
  readonly unfilled: number;
  /** Tells of text such as "NA" that was left, since it is often what was meant. */
  readonly note?: string;
}

/** For each item, the nearest one in the given direction that isn't empty; -1 if there is none. */
function nearestFilled(isEmpty: Uint8Array, direction: 'down' | 'up'): Int32Array {
  const nearest = new Int32Array(isEmpty.length);
  const step = direction === 'down' ? 1 : -1;
  for (let i = step === 1 ? 0 : isEmpty.length - 1, last = -1; i >= 0 && i < isEmpty.length; i += step) {
    nearest[i] = last = isEmpty[i] ? last : i;
  }
  return nearest;
}

function filler(
  { method, value }: FillInput,
  { id, type, zone }: Pick<Column, 'id' | 'type' | 'zone'>,
  cells: Cells,
  locale: string,
): Scalar {
  if (method === 'value') return toScalar(value, type, zone);
  const fn = method === 'mean' ? 'avg' : 'median';
  const result = cellAt(aggregateGroups(cells, oneGroup(cells.length), { fn, type, locale }), 0);
  if (typeof result === 'number') return type === 'date' ? Math.round(result) : result;
  return fail(
    'invalid_argument',
    `Column ${quote(id)} has no ${method} in the chosen rows, which hold ${result === null ? 'no numbers' : String(result)}. To fill text such as "NA", set misfits to true and leave out where.`,
  );
}

function* fillColumn(input: FillInput, context: WriteContext, column: Column, slots: Slots): Sliced<FillReport> {
  const { method } = input;
  const cells = yield* method === 'value' ? column.values.gathering(slots) : readingForCopy(column, slots);
  const isBlank = (value: Scalar): boolean => value === null || (typeof value === 'string' && value.trim() === '');
  const isMisfit = (value: Scalar): boolean =>
    typeof value === 'string' && !isBlank(value) && !fitsType(value, column.type);
  const isEmpty = yield* markCells(cells, {
    other: (value) => isBlank(value) || (input.misfits === true && isMisfit(value)),
  });
  const left = input.misfits ? -1 : findCoded(cells, isMisfit);
  const nearest = method === 'down' || method === 'up' ? nearestFilled(isEmpty, method) : undefined;
  const gaps = yield* findingIndexes(
    slots,
    (slot, i) => isEmpty[i] === 1 && nearest?.[i] !== -1 && isEntered(column, slot),
  );
  const filling = nearest
    ? pickCells(
        cells,
        gaps.map((i) => nearest[i]),
      )
    : repeatCell(
        filler(input, { id: column.id, type: entryType(context.table, column) }, cells, context.workbook.locale),
        gaps.length,
      );
  const cellsChanged = yield* writingRecords(context.edit, context.table, column, pickSlots(slots, gaps), filling);
  const note =
    left < 0
      ? undefined
      : `Column ${quote(column.id)} also holds text such as ${quote(cellAt(cells, left))}, which misfits:true fills too.`;
  return { cellsChanged, unfilled: countMarks(isEmpty) - gaps.length, note };
}

export function* runFillBlanks(input: FillInput, context: WriteContext): Sliced<FillReport> {
  if ((input.method === 'value') !== (input.value !== undefined && input.value !== null)) {
    fail('invalid_argument', 'Give either a value, or one of the methods down, up, mean and median.');
  }
  const slots = yield* targetingRows(context, input);
  const columns = new Set(input.columns.map((name) => columnToClean(context.table, name)));
  const reports = yield* mapInTurn([...columns], (column) => fillColumn(input, context, column, slots));
  const total = (field: 'cellsChanged' | 'unfilled'): number => reports.reduce((sum, report) => sum + report[field], 0);
  const note = reports.flatMap((report) => report.note ?? []).join(' ');
  return { cellsChanged: total('cellsChanged'), unfilled: total('unfilled'), ...(note && { note }) };
}
