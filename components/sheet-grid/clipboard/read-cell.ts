import { isValidFormat } from 'numfmt';
import type { CellStyle } from '../../../src/store/looks/style.js';
import { CALC_ENGLISH, type Dialect } from './dialects.js';
import { looksOf } from './read-looks.js';
import { cssText, type Declarations, type StyledDocument } from './styled-document.js';

/** What a cell shows and, where its program says so, what it holds and how it looks. */
export interface HtmlCell {
  readonly text: string;
  readonly value?: string | number;
  readonly style?: CellStyle;
}

/** Stands for the edge of a block, which breaks the line unless it is broken already. The parser leaves none in a text. */
const EDGE = '\0';
const BLOCKS = /^(?:DIV|P|LI|[OUD]L|D[TD]|H[1-6R]|PRE|BLOCKQUOTE|TR|CAPTION|SECTION|ARTICLE|HEADER|FOOTER|FIGURE)$/;
/** LibreOffice puts a cell's note in a `comment`. */
const UNSHOWN = /^(?:SCRIPT|TEMPLATE|NOSCRIPT|TITLE|COMMENT|svg)$/;
/** LibreOffice rounds a cell's value to so many decimals, so a tiny number's text can have more digits. */
const CALC_DECIMALS = 20;
/** Excel's formats that go by a name and are the same in every country. The others are left for the text to show. */
const NAMED_FORMATS: Partial<Record<string, string>> = {
  Fixed: '0.00',
  Standard: '#,##0.00',
  Percent: '0.00%',
  Scientific: '0.00E+00',
  'Medium Date': 'dd-mmm-yy',
};
const FORMAT_NAME =
  /^(?:General|BOOLEAN|(?:General|Short|Medium|Long) (?:Date|Time|Number)|(?:Euro )?Currency|\w+\/(?:No|False|Off))$/;

/** The text of some nodes as a browser would lay it out: a line for each block, and runs of white space as one space. */
export function shownText(nodes: Iterable<Node>, document: StyledDocument, dialect: Dialect): string {
  const textOf = (node: Node, keepsSpaces: boolean): string => {
    if (node instanceof Text)
      return keepsSpaces ? node.data.replaceAll(' ', '\u00a0') : node.data.replace(/[ \t\r\n]+/g, ' ');
    if (!(node instanceof Element) || UNSHOWN.test(node.tagName)) return '';
    if (node.tagName === 'BR') return '\n';
    const css = document.cssOf(node);
    // Excel hides the end of a text that doesn't fit its column.
    if (css.display === 'none' && dialect === 'web') return '';
    const isPreformatted = keepsSpaces || /^pre(?:$|-wrap)/.test(css['white-space'] ?? '');
    const inner = Array.from(node.childNodes, (child) => textOf(child, isPreformatted)).join('');
    const isBlock = css.display ? /^(?:block|flex|grid|list-item)/.test(css.display) : BLOCKS.test(node.tagName);
    return isBlock ? EDGE + inner + EDGE : node instanceof HTMLTableCellElement ? `${inner} ` : inner;
  };
  const lines = Array.from(nodes, (node) => textOf(node, false))
    .join('')
    .split(EDGE)
    .map((block) =>
      block
        .replace(/ +/g, ' ')
        .replace(/ ?\n ?/g, '\n')
        .replace(/^ |\n? ?$/g, ''),
    )
    .filter((block) => block !== '');
  const text = lines.join('\n').replaceAll('\u00a0', ' ');
  return dialect === 'web' || text.trim() === '' ? text.trim() : text;
}

/** One of the objects with numbered fields that Google Sheets keeps in attributes. */
function sheetsRecord(cell: Element, name: string): Partial<Record<number, unknown>> {
  try {
    return { ...(JSON.parse(cell.getAttribute(`data-sheets-${name}`) ?? '{}') as object) };
  } catch {
    return {};
  }
}

function writtenFormat(cell: Element, css: Declarations, dialect: Dialect): unknown {
  if (dialect === 'sheets') return sheetsRecord(cell, 'numberformat')[2];
  if (dialect !== 'calc') return cssText(css['mso-number-format'] ?? '');
  const [, system, own, format] = /^(\d+);(\d+);(.*)/s.exec(cell.getAttribute('sdnum') ?? '') ?? [];
  // The codes are in the format's language, such as `TT.MM.JJJJ`. A language's variants share its last ten bits.
  const isEnglish = (+own || +system) % 1024 === +CALC_ENGLISH % 1024;
  return isEnglish || format === '@'
    ? format.replace('NNNN', 'dddd", "').replace(/NNN?/, (day) => 'd'.repeat(day.length + 1))
    : '';
}

function numberFormatOf(cell: Element, css: Declarations, dialect: Dialect): string | undefined {
  const written = writtenFormat(cell, css, dialect);
  if (typeof written !== 'string' || written === '' || written.length > 255) return undefined;
  if (Object.hasOwn(NAMED_FORMATS, written)) return NAMED_FORMATS[written];
  return !FORMAT_NAME.test(written) && isValidFormat(written) ? written : undefined;
}

function heldValue(cell: Element, text: string, isText: boolean): string | number | undefined {
  if (/^(?:true|false)$/i.test(text) && !isText && !cell.hasAttribute('data-sheets-value')) return undefined;
  const number = cell.getAttribute('x:num') ?? cell.getAttribute('sdval');
  if (number && Number.isFinite(+number) && !cell.getAttribute('sdnum')?.endsWith(';BOOLEAN')) {
    const shown = /E-\d+$/.test(text) ? +text.replace(',', '.') : NaN;
    return +shown.toFixed(CALC_DECIMALS) === +number ? shown : +number;
  }
  const record = sheetsRecord(cell, 'value');
  const value = record[Number(record[1])];
  if (typeof value === 'number') return value;
  // What is pasted is what was seen, though its spaces may not have shown.
  if (typeof value === 'string') return value.replace(/\s/g, '') === text.replace(/\s/g, '') ? value : text;
  return isText && text !== '' ? text : undefined;
}

/** The CSS of a cell's row, of the cell, and of the elements that hold all of its text. */
function cssAround(cell: Element, document: StyledDocument): Declarations {
  const row = cell.closest('tr');
  const css = { ...(row && document.cssOf(row)), ...document.cssOf(cell) };
  for (let inner = cell; inner.childElementCount === 1;) {
    const child = inner.children[0];
    if (child.tagName === 'A' || child.textContent?.trim() !== inner.textContent?.trim()) break;
    Object.assign(css, document.cssOf((inner = child)));
  }
  return css;
}

export function readCell(cell: Element, document: StyledDocument, dialect: Dialect): HtmlCell {
  const text = shownText([cell], document, dialect);
  const css = cssAround(cell, document);
  const numberFormat = numberFormatOf(cell, css, dialect);
  // LibreOffice gives the value of every number.
  const isText =
    numberFormat === '@' || cell.hasAttribute('x:str') || (dialect === 'calc' && !cell.hasAttribute('sdval'));
  const value = heldValue(cell, text, isText);
  const isFigure = value === undefined ? /\d/.test(text) : typeof value === 'number';
  const style = { ...looksOf(css, document.cellDefaults, dialect, isFigure), ...(numberFormat && { numberFormat }) };
  // A page's plain cell says nothing of how it should look, while a spreadsheet's does.
  const isSilent = dialect === 'web' && Object.keys(style).length === 0;
  return { text: typeof value === 'string' ? value : text, value, style: isSilent ? undefined : style };
}
