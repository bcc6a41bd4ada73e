// What spreadsheets add to HTML to say what a cell holds.

import type { Line } from '../../../src/store/looks/style.js';

/** Who wrote some HTML. Google Sheets' way is also the grid's own. */
export type Dialect = 'excel' | 'calc' | 'sheets' | 'web';

/** The attribute that marks a table as the grid's. */
export const OWN_TABLE = 'data-agent-sheet';

/** Google Sheets' kinds of value, which are also the keys under which it keeps each. */
export const SHEETS_TEXT = 2;
export const SHEETS_NUMBER = 3;

/** LibreOffice's number for American English, the language of the codes in a format. */
export const CALC_ENGLISH = '1033';

/** Excel's lines in CSS. Those that CSS has no word for come out as the nearest. */
export const CSS_LINES: Partial<Record<Line['style'], string>> = {
  thin: '1px solid',
  medium: '2px solid',
  thick: '3px solid',
  double: '3px double',
  dotted: '1px dotted',
  dashed: '1px dashed',
};

export const SIDES = ['top', 'bottom', 'left', 'right'] as const;

export function dialectOf(html: string): Dialect {
  if (/<google-sheets-html-origin|<table[^<>]*\sdata-(?:agent-sheet|sheets-root)/i.test(html)) return 'sheets';
  if (/<meta[^<>]*content="?(?:Libre|Open)Office/i.test(html) || /<td[^<>]*\ssd(?:val|num)=/i.test(html)) return 'calc';
  if (/urn:schemas-microsoft-com:office:excel|Excel\.Sheet|mso-number-format/i.test(html)) return 'excel';
  return /\sdata-sheets-value=/.test(html) ? 'sheets' : 'web';
}
