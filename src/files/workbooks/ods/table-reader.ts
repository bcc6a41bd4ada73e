import { fileFormulaMaker } from '../../../formula/cell-formula.js';
import type { CellStyle } from '../../../store/looks/style.js';
import type { CellFormula } from '../../../store/workbook.js';
import { COLUMN_COUNT } from '../../xlsx/excel.js';
import { children, numberOf, type XmlNode } from '../../xlsx/package/xml.js';
import { defined, ifSet, remembered } from '../../xlsx/plain.js';
import { ISO_FORMATS } from '../../xlsx/styles/number-formats.js';
import { SheetBuilder, type ReadCell } from '../sheet-builder.js';
import { formulaFromOds } from './formulas.js';
import { pixelsOf, type OdsStyles } from './styles.js';
import { valueOf } from './values.js';

/** A longer run of blank cells or rows is the filler up to the sheet's end. */
const LONGEST_BLANK_RUN = 128;
/** For a cell whose style has no number format, by its type. */
const USUAL_FORMATS = new Map(Object.entries({ date: ISO_FORMATS.date, time: '[h]:mm:ss', percentage: '0.00%' }));

const countOf = (node: XmlNode, key: string): number => Math.max(1, Math.floor(numberOf(node, `table:${key}`) ?? 1));
const isHidden = ({ attributes }: XmlNode): true | undefined =>
  ifSet(/collapse|filter/.test(attributes['table:visibility']));

/** Reads one sheet from its columns and rows, each of which may stand for a run of like ones. */
export class TableReader {
  readonly sheet: SheetBuilder;
  readonly #makeFormula = fileFormulaMaker({ isLegacy: true });
  readonly #columnStyles: (string | undefined)[] = [];
  readonly #formatted = new Map<string, CellStyle>();
  #row = 0;

  constructor(
    { attributes }: XmlNode,
    private readonly styles: OdsStyles,
  ) {
    const isShown = styles.properties(attributes['table:style-name'])['table:display'] !== 'false';
    this.sheet = new SheetBuilder(attributes['table:name'] ?? 'Sheet', isShown ? {} : { isHidden: true });
  }

  addColumns(node: XmlNode): void {
    const width = pixelsOf(this.styles.properties(node.attributes['table:style-name'])['style:column-width']);
    const format = defined({ width, isHidden: isHidden(node) });
    const end = Math.min(COLUMN_COUNT, this.#columnStyles.length + countOf(node, 'number-columns-repeated'));
    while (this.#columnStyles.length < end) {
      this.#columnStyles.push(node.attributes['table:default-cell-style-name']);
      this.sheet.columnFormats.push(format);
    }
  }

  /** Yields after each row, since a run of them may be long. */
  *addRows(node: XmlNode): Generator<void> {
    const [top, count] = [this.#row, countOf(node, 'number-rows-repeated')];
    this.#row += count;
    const cells = children(node).map((cell) => ({ cell, value: valueOf(cell) }));
    const isBlank = cells.every(({ cell, value }) => value === null && !cell.attributes['table:formula']);
    if (isBlank && count > LONGEST_BLANK_RUN) return;
    const format =
      isHidden(node) &&
      defined({ isHidden: true, isFiltered: ifSet(node.attributes['table:visibility'] === 'filter') });
    for (let row = top; row < top + count; row++) {
      if (format) this.sheet.formatRow(row, format);
      let left = 0;
      for (const { cell, value } of cells) {
        const length = countOf(cell, 'number-columns-repeated');
        const isFiller = value === null && !cell.attributes['table:formula'] && length > LONGEST_BLANK_RUN;
        for (let at = 0; at < length && !isFiller; at++) this.#addCell(cell, value, node, { row, column: left + at });
        left += length;
      }
      yield;
    }
  }

  #addCell(
    cell: XmlNode,
    value: ReadCell['value'],
    line: XmlNode,
    { row, column }: { row: number; column: number },
  ): void {
    const { 'table:style-name': own, 'office:value-type': type } = cell.attributes;
    const name = own ?? line.attributes['table:default-cell-style-name'] ?? this.#columnStyles[column];
    let style = this.styles.cell(name);
    const usual = type === 'date' && !Number.isInteger(value) ? ISO_FORMATS.datetime : USUAL_FORMATS.get(type);
    if (usual && !style?.numberFormat)
      style = remembered(this.#formatted, `${usual} ${name}`, () => ({ ...style, numberFormat: usual }));
    const formula = this.#formulaOf(cell, row, column);
    if (value !== null || formula || style?.background || style?.border)
      this.sheet.set(row, column, { value, style, formula });
    const [height, width] = [countOf(cell, 'number-rows-spanned'), countOf(cell, 'number-columns-spanned')];
    if (height * width > 1)
      this.sheet.merges.push({ top: row, left: column, bottom: row + height, right: column + width });
  }

  #formulaOf(cell: XmlNode, row: number, column: number): CellFormula | undefined {
    const text = cell.attributes['table:formula'];
    if (!text) return undefined;
    const array = {
      height: countOf(cell, 'number-matrix-rows-spanned'),
      width: countOf(cell, 'number-matrix-columns-spanned'),
    };
    const make =
      'table:number-matrix-rows-spanned' in cell.attributes ? fileFormulaMaker({ array }) : this.#makeFormula;
    return make(formulaFromOds(text), row, column);
  }
}
