// How a locale writes numbers and dates.

import { getLocale } from 'numfmt';

export type DecimalMark = '.' | ',';
export type DateOrder = 'day-first' | 'month-first' | 'year-first';

export interface Customs {
  readonly mark: DecimalMark;
  readonly order: DateOrder;
  /** The sizes of the last group of digits and of those before it. */
  readonly grouping: [number, number];
  /** The number format of a date that has none. */
  readonly dateFormat: string;
}

export const ISO_DATE_FORMAT = 'yyyy-mm-dd';
/** The default locale stands in for readers anywhere, so its dates are in the one order that nobody misreads. */
const DEFAULT_LOCALE = /^en(?:-US)?$/i;
const DATE_CODES: Partial<Record<string, string>> = { day: 'dd', month: 'mm', year: 'yyyy' };

function findCustoms(locale: string): Customs {
  const parts = new Intl.DateTimeFormat(locale).formatToParts(0);
  const codes = parts.flatMap(({ type }) => DATE_CODES[type] ?? []);
  const separator = /[-/.]/.exec(parts.map(({ value }) => value).join(''))?.[0] ?? '/';
  const groups = new Intl.NumberFormat(locale).formatToParts(1e7).filter(({ type }) => type === 'integer');
  return {
    mark: getLocale(locale)?.decimal === ',' ? ',' : '.',
    order: codes[0] === 'yyyy' ? 'year-first' : codes[0] === 'dd' ? 'day-first' : 'month-first',
    grouping: [3, groups.length > 3 ? 2 : 3],
    dateFormat: DEFAULT_LOCALE.test(locale) ? ISO_DATE_FORMAT : codes.join(separator),
  };
}

const known = new Map<string, Customs>();

export function customsOf(locale: string): Customs {
  let customs = known.get(locale);
  if (!customs) known.set(locale, (customs = findCustoms(locale)));
  return customs;
}
