/**
 * The cells of a worksheet, read as they are unpacked. hucre reads all the rest of a workbook, but holds the thread and
 * an object for each cell while it reads these.
 */
import { fail } from '../../base/failure.js';
import { checkSheetSize } from '../../store/patches/apply.js';
import { Vector, VectorWriter } from '../../store/vectors/vector.js';
import { columnIndexOf } from '../../values/address.js';
import { serialFromIso } from '../../values/dates.js';
import { CellError, type Scalar } from '../../values/scalar.js';
import { fileDictionary } from '../file-dictionary.js';
import { LAST_ROW } from './excel.js';
import type { Part } from './zip.js';

/** A formula as the file has it. Cells that share one hold the same object. */
export interface FileFormula {
  readonly text: string;
  /** The cell that `text` was written for. */
  readonly row: number;
  readonly column: number;
  /** The range that an array formula fills. */
  readonly arrayRange?: string;
}

/** A column of a worksheet, by the file's own rows, counted from 0. */
export interface FileColumn {
  readonly values: VectorWriter;
  /** Positions in the workbook's list of cell styles. */
  readonly styles: VectorWriter;
  readonly formulas: Map<number, FileFormula>;
}

export interface FileCells {
  readonly columns: (FileColumn | undefined)[];
  /** Whether each row holds anything. */
  readonly isFilled: Uint8Array;
  readonly height: number;
  readonly usedStyles: Set<number>;
  /** The worksheet's XML before and after its cells. */
  readonly frame: readonly [string, string];
  readonly hasHiddenRows: boolean;
  /** Its dates are spelled out, and so don't depend on the workbook's date system. */
  readonly hasIsoDates: boolean;
}

/** Stands for the style of a cell that says it is a date, and has no style that does. */
export const PLAIN_DATE_STYLE = -1;

const ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
const ESCAPE = /&#x([\da-fA-F]+);|&#(\d+);|&(\w+);|_x([\da-fA-F]{4})_|<!\[CDATA\[(.*?)\]\]>|\r\n?/gs;

const element = (name: string, flags = ''): RegExp =>
  new RegExp(`<(?:\\w+:)?${name}(\\s[^>]*?)?(?:/>|>(.*?)</(?:\\w+:)?${name}>)`, `s${flags}`);
const attribute = (name: string): RegExp => new RegExp(`\\s${name}\\s*=\\s*["']([^"']*)`);
const ROW_OR_CELL = new RegExp(`${element('c').source}|<(?:\\w+:)?row(\\s[^>]*)?/?>`, 'gs');
const [VALUE, FORMULA, TEXTS, ITEMS, PHONETICS] = [
  element('v'),
  element('f'),
  element('t', 'g'),
  element('si', 'g'),
  element('rPh', 'g'),
];
const [PLACE, STYLE, TYPE, RANGE, SHARE, HIDDEN] = ['r', 's', 't', 'ref', 'si', 'hidden'].map(attribute);

function unescaped(xml: string): string {
  return xml.replace(
    ESCAPE,
    (match, hex?: string, decimal?: string, name?: string, code?: string, literal?: string) => {
      const point = decimal ? Number(decimal) : parseInt(hex ?? code ?? '', 16);
      if (!Number.isNaN(point)) return String.fromCodePoint(point);
      return name ? (ENTITIES[name] ?? match) : (literal ?? '\n');
    },
  );
}

/** The text of a string item: all of its runs, without the readings that Japanese text carries. */
function textOf(item: string): string {
  return Array.from(item.replace(PHONETICS, '').matchAll(TEXTS), (run) => unescaped(run[2] ?? '')).join('');
}

/** Passes on a part's XML in stretches that end with the given closing tag, and gives what is left at the end. */
async function inStretches(part: Part, tag: string, take: (xml: string) => void, step: Step): Promise<string> {
  const lastClosing = new RegExp(`^.*</(?:\\w+:)?${tag}>`, 's');
  let rest = '';
  await part.stream(async (piece) => {
    const end = lastClosing.exec(piece)?.[0].length;
    if (end !== undefined) take(rest + piece.slice(0, end));
    rest = end === undefined ? rest + piece : piece.slice(end);
    await step(piece.length);
  });
  return rest;
}

/** Is told of each stretch of characters that was read, and may pause or cancel. */
export type Step = (characters: number) => Promise<void>;

/** The workbook's texts, by the positions that cells refer to. */
export async function readSharedStrings(part: Part, step: Step): Promise<string[]> {
  const strings: string[] = [];
  const take = (xml: string): void => {
    for (const item of xml.matchAll(ITEMS)) strings.push(textOf(item[2] ?? ''));
  };
  take(await inStretches(part, 'si', take, step));
  return strings;
}

function valueOf(type: string | undefined, content: string, strings: readonly string[]): Scalar {
  if (type === 'inlineStr') return textOf(content);
  const text = VALUE.exec(content)?.[2];
  if (text === undefined || text === '') return null;
  if (type === 's')
    return strings[+text] ?? fail('invalid_argument', 'The workbook is damaged: some of its text is missing.');
  if (type === 'b') return text === '1' || text === 'true';
  if (type === 'e') return CellError.of(text);
  if (type === 'd') return serialFromIso(text) ?? text;
  return type !== 'str' && Number.isFinite(+text) ? +text + 0 : unescaped(text);
}

class CellReader {
  readonly columns: (FileColumn | undefined)[] = [];
  readonly isFilled = new Uint8Array(LAST_ROW + 1);
  readonly usedStyles = new Set<number>();
  height = 0;
  hasHiddenRows = false;
  hasIsoDates = false;
  readonly #shared = new Map<string, FileFormula>();
  #row = -1;
  #column = -1;

  constructor(private readonly strings: readonly string[]) {}

  read(xml: string): void {
    for (const [match, attributes = '', content = '', rowAttributes = ''] of xml.matchAll(ROW_OR_CELL)) {
      if (match[1] === 'c' || /^<\w+:c/.test(match)) {
        this.#readCell(attributes, content);
      } else {
        this.#row = Number(PLACE.exec(rowAttributes)?.[1] ?? this.#row + 2) - 1;
        this.#column = -1;
        this.hasHiddenRows ||= /^(?:1|true)$/.test(HIDDEN.exec(rowAttributes)?.[1] ?? '');
      }
    }
  }

  #readCell(attributes: string, content: string): void {
    const address = PLACE.exec(attributes)?.[1] ?? '';
    const digits = address.search(/\d/);
    const column = (this.#column = digits > 0 ? columnIndexOf(address.slice(0, digits)) : this.#column + 1);
    const row = digits > 0 ? Number(address.slice(digits)) - 1 : this.#row;
    const type = TYPE.exec(attributes)?.[1];
    const style = Number(STYLE.exec(attributes)?.[1] ?? 0) || (type === 'd' ? PLAIN_DATE_STYLE : 0);
    this.hasIsoDates ||= type === 'd';
    const value = content === '' ? null : valueOf(type, content, this.strings);
    const formula = content.includes('f') ? this.#formulaOf(content, row, column) : undefined;
    if (!(row >= 0 && row <= LAST_ROW))
      fail('invalid_argument', `The workbook is damaged: it has a cell at ${address}.`);
    if (!this.columns[column]) checkSheetSize(0, column + 1, 0);
    const cells = (this.columns[column] ??= {
      values: new VectorWriter([], fileDictionary()),
      styles: Vector.EMPTY.write(),
      formulas: new Map(),
    });
    if (style !== 0) cells.styles.set(row, style);
    if (style > 0) this.usedStyles.add(style);
    if (formula) cells.formulas.set(row, formula);
    if (value !== null) cells.values.set(row, value);
    if (!formula && (value === null || (typeof value === 'string' && value.trim() === ''))) return;
    this.isFilled[row] = 1;
    this.height = Math.max(this.height, row + 1);
  }

  #formulaOf(content: string, row: number, column: number): FileFormula | undefined {
    const [match, attributes = '', xml = ''] = FORMULA.exec(content) ?? [];
    if (!match) return undefined;
    const type = TYPE.exec(attributes)?.[1];
    const share = type === 'shared' ? SHARE.exec(attributes)?.[1] : undefined;
    if (type === 'dataTable') return { text: 'TABLE()', row, column };
    if (xml === '') return share === undefined ? undefined : this.#shared.get(share);
    const arrayRange = type === 'array' ? RANGE.exec(attributes)?.[1] : undefined;
    const formula = { text: unescaped(xml).replace(/^=/, ''), row, column, arrayRange };
    if (share !== undefined) this.#shared.set(share, formula);
    return formula;
  }
}

const CELLS_START = /<(?:\w+:)?sheetData(?:\s[^>]*)?>/;
const CELLS_END = /<\/(?:\w+:)?sheetData>|<(?:\w+:)?sheetData\s*\/>/;

/** Reads a worksheet's cells, and keeps the XML around them. */
export async function readCells(part: Part, strings: readonly string[], step: Step): Promise<FileCells> {
  const reader = new CellReader(strings);
  let before: string | undefined;
  const take = (xml: string): void => {
    const start = before === undefined ? xml.search(CELLS_START) : 0;
    before ??= xml.slice(0, start);
    reader.read(xml.slice(start));
  };
  // What follows the cells can have rows of its own, in the anchors of controls.
  const rest = await inStretches(part, '(?<!xdr:)row', take, step);
  const end = CELLS_END.exec(rest) ?? fail('invalid_argument', 'The workbook is damaged: a sheet is cut short.');
  before ??= rest.slice(0, rest.search(/<(?:\w+:)?sheetData/));
  const { columns, isFilled, height, usedStyles, hasHiddenRows, hasIsoDates } = reader;
  return {
    columns,
    isFilled: isFilled.slice(0, height),
    height,
    usedStyles,
    hasHiddenRows,
    hasIsoDates,
    frame: [before, rest.slice(end.index + end[0].length)],
  };
}
