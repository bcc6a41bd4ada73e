import { readableColumns, requireColumn } from '../../store/lookup.js';
import type { Column, Sheet } from '../../store/workbook.js';

/** The named columns, each once; if none is named, all that the caller may read. */
export function namedOrReadable(sheet: Sheet, names: readonly string[] | undefined): readonly Column[] {
  return names?.length ? [...new Set(names.map((name) => requireColumn(sheet, name)))] : readableColumns(sheet);
}
