import { fail } from '../../base/failure.js';
import type { Sliced } from '../../base/slices.js';
import { mappingDistinct } from '../../query/group/distinct.js';
import { filteringSlots, findingIndexes, pickSlots } from '../../store/rows/slots.js';
import { cellAt, pickCells } from '../../store/vectors/cells.js';
import { foldCase } from '../../values/compare.js';
import { toScalar, toValue } from '../../values/convert.js';
import { isDateSerial, isoFromSerial } from '../../values/dates.js';
import { quote } from '../../values/names.js';
import { isDateType, type ColumnType, type Scalar, type Value } from '../../values/scalar.js';
import type { WriteContext } from '../define.js';
import { targetingRows } from '../rows/target-rows.js';
import { entryType, writingRecords } from '../rows/write-records.js';
import { columnToClean, isEntered } from './column-checks.js';
import type { MapInput } from './input-schemas.js';

export interface MapReport {
  readonly cellsChanged: number;
  /** The values in `from` that no cell holds. */
  readonly notFound?: Value[];
  /** Cells that would have changed, had they not been computed. */
  readonly skipped?: { readonly computed: number };
}

/** What a value is matched by: its text, without case and outer spaces. */
export function matchKey(value: Scalar, type: ColumnType): string | null {
  if (value === null) return null;
  const isDate = typeof value === 'number' && isDateType(type) && isDateSerial(value);
  return foldCase(isDate ? isoFromSerial(value) : String(value).trim());
}

export function* runMapValues(
  { column: name, mappings, ...target }: MapInput,
  context: WriteContext,
): Sliced<MapReport> {
  const column = columnToClean(context.table, name);
  const { type, zone } = column;
  const pairs = mappings.flatMap(({ from, to }) =>
    from.map((value) => [toScalar(value, type, zone), toScalar(to, entryType(context.table, column), zone)]),
  );
  const targets = new Map<string | null, Scalar>();
  for (const [from, to] of pairs) {
    const known = targets.get(matchKey(from, type));
    if (known !== undefined && known !== to)
      fail('invalid_argument', `${quote(from)} is mapped to both ${quote(known)} and ${quote(to)}.`);
    targets.set(matchKey(from, type), to);
  }
  for (const [, to] of pairs)
    if (typeof to === 'string' && !targets.has(matchKey(to, type))) targets.set(matchKey(to, type), to);

  const slots = yield* targetingRows(context, target);
  const before = yield* column.values.gathering(slots);
  const found = new Set<string | null>();
  const after = yield* mappingDistinct(before, (value) => {
    const key = matchKey(value, type);
    const mapped = targets.get(key);
    if (mapped !== undefined) found.add(key);
    return mapped === undefined ? value : mapped;
  });
  const differing = yield* findingIndexes(slots, (_, i) => cellAt(before, i) !== cellAt(after, i));
  const entered = yield* filteringSlots(differing, (i) => isEntered(column, slots[i]));
  const cellsChanged = yield* writingRecords(
    context.edit,
    context.table,
    column,
    pickSlots(slots, entered),
    pickCells(after, entered),
  );
  const notFound = pairs.filter(([from]) => !found.has(matchKey(from, type))).map(([from]) => toValue(from, type));
  const computed = differing.length - entered.length;
  return { cellsChanged, ...(notFound.length > 0 && { notFound }), ...(computed > 0 && { skipped: { computed } }) };
}
