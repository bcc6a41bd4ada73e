import { getFormatInfo } from 'numfmt';

/** Excel's limit. */
const MOST_DECIMALS = 30;
/** What a format holds besides its number, or else the number's whole part and its decimals. */
const PARTS = /"[^"]*"|\[[^\]]*\]|[\\_*].|E[+-][0#]+|([#0?,]*[#0]|(?=\.[0#]))(?:\.([0#?]*))?/gi;

/**
 * A number format with one decimal more or less in each section, if that changes it. Without a format, it starts from the
 * decimals that `value` has.
 */
export function withDecimals(format: string | undefined, value: unknown, by: 1 | -1): string | undefined {
  if (!format || format === 'General') {
    const shown = typeof value === 'number' ? value.toLocaleString('en', { maximumFractionDigits: 9 }) : '';
    format = `0.${'0'.repeat(shown.split('.').at(1)?.length ?? 0)}`.replace(/\.$/, '');
  }
  const { isDate, isText, type } = getFormatInfo(format);
  if (isDate || isText || type === 'fraction') return undefined;
  const changed = format.replace(PARTS, (part, whole?: string, decimals = '') => {
    if (whole === undefined) return part;
    const digits = by > 0 ? `${decimals}0`.slice(0, MOST_DECIMALS) : String(decimals).slice(0, -1);
    return digits ? `${whole}.${digits}` : whole || '0';
  });
  return changed === format ? undefined : changed;
}
