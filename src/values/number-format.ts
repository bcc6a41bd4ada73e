import { format, isDateFormat, type FormatOptions } from 'numfmt';

/** Text in quotes or brackets, an escaped character, or the short form of AM/PM. */
const HALF_OF_DAY = /"[^"]*"|\[[^\]]*\]|\\.|(a)\/(p)/gi;
/** No format holds these, as they are not characters. */
const [OPEN, CLOSE] = ['\ufdd0', '\ufdd1'];
const MARKED = new RegExp(`${OPEN}(.)(.)${CLOSE}(.)`, 'g');

/** Whether a format shows a day, and not just a time or a duration. */
export function showsDay(pattern: string): boolean {
  const codes = pattern.replace(/"[^"]*"|\[[^\]]*\]|\\.|am\/pm/gi, '');
  return (/[dy]/i.test(codes) || (/m/i.test(codes) && !/[hs]|\[[hms]+\]/i.test(pattern))) && isDateFormat(pattern);
}

/** A value in an Excel number format. Serial numbers count from the day `epoch`. */
export function formatValue(
  pattern: string,
  value: number | string,
  options: Partial<FormatOptions>,
  epoch = 0,
): string {
  if (epoch > 0 && typeof value === 'number' && isDateFormat(pattern)) {
    // Unlike the 1900 system, this one shows negative dates and times, as a minus before their size.
    if (value < 0) return `-${formatValue(pattern, -value, options, epoch)}`;
    if (showsDay(pattern)) value += epoch;
  }
  if (!/a\/p/i.test(pattern)) return format(pattern, value, options);
  // The library knows A/P only in capitals, where Excel shows each letter as the format has it.
  const marked = pattern.replace(HALF_OF_DAY, (text, a?: string, p?: string) =>
    a ? `"${OPEN}${a}${p}${CLOSE}"A/P` : text,
  );
  return format(marked, value, options).replace(MARKED, (_, a: string, p: string, half) => (half === 'A' ? a : p));
}
