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

/** A group of an outline, end left out. */
export interface OutlineGroup {
  readonly from: number;
  readonly to: number;
  readonly isCollapsed: boolean;
}

/** The group of an outline that has its button on a line, followed for `most` lines. */
export function groupSummedBy(lines: SheetLines, summary: number, most = Infinity): OutlineGroup | undefined {
  const [step, level] = [lines.isSummaryBefore ? 1 : -1, levelAt(lines, summary)];
  let [count, isCollapsed] = [0, true];
  for (let line = summary + step; levelAt(lines, line) > level && (count < most || isCollapsed); line += step) {
    isCollapsed &&= lines.at(line)?.isHidden === true;
    count++;
  }
  const from = step > 0 ? summary + 1 : summary - count;
  return count === 0 ? undefined : { from, to: from + count, isCollapsed };
}

/** By line, the fields that leave a group closed or open. Groups within it that were closed by themselves stay closed. */
export function foldingOf(lines: SheetLines, { from, to, isCollapsed }: OutlineGroup): Map<number, LineFormat> {
  const changes = new Map<number, LineFormat>();
  for (let line = from; line < to; line++) changes.set(line, { isHidden: isCollapsed || undefined });
  for (let line = from; line < to && !isCollapsed; line++) {
    const inner = lines.at(line)?.isCollapsed ? groupSummedBy(lines, line) : undefined;
    for (let at = inner?.from ?? to; at < (inner?.to ?? to); at++) changes.set(at, { isHidden: true });
  }
  const summary = lines.isSummaryBefore ? from - 1 : to;
  if (summary >= 0 && summary < lines.count) changes.set(summary, { isCollapsed: isCollapsed || undefined });
  return changes;
}
