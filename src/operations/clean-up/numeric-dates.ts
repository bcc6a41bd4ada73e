import { fail } from '../../base/failure.js';
import { cellAt, findCoded, type Cells } from '../../store/vectors/cells.js';
import { serialFromIso } from '../../values/dates.js';
import { quote } from '../../values/names.js';

export type NumericDateOrder = 'dmy' | 'mdy' | 'ymd';

const NUMERIC_DATE = /^(\d{1,4})[./-](\d{1,2})[./-](\d{1,4})(?:[ T,]+(\d{1,2}):(\d\d)(:\d\d(?:\.\d+)?)? ?([ap]m)?)?$/i;
/** As in Excel, 29 is 2029 and 30 is 1930. */
const FIRST_SHORT_YEAR = 30;

const partsOf = (value: unknown): RegExpExecArray | null =>
  typeof value === 'string' ? NUMERIC_DATE.exec(value.trim()) : null;

function orderOfLocale(locale: string): NumericDateOrder {
  const first = new Intl.DateTimeFormat(locale).formatToParts(0).find(({ type }) => type !== 'literal')?.type;
  return first === 'month' ? 'mdy' : first === 'year' ? 'ymd' : 'dmy';
}

/** The order that dates such as 31/1/2025 show, else the locale's; none if no date needs one. Refuses a mixture. */
export function inferDateOrder(cells: Cells, locale: string): NumericDateOrder | undefined {
  const firstWith = (test: (a: number, b: number) => boolean): number =>
    findCoded(cells, (value) => {
      const parts = partsOf(value);
      return parts !== null && parts[1].length <= 2 && test(+parts[1], +parts[2]);
    });
  const [dayFirst, monthFirst] = [firstWith((a, b) => a > 12 && b <= 12), firstWith((a, b) => b > 12 && a <= 12)];
  if (dayFirst >= 0 && monthFirst >= 0) {
    const examples = [dayFirst, monthFirst].map((i) => quote(cellAt(cells, i))).join(' and ');
    fail(
      'invalid_argument',
      `The column has dates in both orders, such as ${examples}. Say which is meant with dateOrder.`,
    );
  }
  if (dayFirst >= 0 || monthFirst >= 0) return dayFirst >= 0 ? 'dmy' : 'mdy';
  return firstWith(() => true) < 0 ? undefined : orderOfLocale(locale);
}

/** The serial number of a date written in digits; `null` if no such day exists, `undefined` if the text is of another shape. */
export function readNumericDate(text: string, order: NumericDateOrder | undefined): number | null | undefined {
  const parts = partsOf(text.replace(/^\s*(\d{4})(\d\d)(\d\d)\s*$/, '$1-$2-$3'));
  if (!parts) return undefined;
  const [, a, b, c, hour, minute, second = '', half] = parts;
  const [year, month, day] = a.length > 2 || order === 'ymd' ? [a, b, c] : order === 'mdy' ? [c, a, b] : [c, b, a];
  const fullYear = year.length === 2 ? `${+year < FIRST_SHORT_YEAR ? 20 : 19}${year}` : year;
  const two = (part: string | number): string => String(part).padStart(2, '0');
  const hours = half && +hour <= 12 ? (+hour % 12) + (/p/i.test(half) ? 12 : 0) : hour;
  return (
    serialFromIso(`${fullYear}-${two(month)}-${two(day)}${hour ? `T${two(hours)}:${minute}${second}` : ''}`) ?? null
  );
}
