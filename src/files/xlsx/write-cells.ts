import { fail } from '../../base/failure.js';
import { FIRST_CELL } from '../../formula/syntax/area-reference.js';
import type { Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import type { CellFormula, CellStyle, Sheet, Spill } from '../../store/workbook.js';
import { cellAddress, columnLetters } from '../../values/address.js';
import { isDateSerial, isoFromSerial } from '../../values/dates.js';
import { countOf, quote } from '../../values/names.js';
import { isDateType, type Scalar } from '../../values/scalar.js';
import { batchesOf } from '../row-batches.js';
import { LONGEST_TEXT } from './excel.js';
import { formulaOut, type FormulaOut, type Home } from './write-formula.js';

/** What goes into one worksheet. */
export interface SheetOut {
  readonly sheet: Sheet;
  readonly columns: readonly Column[];
  readonly slots: Slots;
  /** Absent if only values are written. */
  readonly home?: Home;
}

/** Finds the position of a style in the workbook's list: the header's without arguments. */
export type StyleIndex = (column?: Column, own?: CellStyle) => number;

const EXCEL_ERRORS = new Set(['#NULL!', '#DIV/0!', '#VALUE!', '#REF!', '#NAME?', '#NUM!', '#N/A']);
const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\n': '\n', '\t': '\t' };
/** What XML can't hold as it is, and what would be taken for the escape of such a character. */
const UNSAFE = /[&<>\p{Cc}\p{Cs}\uFFFE\uFFFF]|_(?=x[\dA-Fa-f]{4}_)/gu;

function escaped(text: string): string {
  return text.replace(
    UNSAFE,
    (character) => ENTITIES[character] ?? `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
}

/** A cell from its type on. Text is never anything but text, whatever it starts with. */
function contentXml(value: Scalar, formula: string): string {
  if (typeof value === 'number') return `>${formula}<v>${value}</v></c>`;
  if (typeof value === 'boolean') return ` t="b">${formula}<v>${Number(value)}</v></c>`;
  if (value === null) return formula ? `>${formula}</c>` : '/>';
  if (typeof value !== 'string')
    return ` t="e">${formula}<v>${EXCEL_ERRORS.has(value.code) ? value.code : '#VALUE!'}</v></c>`;
  return formula
    ? ` t="str">${formula}<v>${escaped(value)}</v></c>`
    : ` t="inlineStr"><is><t xml:space="preserve">${escaped(value)}</t></is></c>`;
}

/** Writes the rows of one worksheet as XML. */
export class CellWriter {
  /** The addresses in the grid of formulas that are written as their values. */
  readonly valuesOnly: string[] = [];
  /** Whether there were dates before 1900, which Excel has no numbers for. */
  hasEarlyDates = false;
  readonly #out: SheetOut;
  readonly #styleIndex: StyleIndex;
  readonly #formulas = new Map<CellFormula | string, FormulaOut | undefined>();
  readonly #spills: ReadonlyMap<string, Spill>;

  constructor(out: SheetOut, styleIndex: StyleIndex) {
    this.#out = out;
    this.#styleIndex = styleIndex;
    this.#spills = new Map(
      out.sheet.spills.filter(({ isBlocked }) => !isBlocked).map((spill) => [`${spill.columnId} ${spill.slot}`, spill]),
    );
  }

  /** Batches of rows, each with the number of data rows in it. */
  *rows(): Generator<[xml: string, count: number]> {
    const { columns, slots } = this.#out;
    const letters = columns.map((_, at) => columnLetters(at));
    const headers = columns.map(
      ({ header }, at) => `<c r="${letters[at]}1" s="${this.#styleIndex()}"${contentXml(header, '')}`,
    );
    yield [`<row r="1">${headers.join('')}</row>`, 0];
    const usual = columns.map((column) => this.#styleIndex(column));
    for (const [first, rows] of batchesOf(columns, slots)) {
      let xml = '';
      rows.forEach((values, i) => {
        const row = first + i;
        xml += `<row r="${row + 2}">`;
        columns.forEach((column, at) => {
          const own = column.styles.get(slots[row]);
          const style = own ? this.#styleIndex(column, own) : usual[at];
          const content = this.#content(values[at], row, at);
          if (style > 0 || content !== '/>')
            xml += `<c r="${letters[at]}${row + 2}"${style > 0 ? ` s="${style}"` : ''}${content}`;
        });
        xml += '</row>';
      });
      yield [xml, rows.length];
    }
  }

  #content(value: Scalar, row: number, at: number): string {
    const { columns, slots, home } = this.#out;
    const column = columns[at];
    if (typeof value === 'string' && value.length > LONGEST_TEXT) {
      const where = `Row ${row + 1} of column ${quote(column.header)}`;
      fail(
        'limit_exceeded',
        `${where} has more than the ${countOf(LONGEST_TEXT, 'character')} that an XLSX cell holds. Export CSV or JSON.`,
      );
    }
    const source = home && (column.formula ?? column.formulas.get(slots[row]));
    const formula = home && source ? this.#prepared(source, home) : undefined;
    if (source && !formula) this.valuesOnly.push(cellAddress(row, at));
    if (!formula) {
      const isEarly = typeof value === 'number' && value < 0 && isDateType(column.type) && isDateSerial(value);
      this.hasEarlyDates ||= isEarly;
      return contentXml(isEarly ? isoFromSerial(value) : value, '');
    }
    const text = escaped(formula.textAt({ row, column: at }));
    const spill = this.#spills.size > 0 ? this.#spills.get(`${column.id} ${slots[row]}`) : undefined;
    if (!spill && !formula.isArray) return contentXml(value, `<f>${text}</f>`);
    const range = cellAddress(row + 1, at) + (spill ? `:${cellAddress(row + spill.height, at + spill.width - 1)}` : '');
    return ` cm="1"${contentXml(value, `<f t="array" ref="${range}">${text}</f>`)}`;
  }

  #prepared(source: CellFormula | string, home: Home): FormulaOut | undefined {
    if (!this.#formulas.has(source)) {
      const isColumns = typeof source === 'string';
      this.#formulas.set(
        source,
        isColumns
          ? formulaOut(source, FIRST_CELL, home)
          : source.saved
            ? undefined
            : formulaOut(source.template, undefined, home),
      );
    }
    return this.#formulas.get(source);
  }
}
