const EVERYWHERE: Readonly<Record<number, string>> = {
  1: '0',
  2: '0.00',
  3: '#,##0',
  4: '#,##0.00',
  5: '$#,##0_);($#,##0)',
  6: '$#,##0_);[Red]($#,##0)',
  7: '$#,##0.00_);($#,##0.00)',
  8: '$#,##0.00_);[Red]($#,##0.00)',
  9: '0%',
  10: '0.00%',
  11: '0.00E+00',
  12: '# ?/?',
  13: '# ??/??',
  15: 'd-mmm-yy',
  16: 'd-mmm',
  17: 'mmm-yy',
  18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM',
  20: 'h:mm',
  21: 'h:mm:ss',
  37: '#,##0_);(#,##0)',
  38: '#,##0_);[Red](#,##0)',
  39: '#,##0.00_);(#,##0.00)',
  40: '#,##0.00_);[Red](#,##0.00)',
  41: '_(* #,##0_);_(* (#,##0);_(* "-"_);_(@_)',
  42: '_($* #,##0_);_($* (#,##0);_($* "-"_);_(@_)',
  43: '_(* #,##0.00_);_(* (#,##0.00);_(* "-"??_);_(@_)',
  44: '_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_);_(@_)',
  45: 'mm:ss',
  46: '[h]:mm:ss',
  47: 'mm:ss.0',
  48: '##0.0E+0',
  49: '@',
};

/** How a locale writes a date in figures, as a number format. */
function shortDateOf(locale: string): string {
  const options = { timeZone: 'UTC', calendar: 'gregory', numberingSystem: 'latn' };
  const parts = new Intl.DateTimeFormat(locale, options).formatToParts(Date.UTC(2001, 1, 3));
  const spelled = parts.map(({ type, value }) =>
    type === 'literal' ? value.replace(/[^ ./-]/g, '') : type[0].repeat(value.length),
  );
  return spelled.join('');
}

/** The formats that files name by number alone. Some stand for the reader's own way of writing dates. */
export function builtInFormats(locale: string): Map<number, string> {
  const date = shortDateOf(locale);
  const eastAsianDates = [27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58];
  return new Map([
    ...Object.entries(EVERYWHERE).map(([id, format]) => [Number(id), format] as const),
    ...[14, ...eastAsianDates].map((id) => [id, date] as const),
    [22, `${date} h:mm`],
    [32, 'h:mm'],
    [33, 'h:mm:ss'],
  ]);
}

/** The number of a format that every copy of Excel shows in the same way. */
export function builtInIdOf(format: string): number | undefined {
  return [1, 2, 3, 4, 9, 10, 11, 49].find((id) => EVERYWHERE[id] === format);
}

export const ISO_FORMATS = { date: 'yyyy-mm-dd', datetime: 'yyyy-mm-dd hh:mm:ss' } as const;
