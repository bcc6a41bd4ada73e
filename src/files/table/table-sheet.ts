import { checkSheetSize } from '../../store/patches/apply.js';
import { RowIds } from '../../store/rows/row-ids.js';
import { createTableSheet } from '../../store/tables/load.js';
import { Vector } from '../../store/vectors/vector.js';
import { createSheetColumn, newColumnKey, type Sheet, type SheetColumn } from '../../store/workbook.js';
import type { Scalar } from '../../values/scalar.js';
import type { FileColumn } from './infer.js';

/** The lines of a file that are no records, each with a value for the sheet's columns from the first on. */
export interface LooseLines {
  /** Those over the header. */
  readonly above?: readonly (readonly Scalar[])[];
  readonly below?: readonly (readonly Scalar[])[];
  /** Whether the first line below holds the table's totals. */
  readonly hasTotals?: boolean;
}

/** A sheet with one declared table. The columns' records start in the slot after the lines above and the header. */
export function sheetAround(
  name: string,
  columns: readonly FileColumn[],
  recordCount: number,
  { above = [], below = [], hasTotals }: LooseLines = {},
): Sheet {
  const top = [...above, columns.map(({ field }) => field.header)];
  const end = top.length + recordCount;
  const width = Math.max(...[...top, ...below].map(({ length }) => length));
  checkSheetSize(end + below.length, width);
  const withLines = (cells: Vector, at: number): Vector => {
    const writer = cells.write();
    const put = (line: readonly Scalar[], slot: number): void => {
      if ((line[at] ?? null) !== null) writer.set(slot, line[at]);
    };
    top.forEach(put);
    below.forEach((line, i) => put(line, end + i));
    return writer.finish();
  };
  const sheet = createTableSheet(
    name,
    columns.map(({ field, cells }, at) => ({ field, cells: withLines(cells, at) })),
    { rowIds: new RowIds(end + below.length, undefined, top.length), recordCount, hasTotals },
  );
  const formatTotal = (column: SheetColumn, at: number): SheetColumn => {
    const numberFormat = hasTotals ? columns[at].field.format : undefined;
    return numberFormat ? { ...column, styles: column.styles.with(Uint32Array.of(end), [{ numberFormat }]) } : column;
  };
  const beside = Array.from({ length: width - columns.length }, (_, i) =>
    createSheetColumn(newColumnKey(), withLines(Vector.EMPTY, columns.length + i)),
  );
  return { ...sheet, columns: [...sheet.columns.map(formatTotal), ...beside] };
}
