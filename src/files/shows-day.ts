import { getFormatDateInfo, isDateFormat } from 'numfmt';

/** Whether a number format shows some part of a date, and not only a time of day or a duration. */
export function showsDay(format: string): boolean {
  if (!isDateFormat(format)) return false;
  const { year, month, day, seconds } = getFormatDateInfo(format);
  // numfmt reports the minutes of `mm:ss` as a month.
  return year || day || (month && !seconds);
}
