import { parseArea, type Area } from '../../values/address.js';
import { isoFromSerial, isDateSerial } from '../../values/dates.js';
import type { Surroundings } from '../notes.js';
import { countFootnotes } from '../table/footnotes.js';
import { splitTop } from '../table/outline.js';
import { HEAD_ROWS, TAIL_ROWS, type TextRow } from '../table/text-rows.js';
import { addsUp, looksLikeTotal } from '../table/totals.js';
import type { FileReadOptions } from '../types.js';
import { fileStyleAt, valueAt, type FileSheet } from './file-sheet.js';

/** Which of a worksheet's rows, or columns, are kept, and where they go. */
export class Axis {
  /** For each position in the file, how many before it are kept. */
  readonly #keptBefore: Uint32Array;

  constructor(
    /** The file's positions, ascending. */
    readonly kept: readonly number[],
    /** From here on the file is blank. */
    readonly end: number,
  ) {
    this.#keptBefore = new Uint32Array(end + 1);
    for (let at = 0, count = 0; at <= end; at++) {
      this.#keptBefore[at] = count;
      if (kept[count] === at) count++;
    }
  }

  /** The new position of the first one at or after `at` that is kept. The blank ones past the end all are. */
  from(at: number): number {
    return at > this.end ? this.kept.length + at - this.end : this.#keptBefore[at];
  }
}

/** Where the table lies in a worksheet. */
export interface Placement {
  readonly rows: Axis;
  readonly columns: Axis;
  readonly header?: TextRow;
  readonly surroundings: Surroundings;
}

function textRow(sheet: FileSheet, row: number): TextRow {
  const cells = Array.from(sheet.columns, (column, at) => {
    const value = valueAt(sheet, row, at);
    // A formula that was never computed has no value, and is most likely a number.
    if (value === null) return column?.formulas.has(row) ? '0' : '';
    const isDate = fileStyleAt(sheet, row, at).dateType && isDateSerial(value as number);
    return isDate && typeof value === 'number' ? isoFromSerial(value) : String(value);
  });
  return { number: row + 1, cells };
}

/** The range that the file itself calls the table, if it names just one and that has a header. */
function declaredRange({ about: { tables = [], autoFilter }, columns }: FileSheet): Area | undefined {
  const area = tables.length > 1 ? undefined : parseArea(tables[0]?.range ?? autoFilter?.range ?? '');
  // A filter can start on any row, and one with numbers is more likely data.
  return area && columns.some((column) => typeof column?.values.get(area.top) === 'number') ? undefined : area;
}

function isTotal({ columns }: FileSheet, total: TextRow, rows: readonly number[]): boolean {
  const above = rows.filter((row) => row < total.number - 1);
  const sumAt = (at: number): number =>
    above.reduce((sum, row) => {
      const value = columns[at]?.values.get(row);
      return typeof value === 'number' ? sum + value : sum;
    }, 0);
  return looksLikeTotal(total) && addsUp(total, sumAt, above.length);
}

function findFooter(sheet: FileSheet, body: readonly TextRow[], rows: readonly number[], declared?: Area): TextRow[] {
  const hasFormula = ({ number }: TextRow): boolean => sheet.columns.some((column) => column?.formulas.has(number - 1));
  const tail = rows.slice(-TAIL_ROWS).map((row) => textRow(sheet, row));
  const mayGo = (row: TextRow): boolean => !hasFormula(row) && row.number > (declared?.bottom ?? 0);
  const below = tail.splice(
    Math.max(tail.length - countFootnotes(body, tail), tail.findLastIndex((row) => !mayGo(row)) + 1),
  );
  const last = tail.at(-1);
  return last && tail.length > 1 && mayGo(last) && isTotal(sheet, last, rows) ? [last, ...below] : below;
}

/** With `keepsGaps`, empty rows and columns inside the table stay, because formulas may count on them. */
export function placeTable(
  sheet: FileSheet,
  { headerRow, keepFooter }: FileReadOptions,
  keepsGaps: boolean,
): Placement {
  const filled = [...sheet.isFilled.keys()].filter((row) => sheet.isFilled[row]);
  const declared = declaredRange(sheet);
  const isDeclared = declared && sheet.isFilled[declared.top] === 1 && declared.top < HEAD_ROWS;
  const head = filled.slice(0, HEAD_ROWS + (headerRow ?? 0)).map((row) => textRow(sheet, row));
  const top = splitTop(head, headerRow ?? (isDeclared ? declared.top + 1 : undefined));
  const data = filled.slice(head.length - top.data.length);
  const below = keepFooter || headerRow === 0 ? [] : findFooter(sheet, top.data, data, declared);
  data.length -= below.length;

  const used = [...sheet.columns.keys()].filter((at) => {
    const column = sheet.columns[at];
    return (
      column &&
      (top.header?.cells[at].trim() || data.some((row) => column.values.get(row) !== null || column.formulas.has(row)))
    );
  });
  const between = (first: number, last = first - 1): number[] =>
    Array.from({ length: last - first + 1 }, (_, i) => first + i);
  const allRows = between((top.units ?? top.header)?.number ?? data[0] ?? 0, data.at(-1));
  const allColumns = between(used[0] ?? 0, used.at(-1));
  const [rows, columns] = keepsGaps ? [allRows, allColumns] : [data, used];
  const lastColumn = Math.max(
    used.at(-1) ?? -1,
    ...[...top.above, ...below].map(({ cells }) => cells.findLastIndex(Boolean)),
  );
  return {
    rows: new Axis(rows, sheet.height),
    columns: new Axis(columns, lastColumn + 1),
    header: top.header,
    surroundings: {
      ...top,
      below,
      emptyRows: allRows.length - rows.length,
      emptyColumns: allColumns.length - columns.length,
    },
  };
}
