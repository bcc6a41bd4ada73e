import { fail } from '../../base/failure.js';
import { usedArea } from '../../store/filled-cells.js';
import type { Offset, Placement } from '../../store/looks/drawings.js';
import { findSheet } from '../../store/lookup.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import { areaAddress, overlaps, parseArea, type Area } from '../../values/address.js';
import { quote } from '../../values/names.js';
import { floatingOn } from './objects.js';

const CORNER: Offset = { x: 0, y: 0 };
const USUAL_SIZE = { width: 480, height: 288 };
/** The rows and columns that this size takes of Excel's usual cells. */
const USUAL_SPAN = { rows: 15, columns: 8 };
/** An anchor's last cell must be one that Excel has. */
const LAST = { row: 1_048_575, column: 16_383 };

function startingAt(top: number, left: number): Area {
  return { top, left, bottom: top + USUAL_SPAN.rows, right: left + USUAL_SPAN.columns };
}

/** The sheet that `at` names, else `home`. */
export function sheetAt(workbook: Workbook, home: Sheet, at: string | undefined): Sheet {
  const name = parseArea(at ?? '')?.sheet;
  return name === undefined
    ? home
    : (findSheet(workbook.sheets, name) ?? fail('not_found', `There is no sheet ${quote(name)}.`));
}

/**
 * The place of something that covers a range. Offsets say where it starts in the first cell and ends in the last. One
 * cell alone is its corner, and it keeps the size that it `had`.
 */
export function placementAt(
  at: string,
  offsets: { from?: Offset; to?: Offset } = {},
  had?: Partial<Placement>,
): Placement {
  const { from = CORNER, to } = offsets;
  const area = parseArea(at);
  if (!area || area.bottom > LAST.row || area.right > LAST.column)
    fail(
      'invalid_argument',
      `"at" must be the cells to cover, such as F2:M16, or the first of them, and not ${quote(at)}.`,
    );
  const { top, left, bottom, right } = area;
  if (to) return { ranges: [areaAddress(area)], from, to, size: undefined };
  // It ends where the next cell starts, however wide the columns are.
  if (bottom - top > 1 || right - left > 1)
    return {
      ranges: [areaAddress({ top, left, bottom: bottom + 1, right: right + 1 })],
      from,
      to: CORNER,
      size: undefined,
    };
  const old = parseArea(had?.ranges?.[0] ?? '');
  const moved = old
    ? { top, left, bottom: top + old.bottom - old.top, right: left + old.right - old.left }
    : startingAt(top, left);
  const size = had?.to ? undefined : (had?.size ?? USUAL_SIZE);
  return {
    ranges: [areaAddress(moved)],
    from: offsets.from ?? (size ? CORNER : (had?.from ?? CORNER)),
    to: had?.to,
    size,
  };
}

/** A place beside a sheet's cells, from a row down, that nothing floats over yet. */
export function freePlace(sheet: Sheet, row = 1): Placement {
  const used = usedArea(sheet);
  const taken = floatingOn(sheet).flatMap(({ ranges = [] }) => parseArea(ranges[0] ?? '') ?? []);
  let area = startingAt(row, Math.min(used ? used.right + 1 : 1, LAST.column - USUAL_SPAN.columns));
  for (const other of taken.sort((a, b) => a.top - b.top))
    if (overlaps(area, other)) area = startingAt(other.bottom + 1, area.left);
  return { ranges: [areaAddress(area)], from: CORNER, size: USUAL_SIZE };
}
