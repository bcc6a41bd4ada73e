// A sheet's rows and its columns as one kind of thing, for what holds for both: hiding and outlines.

import { columnLetters } from '../../values/address.js';
import type { Sheet } from '../workbook.js';
import type { LineFormat } from './settings.js';

export type Axis = 'rows' | 'columns';

/** A sheet's rows or its columns, by stored position. */
export interface SheetLines {
  readonly count: number;
  /** A group's button is on the line before it, not after it. */
  readonly isSummaryBefore: boolean;
  at(line: number): LineFormat | undefined;
  /** The A1 range of some lines, end left out. */
  address(from: number, to: number): string;
}

export function linesOf({ order, rowFormats, columns, settings }: Sheet, axis: Axis): SheetLines {
  const isRows = axis === 'rows';
  const count = isRows ? order.count : columns.length;
  const nameOf = (line: number): string => (isRows ? String(line + 1) : columnLetters(line));
  return {
    count,
    isSummaryBefore: (isRows ? settings.summaryRowsAbove : settings.summaryColumnsLeft) === true,
    at: (line) => (line < 0 || line >= count ? undefined : isRows ? rowFormats.get(order.slotAt(line)) : columns[line]),
    address: (from, to) => `${nameOf(from)}:${nameOf(to - 1)}`,
  };
}

export const levelAt = (lines: SheetLines, line: number): number => lines.at(line)?.outlineLevel ?? 0;

/** The group of an outline that has its button on a line, followed for `most` lines. */
export function groupSummedBy(
  lines: SheetLines,
  summary: number,
  most = Infinity,
): { from: number; to: number; isCollapsed: boolean } | undefined {
  const [step, level] = [lines.isSummaryBefore ? 1 : -1, levelAt(lines, summary)];
  let [count, isCollapsed] = [0, true];
  for (let line = summary + step; levelAt(lines, line) > level && (count < most || isCollapsed); line += step) {
    isCollapsed &&= lines.at(line)?.isHidden === true;
    count++;
  }
  const from = step > 0 ? summary + 1 : summary - count;
  return count === 0 ? undefined : { from, to: from + count, isCollapsed };
}
