import { getLocale, isDateFormat } from 'numfmt';
import { fail } from '../../base/failure.js';
import { reporting, type Sliced } from '../../base/slices.js';
import { mappingDistinct } from '../../query/group/distinct.js';
import { columnByKey } from '../../store/lookup.js';
import { findingIndexes } from '../../store/rows/slots.js';
import { updateField } from '../../store/tables/fields.js';
import { cellAt } from '../../store/vectors/cells.js';
import { isDateSerial } from '../../values/dates.js';
import { customsOf } from '../../values/locale.js';
import { quote } from '../../values/names.js';
import { readingOf, type ColumnReading } from '../../values/reading/column.js';
import { readCompactDate } from '../../values/reading/dates.js';
import { readNumber } from '../../values/reading/numbers.js';
import { plainForm } from '../../values/reading/spelling.js';
import type { Survey } from '../../values/reading/survey.js';
import { readClock } from '../../values/reading/times.js';
import { fitsType, isDateType, type ColumnType, type Scalar } from '../../values/scalar.js';
import { roundTo15Digits } from '../../values/text.js';
import { mayFormat } from '../cells/number-formats.js';
import { writingValues } from '../cells/write-values.js';
import {
  convertDeletedRows,
  convertValue,
  enteredSlots,
  fitFormatsToType,
  surveyCells,
  withNumbersAsShown,
} from '../columns/retype.js';
import type { WriteContext } from '../define.js';
import { columnToClean } from './column-checks.js';
import type { ConvertInput } from './input-schemas.js';
import { leftoversOf, type Leftovers } from './leftovers.js';
import { SpelledFormats } from './spelled-formats.js';

const DATE_ORDERS = { dmy: 'day-first', mdy: 'month-first', ymd: 'year-first' } as const;
type NumericDateOrder = keyof typeof DATE_ORDERS;

export interface ConvertReport {
  readonly cellsChanged: number;
  /** How dates such as 3/4/2025 were read, if there were any. */
  readonly dateOrder?: NumericDateOrder;
  /** The cells that aren't of the new type. They hold what they held. */
  readonly unconverted?: Leftovers;
}

interface Conversion {
  readonly from: ColumnType;
  readonly to: ColumnType;
  readonly locale: string;
  readonly reading: ColumnReading;
  /** Missing where the caller may not format the column. */
  readonly formats?: SpelledFormats;
}

/** "$56.7M" and "12k". A small m or b is more often metres or bytes, so it counts only after a currency sign. */
const ABBREVIATED = /^(.*\d) ?([kKMB]|bn|(?<=\p{Sc}.*)[mb])$/u;

/** The number or the time that a text spells. A time needs its format, or it would show as a fraction of a day. */
function numberIn(text: string, { reading, formats }: Conversion): number | undefined {
  const plain = plainForm(text);
  const [, amount = plain, suffix] = ABBREVIATED.exec(plain) ?? [];
  const spelled = readNumber(amount, reading.mark);
  if (spelled) {
    const value = suffix
      ? roundTo15Digits(spelled.value * 1000 ** ('KMB'.indexOf(suffix[0].toUpperCase()) + 1))
      : spelled.value;
    formats?.addNumber(
      text,
      suffix ? { ...spelled, decimals: Number.isInteger(value) ? 0 : 2, isGrouped: true } : spelled,
    );
    return value;
  }
  const time = formats && readClock(plain);
  if (time) formats.addTime(text, time);
  return time?.value;
}

function convert(value: Scalar, conversion: Conversion): Scalar {
  const { from, to, locale, reading } = conversion;
  const text = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : undefined;
  if (text === '' && !fitsType('', to)) return null;
  if (to === 'boolean' && text !== undefined) {
    if (/^(?:yes|y|t|on|1)$/i.test(text)) return true;
    if (/^(?:no|n|f|off|0)$/i.test(text)) return false;
  }
  if (to === 'number' && typeof value === 'boolean') return Number(value);
  const number = to === 'number' && typeof value === 'string' ? numberIn(value, conversion) : undefined;
  if (number !== undefined) return number;
  if (isDateType(to) && text !== undefined && (typeof value !== 'number' || !isDateSerial(value))) {
    if (/^\d{8}$/.test(text)) return readCompactDate(text) ?? value;
    // Text such as "12" or "2025" is a number, and would land on some day of 1900 to 1905.
    if (/^[+-]?\d{1,4}(?:[.,]\d+)?$/.test(text)) return value;
  }
  return convertValue(value, from, to, locale, reading);
}

/** The order in which a column's dates were read, if any of them needs one. Refuses a mixture. */
function dateOrderOf({ dates }: Survey, { order }: ColumnReading): NumericDateOrder | undefined {
  const examples = dates.examples.filter((text) => text !== undefined);
  if (examples.length > 1) {
    const both = examples.map((text) => quote(text)).join(' and ');
    fail(
      'invalid_argument',
      `The column has dates in both orders, such as ${both}. Say which is meant with dateOrder.`,
    );
  }
  if (examples.length === 0 && dates.twoWays === undefined) return undefined;
  return order === 'day-first' ? 'dmy' : order === 'month-first' ? 'mdy' : 'ymd';
}

export function* runConvertColumn(input: ConvertInput, context: WriteContext): Sliced<ConvertReport> {
  const { table, edit, workbook } = context;
  const { type: to, locale = workbook.locale } = input;
  if (input.locale !== undefined && !(/^[a-z]{2,3}(?:-[a-z]{2})?$/i.test(locale) && getLocale(locale))) {
    fail('invalid_argument', `The locale ${quote(locale)} is unknown. Use one such as "en", "de" or "fr".`);
  }
  const column = columnToClean(table, input.column);
  const slots = yield* reporting(0, enteredSlots(column, table.order.slots));
  const held = yield* column.input.gathering(slots);
  const before = to === 'text' ? yield* withNumbersAsShown(held, column, slots, workbook) : held;
  const survey = yield* reporting(0.1, surveyCells(before));
  const found = readingOf(survey, locale);
  const dateOrder = isDateType(to) ? (input.dateOrder ?? dateOrderOf(survey, found)) : undefined;
  const reading = {
    ...found,
    ...(dateOrder && { order: DATE_ORDERS[dateOrder] }),
    ...(input.locale !== undefined && { mark: customsOf(locale).mark }),
  };
  const formats = mayFormat(context, table.sheet, column, slots.length) ? new SpelledFormats() : undefined;
  const conversion = { from: column.type, to, locale, reading, formats };
  const converted = (value: Scalar): Scalar => convert(value, conversion);
  const after = yield* reporting(0.3, mappingDistinct(before, converted, before.dictionary.forResults()));
  const cellsChanged = yield* reporting(0.8, writingValues(edit, table.sheet.id, column, slots, after));
  if (to !== column.type) {
    yield* convertDeletedRows(edit, table, column, converted);
    const dropsFormat = column.format !== undefined && isDateFormat(column.format) !== isDateType(to);
    // An empty format also overrides that of the sheet's column.
    const format = columnByKey(table.sheet, column.key)?.format === undefined ? undefined : '';
    updateField(edit, table, column, { type: to, ...(dropsFormat && { format }) });
  }
  if (to !== column.type || (cellsChanged > 0 && isDateType(to))) fitFormatsToType(edit, table, column.id);
  if (formats) yield* formats.applyTo(context, column.id, slots, before);
  const fits = (value: Scalar): boolean =>
    fitsType(value, to) && !(isDateType(to) && typeof value === 'number' && !isDateSerial(value));
  const misfits = yield* findingIndexes(slots, (_, i) => !fits(cellAt(after, i)));
  if (misfits.length > 0 && misfits.length === slots.length) {
    const examples = leftoversOf(before, misfits, column.type).examples.map(quote).join(', ');
    fail(
      'invalid_argument',
      `No value of ${quote(column.id)} reads as a ${to}: it holds ${examples}. Work the values out with a formula in update_rows or add_column.`,
    );
  }
  return {
    cellsChanged,
    ...(dateOrder && { dateOrder }),
    ...(misfits.length > 0 && { unconverted: leftoversOf(before, misfits, column.type) }),
  };
}
