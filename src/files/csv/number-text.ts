import { format as formatNumber, getFormatDateInfo, isDateFormat } from 'numfmt';
import { isDateSerial, isoFromSerial } from '../../values/dates.js';
import { isDateType, type ColumnType } from '../../values/scalar.js';
import { clockText } from '../../values/text.js';
import { showsDay } from '../shows-day.js';

/** The formats of codes, such as `00000` for a postcode, `000-00-0000` and `"INV-"0000`, whose leading zeros are part of them. */
const PADDED = /^[-\s()/\p{L}]*0(?:[-\s()/]*0)+$/u;

type NumberText = (value: number) => string;

function dateText(serial: number, withTime: boolean): string | undefined {
  return isDateSerial(serial) ? isoFromSerial(serial, withTime).replace('T', ' ') : undefined;
}

/**
 * How a CSV file spells the numbers of a type and a format: dates as ISO, times as `08:30`, codes with their zeros, and
 * the rest in full, with a point and no grouping. `epoch` is that of the workbook's date system.
 */
export function numberTextFor(type: ColumnType, format: string | undefined, epoch: number): NumberText {
  if (format && isDateFormat(format)) {
    const { hours } = getFormatDateInfo(format);
    const [isClock, isDuration] = [!showsDay(format), /\[(?:h+|m+|s+)\]/i.test(format)];
    const withTime = isDateType(type) ? type === 'datetime' : hours;
    const offset = isDateType(type) ? 0 : epoch;
    return (value) =>
      isClock && (isDuration || value < 1)
        ? clockText(value, '[hh]')
        : (dateText(value + offset, withTime) ?? String(value));
  }
  if (isDateType(type)) return (value) => dateText(value, type === 'datetime') ?? String(value);
  if (format && PADDED.test(format.replace(/["\\]/g, ''))) {
    return (value) => (Number.isSafeInteger(value) && value >= 0 ? formatNumber(format, value) : String(value));
  }
  return String;
}
