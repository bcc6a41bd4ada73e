import type { Sheet as ExcelSheet } from 'hucre/xlsx';
import type { Scalar } from '../../values/scalar.js';
import type { FileCells } from './cell-xml.js';
import type { FileStyle } from './styles.js';

/** A worksheet as the file has it. */
export interface FileSheet extends FileCells {
  /** All of the sheet but its cells. */
  readonly about: ExcelSheet;
  readonly styles: ReadonlyMap<number, FileStyle>;
  /** Its dates count from 1904, as in old Mac workbooks. */
  readonly is1904: boolean;
}

export const NO_STYLE: FileStyle = {};
const DAYS_TO_1904 = 1462;

/** A cell's style, by the file's own row and column. */
export function fileStyleAt({ columns, styles }: FileSheet, row: number, at: number): FileStyle {
  return styles.get(columns[at]?.styles.get(row) as number) ?? NO_STYLE;
}

/** A cell's value, with a date counted from 1900. */
export function valueAt(sheet: FileSheet, row: number, at: number): Scalar {
  const value = sheet.columns[at]?.values.get(row) ?? null;
  return sheet.is1904 && typeof value === 'number' && fileStyleAt(sheet, row, at).dateType
    ? value + DAYS_TO_1904
    : value;
}
