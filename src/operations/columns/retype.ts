import { isDateFormat } from 'numfmt';
import { fail } from '../../base/failure.js';
import { inSteps, type Sliced } from '../../base/slices.js';
import { notationAt, type Conventions } from '../../store/cell-style.js';
import type { Edit } from '../../store/edit.js';
import { setValues } from '../../store/edits.js';
import { requireColumn } from '../../store/lookup.js';
import { filterSlots, filteringSlots, slotRange, type Slots } from '../../store/rows/slots.js';
import { holdsEntries, type Column, type Table } from '../../store/tables/table.js';
import { buildingCells, cellAt, mappingCells, type Cells } from '../../store/vectors/cells.js';
import { toValue } from '../../values/convert.js';
import { quote } from '../../values/names.js';
import { readingOf, readingOfLocale, Surveyor } from '../../values/reading/column.js';
import { withTwoDigitParts } from '../../values/reading/dates.js';
import { bareValue, readEntry } from '../../values/reading/entry.js';
import { readingsOf } from '../../values/reading/readings.js';
import type { Survey } from '../../values/reading/survey.js';
import { isDateType, isError, type ColumnType, type Scalar } from '../../values/scalar.js';
import { displayText } from '../../values/text.js';
import { writingValues } from '../cells/write-values.js';
import { dropNumberFormats, formatDates } from '../rows/write-records.js';

/** A value as a column of another type holds it. What can't be converted stays as it is, so nothing is lost. */
export function convertValue(
  value: Scalar,
  from: ColumnType,
  to: ColumnType,
  locale: string,
  reading = readingOfLocale(locale),
): Scalar {
  if (value === null || isError(value)) return value;
  const spelled = (): string => {
    const shown = toValue(value, from);
    if (typeof shown === 'boolean') return shown ? 'TRUE' : 'FALSE';
    return typeof shown === 'string' ? shown : JSON.stringify(shown);
  };
  if (to === 'text' || to === 'select') return spelled();
  if (to === 'any') return isDateType(from) && typeof value === 'number' ? spelled() : value;
  return typeof value === 'string' && value !== '' && !value.startsWith("'")
    ? bareValue(readEntry(value, { type: to, locale }, reading), value)
    : value;
}

/** Some cells of a column, with each number that has a format as the text that it shows. */
export function* withNumbersAsShown(
  cells: Cells,
  column: Column,
  slots: Slots,
  conventions: Conventions,
): Sliced<Cells> {
  if (!cells.numbers || (!column.format && column.styles.size === 0)) return cells;
  return yield* buildingCells(cells.length, (i) => {
    const [value, notation] = [cellAt(cells, i), notationAt(column, slots[i], conventions)];
    const isFormatted = typeof value === 'number' && (notation.format ?? 'General') !== 'General';
    return isFormatted ? displayText(value, notation).trim() : value;
  });
}

/** What the texts among some cells look like. */
export function* surveyCells(cells: Cells): Sliced<Survey> {
  const surveyor = new Surveyor();
  yield* inSteps(cells.codes ? cells.length : 0, (from, to) => {
    for (let i = from; i < to; i++) {
      const value = cellAt(cells, i);
      if (typeof value === 'string') surveyor.add(withTwoDigitParts(value));
    }
  });
  return surveyor.finish();
}

/** The slots in which a column holds an entered value. */
export function enteredSlots({ input }: Column, slots: Slots): Sliced<Slots> {
  return filteringSlots(slots, (slot) => input.get(slot) !== null);
}

/** Converts the values of deleted rows, which an undo or a review can bring back into the column's new type. */
export function* convertDeletedRows(
  edit: Edit,
  { sheet: { id, order, rowIds }, area }: Table,
  column: Column,
  convert: (value: Scalar) => Scalar,
): Sliced<void> {
  // With other rows in the sheet, there is no telling whether a deleted one was a record.
  if (rowIds.size === order.count || area.bottom - area.top < order.count) return;
  const slots = yield* enteredSlots(
    column,
    filterSlots(slotRange(0, rowIds.size), (slot) => !order.has(slot)),
  );
  setValues(
    edit,
    { sheetId: id, columnKey: column.key, slots },
    yield* mappingCells(yield* column.input.gathering(slots), convert),
  );
}

/** Converts the values that were entered in a column, to go with a change of its type. */
export function* convertEnteredValues(edit: Edit, table: Table, column: Column, to: ColumnType): Sliced<void> {
  if (!holdsEntries(column)) return;
  const slots = yield* enteredSlots(column, table.order.slots);
  const held = yield* column.input.gathering(slots);
  const entered = to === 'text' ? yield* withNumbersAsShown(held, column, slots, edit.workbook) : held;
  const { locale } = edit.workbook;
  const reading = readingOf(yield* surveyCells(entered), locale);
  const convert = (value: Scalar): Scalar => convertValue(value, column.type, to, locale, reading);
  yield* writingValues(
    edit,
    table.sheet.id,
    column,
    slots,
    yield* mappingCells(entered, convert, entered.dictionary.forResults()),
  );
  yield* convertDeletedRows(edit, table, column, convert);
}

/** Once a column has a new type: takes off its cells the number formats of another, and has its dates show as dates. */
export function fitFormatsToType(edit: Edit, given: Table, columnId: string): void {
  const table = edit.table(given);
  const { type } = requireColumn(table, columnId);
  if (type !== 'number' && !isDateType(type)) return;
  dropNumberFormats(edit, table, columnId, (format) => format === '@' || isDateFormat(format) !== isDateType(type));
  formatDates(edit, table, columnId, table.order.slots);
}

/** Refuses dates such as 31/1/2025 in a locale that puts the month first, where 3/4/2025 would become another day. */
export function* checkDateOrder({ id, input }: Column, { order }: Table, locale: string): Sliced<void> {
  const { only, readings } = (yield* surveyCells(yield* input.gathering(order.slots))).dates;
  const usual = readingsOf(locale);
  if (readings.some((reading, at) => only[at] > 0 && !usual.includes(reading)))
    fail(
      'invalid_argument',
      `Column ${quote(id)} has day and month in another order than the locale. Use "Convert type" (convert_column), which reads the order from the dates.`,
    );
}
