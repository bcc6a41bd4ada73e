// Where the records under a header end.

import { overlaps, type Area } from '../../../values/address.js';
import { MENTIONS_TOTAL } from '../../../values/headings.js';
import type { Sheet } from '../../workbook.js';
import { ROWS_JUDGED, headerRowOf } from './header-row.js';
import { columnBands, isRowFilled } from './regions.js';
import {
  hasWordsOver,
  isSetOff,
  isTypedKind,
  labelsOf,
  prevailingKinds,
  rowShapes,
  usualFill,
  type CellKind,
  type RowShape,
} from './row-shapes.js';
import { isTotalsRow } from './totals-row.js';

/** A table's place: its header, its records and perhaps its totals. */
export interface TablePlace {
  readonly area: Area;
  readonly hasTotals: boolean;
}

/** Totals and notes under the records take at most so many rows. */
const FOOTER_ROWS = 8;
/** Among records that are all text, a blank row has to follow so many to be taken for a slip. */
const LONG_DATA = 5;
const READS_AS_NOTE = /^\s*(?:[*†(]|(?:notes?|sources?)\b)|(?:\S+\s+){6}/i;

/** What a table's first records look like. */
interface Sample {
  readonly first: RowShape;
  readonly fill: number;
  readonly kinds: readonly (CellKind | undefined)[];
}

/** Whether the rows after a blank one are more of the same records. */
function goesOn(sheet: Sheet, records: Area, { first, fill, kinds }: Sample): boolean {
  const under = { ...records, top: records.bottom + 1, bottom: Infinity };
  const rows = rowShapes(sheet, under, 2);
  // The next records may have a heading of their own, such as the name of their group.
  const next = rows.find(({ filled }) => filled >= Math.max(fill * 0.6, Math.min(fill, 2)));
  if (!next || rows[0].row !== under.top || isSetOff(next, first)) return false;
  const clashes = next.kinds.filter(
    (kind, at) => kind !== 'blank' && kinds[at] && kinds[at] !== 'blank' && kinds[at] !== kind,
  );
  if (clashes.length > next.filled / 5 || isTotalsRow(sheet, { ...records, bottom: next.row })) return false;
  if (next.kinds.some((kind, at) => isTypedKind(kind) && kinds[at] === kind)) return true;
  const header = rowShapes(sheet, { ...records, top: records.top - 1 }, 1).at(0);
  const isHeaderAgain = next.values.some((value, at) => value !== null && value === header?.values[at]);
  return records.bottom - records.top >= LONG_DATA && !kinds.some(isTypedKind) && next === rows[0] && !isHeaderAgain;
}

/** The place of a table, less the notes and with the totals among the last rows of these. */
function withFooter(sheet: Sheet, rows: Area, { fill, kinds }: Sample): TablePlace {
  const tail = rowShapes(sheet, { ...rows, top: Math.max(rows.top + 1, rows.bottom - FOOTER_ROWS) });
  const place = (bottom: number, hasTotals: boolean): TablePlace => ({
    area: { ...rows, top: rows.top - 1, bottom },
    hasTotals,
  });
  const isTotal = ({ row }: RowShape): boolean => isTotalsRow(sheet, { ...rows, bottom: row });
  const isFooter = (shape: RowShape): boolean =>
    shape.filled < fill || labelsOf(shape).some((label) => MENTIONS_TOTAL.test(label)) || isTotal(shape);
  const totals = tail.find((shape, at) => tail.slice(at + 1).every(isFooter) && isTotal(shape));
  if (totals) return place(totals.row + 1, true);
  const isNote = (shape: RowShape): boolean => {
    const [label] = labelsOf(shape);
    const isOdd = fill > 2 || hasWordsOver(shape, kinds) || READS_AS_NOTE.test(label);
    return fill > 1 && shape.filled === 1 && labelsOf(shape).length === 1 && isOdd;
  };
  const notes = tail.find((_, at) => tail.slice(at).every(isNote));
  return place(notes?.row ?? rows.bottom, false);
}

/** The place of the table whose header is the first row of an area. Its records may go on under the area. */
export function placeUnder(sheet: Sheet, area: Area, others: readonly Area[], leastBottom = 0): TablePlace {
  const rows = { ...area, top: area.top + 1, bottom: Math.max(area.top + 2, leastBottom) };
  const endFrom = (row: number): number => {
    while (isRowFilled(sheet, row, rows.left, rows.right)) row++;
    return row;
  };
  rows.bottom = endFrom(rows.bottom);
  const shapes = rowShapes(sheet, rows, ROWS_JUDGED);
  if (shapes.length === 0) return { area: { ...rows, top: area.top }, hasTotals: false };
  const sample = { first: shapes[0], fill: usualFill(shapes), kinds: prevailingKinds(shapes) };
  const endsInRecord = (): boolean => {
    const filled = rowShapes(sheet, { ...rows, top: rows.bottom - 1 }).at(0)?.filled ?? 0;
    return filled >= Math.min(sample.fill, 2) && !isTotalsRow(sheet, { ...rows, bottom: rows.bottom - 1 });
  };
  while (goesOn(sheet, rows, sample) && endsInRecord()) {
    const more = { ...rows, top: rows.bottom, bottom: endFrom(rows.bottom + 1) };
    if (others.some((other) => overlaps(other, more))) break;
    rows.bottom = more.bottom;
  }
  return withFooter(sheet, rows, sample);
}

/** The table of a region that is all records, where a blank row sets their header off. */
function placeUnderSpacedHeader(sheet: Sheet, region: Area, others: readonly Area[]): TablePlace[] {
  const area = { ...region, top: region.top - 2 };
  const isBlock = region.bottom - region.top > 2 && region.right - region.left > 1;
  if (!isBlock || area.top < 0 || headerRowOf(sheet, area) !== area.top) return [];
  const place = placeUnder(sheet, area, others, region.bottom);
  return others.some((other) => overlaps(other, place.area)) ? [] : [place];
}

/** The tables in a region. A title that bridges two of them doesn't make them one. */
export function placesIn(sheet: Sheet, region: Area, others: readonly Area[]): TablePlace[] {
  if (others.some((other) => overlaps(other, region))) return [];
  const top = headerRowOf(sheet, region);
  if (top === undefined) return placeUnderSpacedHeader(sheet, region, others);
  const whole = placeUnder(sheet, { ...region, top }, others);
  return columnBands(sheet, whole.area).flatMap((band) => {
    const isWhole = band.left === region.left && band.right === region.right;
    const header = isWhole ? undefined : headerRowOf(sheet, band);
    const place = header === undefined ? isWhole && whole : placeUnder(sheet, { ...band, top: header }, others);
    return place && !others.some((other) => overlaps(other, place.area)) ? place : [];
  });
}
