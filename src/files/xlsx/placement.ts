import { parseArea, type Area } from '../../values/address.js';
import { isoFromSerial, isDateSerial } from '../../values/dates.js';
import type { Surroundings } from '../notes.js';
import { HEAD_ROWS, TAIL_ROWS, countFootnotes, looksLikeTotal, splitTop, type TextRow } from '../table/outline.js';
import type { ReadOptions } from '../types.js';
import type { FileSheet } from './open-package.js';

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

function textRow({ columns, styles }: FileSheet, row: number): TextRow {
  const cells = Array.from(columns, (column) => {
    const value = column?.values.get(row) ?? null;
    // A formula that was never computed has no value, and is most likely a number.
    if (value === null) return column?.formulas.has(row) ? '0' : '';
    const isDate = styles.get(column?.styles.get(row) as number)?.dateType && isDateSerial(value as number);
    return isDate && typeof value === 'number' ? isoFromSerial(value) : String(value);
  });
  return { number: row + 1, cells };
}

/** The range that the file itself calls the table, if it names just one and that has a header. */
function declaredRange({ about: { tables = [], autoFilter } }: FileSheet): Area | undefined {
  return tables.length > 1 ? undefined : parseArea(tables[0]?.range ?? autoFilter?.range ?? '');
}

function isTotal(sheet: FileSheet, total: TextRow, rows: readonly number[]): boolean {
  const at = total.number - 1;
  if (!looksLikeTotal(total) || sheet.columns.some((column) => column?.formulas.has(at))) return false;
  return sheet.columns.some((column) => {
    const stated = column?.values.get(at);
    if (!column || typeof stated !== 'number' || stated === 0) return false;
    const sum = rows.reduce((sofar, row) => {
      const value = column.values.get(row);
      return row < at && typeof value === 'number' ? sofar + value : sofar;
    }, 0);
    return Math.abs(sum - stated) <= Math.abs(stated) * 1e-6;
  });
}

function findFooter(sheet: FileSheet, body: readonly TextRow[], rows: readonly number[], declared?: Area): TextRow[] {
  const hasFormula = ({ number }: TextRow): boolean => sheet.columns.some((column) => column?.formulas.has(number - 1));
  const tail = rows.slice(-TAIL_ROWS).map((row) => textRow(sheet, row));
  const mayGo = (row: TextRow): boolean => !hasFormula(row) && row.number > (declared?.bottom ?? 0);
  const below = tail.splice(
    Math.max(tail.length - countFootnotes(body, tail), tail.findLastIndex((row) => !mayGo(row)) + 1),
  );
  const last = tail.at(-1);
  return last && tail.length > 2 && mayGo(last) && isTotal(sheet, last, rows) ? [last, ...below] : below;
}

/** With `keepsGaps`, empty rows and columns inside the table stay, because formulas may count on them. */
export function placeTable(sheet: FileSheet, { headerRow, keepFooter }: ReadOptions, keepsGaps: boolean): Placement {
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
