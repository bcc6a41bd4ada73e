import { getFormatInfo } from 'numfmt';
import type { Screen } from '../../../src/controller/view/screen.js';
import { mergesAmong } from '../../../src/operations/layout/merges.js';
import { notationAt } from '../../../src/store/cell-style.js';
import type { CellStyle } from '../../../src/store/looks/style.js';
import type { Slot } from '../../../src/store/rows/slots.js';
import type { SheetColumn } from '../../../src/store/workbook.js';
import { customsOf } from '../../../src/values/locale.js';
import { showsDay } from '../../../src/values/number-format.js';
import { isDateType, type Scalar } from '../../../src/values/scalar.js';
import { daysBefore, type Notation } from '../../../src/values/text.js';
import { CALC_ENGLISH, CSS_LINES, OWN_TABLE, SHEETS_NUMBER, SHEETS_TEXT, SIDES } from './dialects.js';
import type { Copied } from './own-copy.js';

/** Those that are false or empty are left out. */
type Properties = Record<string, string | number | false | undefined>;

/** Before 1 March 1900, programs number the days differently. */
const FIRST_SHARED_DAY = 61;
/** Google Sheets' kinds of number format. */
const [SHEETS_AS_TEXT, SHEETS_AS_NUMBER, SHEETS_AS_DATE] = [1, 2, 5];
/** Text that a spreadsheet could take for a number, a date, a truth value, an error or a formula. */
const MISREADABLE = /\d|^\s*(?:[-+=@#']|true|false)/i;

const escaped = (text: string): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function listed(properties: Properties, write: (name: string, value: string) => string): string {
  return Object.entries(properties)
    .map(([name, value]) => (value ? write(name, String(value)) : ''))
    .join('');
}

/** A CSS string, escaped as Excel does it. */
const cssString = (text: string): string => `"${text.replace(/[^\p{L}\p{N}"]/gu, '\\$&').replaceAll('"', '\\0022')}"`;

function cssOf(style: CellStyle): Properties {
  const { font, fontSize, underline, strikethrough, align, verticalAlign, border } = style;
  const lines = SIDES.map((side): [string, string | undefined] => {
    const line = border?.[side];
    return [`border-${side}`, line && `${CSS_LINES[line.style] ?? CSS_LINES.thin} ${line.color ?? '#000000'}`];
  });
  return {
    'font-family': font && cssString(font),
    'font-size': fontSize && `${fontSize}pt`,
    'font-weight': style.bold && 'bold',
    'font-style': style.italic && 'italic',
    'text-decoration': [underline && 'underline', strikethrough && 'line-through'].filter(Boolean).join(' '),
    color: style.color,
    'background-color': style.background,
    'text-align': /^(?:left|center|right)$/.test(align ?? '') && align,
    'vertical-align': /^(?:top|middle)$/.test(verticalAlign ?? '') && verticalAlign,
    'white-space': style.wrap ? 'normal' : 'pre',
    ...Object.fromEntries(lines),
  };
}

/** LibreOffice reads how letters look only from the tags of old HTML. */
function inOldTags(content: string, { bold, italic, underline, strikethrough, color }: CellStyle): string {
  const tags = Object.entries({ b: bold, i: italic, u: underline, s: strikethrough }).filter(([, isOn]) => isOn);
  const tagged = tags.reduce((inner, [tag]) => `<${tag}>${inner}</${tag}>`, content);
  return color ? `<font color="${escaped(color)}">${tagged}</font>` : tagged;
}

/** The nearest of LibreOffice's built-in formats. It drops any other from a paste, and would show a date as a number. */
function builtIntoCalc(format: string): string {
  const { type, isPercent, grouped, maxDecimals } = getFormatInfo(format);
  if (type === 'text') return '@';
  if (type === 'date' || type === 'datetime') return type === 'date' ? 'YYYY-MM-DD' : 'YYYY-MM-DD HH:MM:SS';
  if (type === 'time') return /\[[hms]+\]/i.test(format) ? '[HH]:MM:SS' : /s/i.test(format) ? 'HH:MM:SS' : 'HH:MM';
  const digits = maxDecimals === 0 ? '0' : '0.00';
  if (isPercent) return `${digits}%`;
  return maxDecimals <= 2 && /^(?:number|grouped|currency)$/.test(type) ? (grouped ? '#,##' : '') + digits : 'General';
}

/** What other programs should hold, and in which format. A date counts from 1900. */
function exchanged(value: Scalar, notation: Notation): { value?: string | number; format?: string } {
  const { type, locale } = notation;
  const own = notation.format === 'General' ? undefined : notation.format;
  if (typeof value !== 'number') return typeof value === 'string' ? { value, format: own } : {};
  const { dateFormat } = customsOf(locale);
  const format = own ?? (isDateType(type) ? dateFormat + (type === 'date' ? '' : ' hh:mm:ss') : undefined);
  if (!format || !showsDay(format)) return { value, format };
  const serial = value + daysBefore(notation);
  return serial < FIRST_SHARED_DAY ? {} : { value: serial, format };
}

function cellHtml(screen: Screen, slot: Slot, shown: SheetColumn, spans?: Properties): string {
  const column = screen.columnAt(slot, shown);
  const { text, style, value: held } = screen.cell(slot, column);
  const { value, format } = exchanged(held, notationAt(column, slot, screen.workbook));
  const isText = typeof value === 'string';
  // Without the text format, Excel and LibreOffice would run `=…` and turn `00420` into a number.
  const binding = isText && MISREADABLE.test(value) ? '@' : format;
  const kind = isText ? SHEETS_TEXT : SHEETS_NUMBER;
  const formatKind = format === '@' ? SHEETS_AS_TEXT : showsDay(format ?? '') ? SHEETS_AS_DATE : SHEETS_AS_NUMBER;
  const css: Properties = { ...cssOf(style), 'mso-number-format': binding && cssString(binding) };
  const number = typeof value === 'number' && String(value);
  const attributes = listed(
    {
      ...spans,
      style: listed(css, (name, setting) => `${name}:${setting};`),
      bgcolor: style.background,
      align: css['text-align'],
      'x:num': number,
      sdval: number,
      sdnum: binding && `${CALC_ENGLISH};0;${builtIntoCalc(binding)}`,
      'data-sheets-value': value !== undefined && JSON.stringify({ 1: kind, [kind]: value }),
      'data-sheets-numberformat': format && JSON.stringify({ 1: formatKind, 2: format, 3: 1 }),
    },
    (name, setting) => ` ${name}="${escaped(setting)}"`,
  );
  const content = escaped(text).replace(/\r?\n/g, '<br style="mso-data-placement:same-cell">');
  return `<td${attributes}>${inOldTags(content, style)}</td>`;
}

/** A table in which Excel, LibreOffice and Google Sheets find exact numbers, formats, merges, and text that stays text. */
export function writeHtml(
  screen: Screen,
  { slots, columns }: Pick<Copied, 'slots' | 'columns'>,
  stamp: string,
): string {
  const cells = Array.from(slots, (slot) => columns.map((column) => cellHtml(screen, slot, column)));
  const merges = slots.length * columns.length > 0 ? mergesAmong({ sheet: screen.sheet, slots, columns }) : [];
  for (const { top, left, bottom, right } of merges) {
    for (const row of cells.slice(top, bottom)) row.fill('', left, right);
    cells[top][left] = cellHtml(screen, slots[top], columns[left], { rowspan: bottom - top, colspan: right - left });
  }
  const body = cells.map((row) => `<tr>${row.join('')}</tr>`).join('');
  return `<meta charset="utf-8"><google-sheets-html-origin><table ${OWN_TABLE}="${stamp}">${body}</table></google-sheets-html-origin>`;
}
