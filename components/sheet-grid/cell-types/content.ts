// Cells as cell types are told of them.

import type { Screen } from '../../../src/controller/view/screen.js';
import { notationOf, numberFormatAt } from '../../../src/store/cell-style.js';
import type { Slot } from '../../../src/store/rows/slots.js';
import { recordTableAt, type Column, type Table } from '../../../src/store/tables/table.js';
import { scalarIn, valueIn } from '../../../src/values/convert.js';
import { editText } from '../../../src/values/reading/edit-text.js';
import type { Value } from '../../../src/values/scalar.js';
import type { Content } from '../canvas/fit-value.js';
import type { CellContent } from './cell-type.js';

export function contentOf(
  screen: Screen,
  slot: Slot,
  column: Column,
  { value, text }: Content = screen.cell(slot, column),
  table: Table | undefined = recordTableAt(screen.sheet, column, slot),
): CellContent {
  const rowId = (table ?? screen.sheet).rowIds.idOf(slot);
  return { value: valueIn(column, value), text, rowId, columnId: column.id, option: column.labels?.optionOf(value) };
}

/** What a person would type to enter a value in a cell. */
export function entryOf({ workbook }: Screen, slot: Slot | undefined, column: Column, value: Value): string {
  const format = slot === undefined ? column.format : numberFormatAt(column, slot);
  return editText(scalarIn(column, value), notationOf({ type: column.type, format }, workbook));
}

const failed = new WeakSet<object>();

/** Runs a host's code. If that throws, it is reported once for its `owner`, and the grid goes on as without it. */
export function contained<T>(owner: object, { id }: Column, run: () => T, what = 'cell type'): T | undefined {
  try {
    return run();
  } catch (error) {
    if (!failed.has(owner)) console.error(`The ${what} of column "${id}" failed.`, error);
    failed.add(owner);
    return undefined;
  }
}
