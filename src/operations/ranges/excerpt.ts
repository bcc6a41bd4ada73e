import { shortened } from '../../base/shortened.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import type { Area } from '../../values/address.js';
import type { Value } from '../../values/scalar.js';
import { datesAsText, rowReader, runsOfRow, toldValue, withoutEmpty, type CellRuns } from './dense-cells.js';

/** The cells of an area, or those at its top and its end. */
export interface Excerpt {
  readonly cells?: CellRuns;
  /** The rows between the two, as `9:120`. */
  readonly rowsLeftOut?: string;
  readonly datesAsText?: string[];
}

/** How much an excerpt may hold. */
export interface Room {
  /** Of JSON. */
  readonly characters: number;
  /** How many filled rows it shows at most, if it can't show all. */
  readonly rows: number;
}

const LAST_ROWS = 2;
const LONGEST_TEXT = 300;
const MOST_RANGES = 12;
/** Bounds the time that a huge area with few filled cells takes. */
const MOST_CELLS_READ = 200_000;

export const lengthOf = (value: unknown): number => JSON.stringify(value).length;

/** The first items whose JSON fits in so many characters. */
export function leading<T>(items: readonly T[], characters: number): T[] {
  const end = items.findIndex((item) => (characters -= lengthOf(item) + 1) < 0);
  return items.slice(0, end < 0 ? undefined : end);
}

interface Line {
  readonly row: number;
  readonly runs: [string, Value[]][];
}

/** Shows an area whole if it fits, and else its first rows and its last. Long text is cut, and ends in an ellipsis. */
export function excerptOf(workbook: Workbook, sheet: Sheet, area: Area, room: Room): Excerpt {
  const read = rowReader(sheet, area, (rules, slot) => shortened(toldValue(rules, slot, workbook), LONGEST_TEXT));
  const mostRows = Math.ceil(MOST_CELLS_READ / (area.right - area.left));
  /** The filled rows from one towards another, as far as they fit, and the row at which that ended. */
  const take = (from: number, to: number, { characters, rows }: Room): { lines: Line[]; end: number } => {
    const lines: Line[] = [];
    let row = from;
    for (; row !== to && lines.length < rows && Math.abs(row - from) < mostRows; row += Math.sign(to - from)) {
      const runs = runsOfRow(read(row), row, area.left);
      if (runs.length === 0) continue;
      if ((characters -= lengthOf(runs) - 2 * runs.length) < 0) break;
      lines.push({ row, runs });
    }
    return { lines, end: row };
  };
  const whole = take(area.top, area.bottom, { ...room, rows: Infinity });
  const isWhole = whole.end === area.bottom;
  const head = isWhole ? whole : take(area.top, area.bottom, { ...room, characters: room.characters * 0.75 });
  const tail = take(area.bottom - 1, head.end - 1, { characters: room.characters / 4, rows: LAST_ROWS });
  const shown = [
    { ...area, bottom: head.end },
    { ...area, top: tail.end + 1 },
  ];
  return withoutEmpty({
    cells: Object.fromEntries([...head.lines, ...tail.lines.toReversed()].flatMap(({ runs }) => runs)),
    rowsLeftOut: tail.end < head.end ? undefined : `${head.end + 1}:${tail.end + 1}`,
    datesAsText: shown.flatMap((part) => datesAsText(sheet, part)).slice(0, MOST_RANGES),
  });
}
