import { fail } from '../../../base/failure.js';
import type { RowFormat } from '../../../store/looks/settings.js';
import type { CellStyle, TextRun } from '../../../store/looks/style.js';
import { SlotList } from '../../../store/rows/slots.js';
import { Sparse } from '../../../store/vectors/sparse.js';
import { VectorWriter } from '../../../store/vectors/vector.js';
import type { CellFormula } from '../../../store/workbook.js';
import { cellAddress } from '../../../values/address.js';
import { CellError, type Scalar } from '../../../values/scalar.js';
import { fileDictionary } from '../../file-dictionary.js';
import { COLUMN_COUNT, ROW_COUNT } from '../excel.js';
import { patternOf, serialOfSpelled } from '../iso-dates.js';
import { Tag, type XmlScanner } from '../package/scanner.js';
import { remembered } from '../plain.js';
import { ISO_FORMATS } from '../styles/number-formats.js';
import type { StyleReader } from '../styles/style-reader.js';
import type { FormulaElement, FormulaReader } from './formulas.js';
import { PlainCell, digitsAt } from './plain-cell.js';
import { rowFormatOf, xfOfRow, type ColumnSpan } from './line-formats.js';
import { cellText, readString, runsIn, type RichString, type SharedStrings } from './strings.js';

/** What the cells of every sheet are read with. */
export interface CellContext {
  readonly styles: StyleReader;
  readonly strings: SharedStrings;
  readonly isDate1904: boolean;
}

/** Objects for some rows of a column, as they arrive. */
export class SparseBuilder<T extends object> {
  readonly #slots = new SlotList();
  readonly #items: T[] = [];

  add(row: number, item: T): void {
    this.#slots.push(row);
    this.#items.push(item);
  }

  finish(): Sparse<T> {
    return (Sparse.EMPTY as Sparse<T>).with(this.#slots.finish(), this.#items);
  }
}

export class ColumnBuilder {
  readonly dictionary = fileDictionary();
  readonly values = new VectorWriter([], this.dictionary);
  readonly styles = new SparseBuilder<CellStyle>();
  readonly formulas = new SparseBuilder<CellFormula>();

  constructor(readonly xf: number) {}
}

const [B, C, F, N, R, S, T, V, NINE, DOLLAR] = [...'bcfnrstv9$'].map((letter) => letter.charCodeAt(0));
const NO_ATTRIBUTES = {};
/** Nearly all rows have only attributes that say nothing about their looks. */
const NEXT_PLAIN_ROW = /<\/row><row r="(\d+)"(?: spans="[\d:]+")?(?: x14ac:dyDescent="[\d.]+")?>/y;
const isFormat = (key: string): boolean => key !== 'r' && key !== 'spans' && !key.includes(':');

/** Reads the rows of one worksheet into columns. */
export class CellReader {
  readonly columns: (ColumnBuilder | undefined)[] = [];
  readonly rowFormats = new SparseBuilder<RowFormat>();
  /** How many rows there are up to the last that has a cell or a format. */
  height = 0;
  readonly #knownRows = new Map<string, { format?: RowFormat; xf: number }>();
  readonly #variants = new Map<CellStyle | undefined, Map<unknown, CellStyle>>();
  readonly #plain = new PlainCell();
  #row = -1;
  #rowXf = 0;
  #column = -1;

  constructor(
    private readonly context: CellContext,
    private readonly formulas: FormulaReader,
    private readonly spans: readonly ColumnSpan[],
  ) {}

  /** Takes in the row that the scanner has just opened. */
  startRow(scanner: XmlScanner): void {
    let others = '';
    this.#row++;
    this.#column = -1;
    for (let index = 0; index < scanner.attributeCount; index++) {
      if (scanner.keyLetter(index) === R) this.#row = Number(scanner.value(index)) - 1;
      else if (isFormat(scanner.key(index))) others += `${scanner.key(index)}=${scanner.value(index)} `;
    }
    const { format, xf } = remembered(this.#knownRows, others, () => {
      const attributes = Object.fromEntries(Object.entries(scanner.attributes()).filter(([key]) => isFormat(key)));
      return { format: rowFormatOf(attributes, this.context.styles), xf: xfOfRow({ attributes }) };
    });
    this.#rowXf = xf;
    if (!format) return;
    this.#reach(this.#row, 0);
    this.rowFormats.add(this.#row, format);
  }

  /** Takes in the plain cells and rows that come next, and steps over them. */
  readPlain(scanner: XmlScanner): void {
    for (;;) {
      this.#readPlainCells(scanner);
      const match = scanner.take(NEXT_PLAIN_ROW);
      if (!match) return;
      this.#row = Number(match[1]) - 1;
      this.#column = -1;
      this.#rowXf = 0;
    }
  }

  #readPlainCells(scanner: XmlScanner): void {
    const cell = this.#plain;
    const { texts, runs } = this.context.strings;
    for (let end; (end = cell.read(scanner)) >= 0; scanner.end = end) {
      const { row, type, figure } = cell;
      const isShared = type === S && texts[figure] !== undefined && (runs.size === 0 || !runs.has(figure));
      if (!isShared && type !== 0 && type !== N && type !== B) return;
      const cells = this.#columnFor(row, cell.column);
      if (isShared) cells.values.setCode(row, this.context.strings.codeIn(cells.dictionary, figure));
      else cells.values.set(row, type === B ? figure === 1 : figure);
      const style = this.#styleOf(cells, cell.xf, true);
      if (style) cells.styles.add(row, style);
    }
  }

  /** Takes in the cell that the scanner has just opened. False if it is cut off, and has to be read again. */
  readCell(scanner: XmlScanner, opening: Tag): boolean {
    const { text, codes } = scanner;
    let row = this.#row;
    let column = this.#column + 1;
    let xf = 0;
    let type = 'n';
    let isDynamic = false;
    let richValue = 0;
    for (let index = 0; index < scanner.attributeCount; index++) {
      const key = scanner.keyLetter(index);
      let at = scanner.valueStart(index);
      const end = scanner.valueEnd(index);
      if (key === R) {
        column = -1;
        for (let code; at < end && ((code = text.charCodeAt(at)) > NINE || code === DOLLAR); at++) {
          if (code !== DOLLAR) column = (column + 1) * 26 + (code & 31) - 1;
        }
        row = digitsAt(codes, at, end) - 1;
      } else if (key === S) xf = digitsAt(codes, at, end) || 0;
      else if (key === T) type = end - at === 1 ? text[at] : text.slice(at, end);
      else if (scanner.key(index) === 'cm') isDynamic = true;
      else if (scanner.key(index) === 'vm') richValue = digitsAt(codes, at, end);
    }

    let content: string | RichString | undefined;
    const isFigure = type === 'n' || type === 's' || type === 'b';
    let figure = NaN;
    let formula: FormulaElement | undefined;
    const hasElements = opening === Tag.Open;
    for (let tag = opening; hasElements && !(tag === Tag.Close && scanner.letter === C);) {
      tag = scanner.next();
      if (tag === Tag.Cut) return false;
      if (tag === Tag.Close) continue;
      if (scanner.letter === F) {
        const attributes = scanner.attributeCount > 0 ? scanner.attributes() : NO_ATTRIBUTES;
        formula = { attributes, text: tag === Tag.Open ? scanner.content() : '' };
      } else if (tag === Tag.Empty) {
        if (type === 'inlineStr' || type === 'str') content ??= '';
      } else if (scanner.letter === V) {
        if (isFigure) figure = digitsAt(codes, scanner.end, text.indexOf('<', scanner.end));
        if (Number.isNaN(figure)) content = type === 'str' ? cellText(scanner.content()) : scanner.content();
      } else if (scanner.is('is')) {
        content = readString(scanner, 'is');
        if (content === undefined) return false;
      }
    }

    const cells = this.#columnFor(row, column);
    let runs: TextRun[] | undefined;
    let value: Scalar;
    if (typeof content === 'object') {
      [value, runs] = [content.text, runsIn(content, this.context.styles)];
    } else if (type === 's' && (content?.trim() || figure >= 0)) {
      const { texts, runs: allRuns } = this.context.strings;
      const index = content ? Number(content) : figure;
      value = texts[index] ?? fail('invalid_argument', 'The workbook is damaged: some of its text is missing.');
      if (allRuns.size > 0) runs = allRuns.get(index);
    } else if (figure >= 0) {
      value = type === 'b' ? figure === 1 : figure;
    } else {
      value = content === undefined ? null : this.#valueOf(type, content);
    }
    if (value !== null) cells.values.set(row, value);
    const made = formula && this.formulas.read(formula, { row, column }, isDynamic);
    if (made) cells.formulas.add(row, made);

    let style = this.#styleOf(cells, xf, value !== null);
    if (runs) style = this.#variant(style, runs, { runs });
    if (richValue > 0) style = this.#variant(style, richValue, { richValue });
    if (type === 'd' && typeof value === 'number' && typeof content === 'string') {
      const isoPattern = patternOf(content);
      const numberFormat = ISO_FORMATS[Number.isInteger(value) ? 'date' : 'datetime'];
      if (!this.context.styles.style(xf).numberFormat) style = this.#variant(style, numberFormat, { numberFormat });
      style = this.#variant(style, isoPattern, { isoPattern });
    }
    if (style) cells.styles.add(row, style);
    return true;
  }

  #styleOf(cells: ColumnBuilder, xf: number, isFilled: boolean): CellStyle | undefined {
    // A blank cell is only there for its style, so that is kept even if its column has the same.
    const isInherited = this.#rowXf === 0 && xf === cells.xf && (isFilled || xf === 0);
    return isInherited ? undefined : this.context.styles.styleWithin(xf, cells.xf, this.#rowXf);
  }

  #columnFor(row: number, column: number): ColumnBuilder {
    this.#reach(row, column);
    this.#column = column;
    return (this.columns[column] ??= this.#newColumn(column));
  }

  #newColumn(column: number): ColumnBuilder {
    return new ColumnBuilder(this.spans.find(({ left, right }) => column >= left && column < right)?.xf ?? 0);
  }

  #reach(row: number, column: number): void {
    if (!(row >= 0 && row < ROW_COUNT && column >= 0 && column < COLUMN_COUNT)) {
      const where = row >= 0 && column >= 0 ? `at ${cellAddress(row, column)}` : 'without an address';
      fail('invalid_argument', `The workbook is damaged: it has a cell ${where}.`);
    }
    if (row >= this.height) this.height = row + 1;
  }

  #variant(style: CellStyle | undefined, key: unknown, fields: CellStyle): CellStyle {
    const variants = remembered(this.#variants, style, () => new Map<unknown, CellStyle>());
    return remembered(variants, key, () => ({ ...style, ...fields }));
  }

  #valueOf(type: string, text: string): Scalar {
    if (type === 'str' || type === 'inlineStr') return text;
    const number = +text;
    if (number === 0 && text.trim() === '') return null;
    if (type === 'b') return number === 1 || text === 'true';
    if (type === 'e') return CellError.of(text);
    if (type === 'd') return serialOfSpelled(text, this.context) ?? text;
    return Number.isFinite(number) ? number + 0 : text;
  }
}
