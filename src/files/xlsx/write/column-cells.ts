import { fail } from '../../../base/failure.js';
import type { Home } from '../../../formula/evaluate/schema.js';
import { EXCEL_ERRORS } from '../../../formula/excel/refusals.js';
import { placeOf } from '../../../formula/graph/runs.js';
import type { Anchor } from '../../../formula/syntax/area-reference.js';
import { resolveStyle } from '../../../store/cell-style.js';
import type { ColumnFormat, RowFormat } from '../../../store/looks/settings.js';
import { runsOf, type CellStyle } from '../../../store/looks/style.js';
import type { Slot } from '../../../store/rows/slots.js';
import { tablesOver, type Table } from '../../../store/tables/table.js';
import type { CellFormula, SheetColumn, Spill } from '../../../store/workbook.js';
import { areaAddress, cellAddress, columnLetters } from '../../../values/address.js';
import { isDateSerial, isoFromSerial } from '../../../values/dates.js';
import { countOf, quote } from '../../../values/names.js';
import { ERRORS, isDateType, type Scalar } from '../../../values/scalar.js';
import { LONGEST_TEXT } from '../excel.js';
import type { FileFormula } from '../formulas/formula-writer.js';
import { spelledAs } from '../iso-dates.js';
import type { ByteWriter } from '../package/byte-writer.js';
import { attributesXml, element, type Attributes } from '../package/xml.js';
import { remembered } from '../plain.js';
import { ISO_FORMATS } from '../styles/number-formats.js';
import { dynamicArrayIndex } from './metadata.js';
import type { SheetOutput } from './output.js';
import { textXml } from './strings.js';

/** Rows of a column that have the same rules: a table's header, its records, or cells outside any table. */
interface Band {
  readonly bottom: number;
  readonly format: ColumnFormat;
  /** The cell format of a cell with no style of its own. */
  readonly xf: number;
  /** By a cell's own style, and then by its row's. */
  readonly xfs: Map<CellStyle | undefined, Map<CellStyle | undefined, number>>;
  /** A table's column formula. */
  readonly formula?: FileFormula;
  /** The text that a table's header cell must have. */
  readonly header?: string;
  /** Declared dates, which may lie before Excel's first. */
  readonly holdsDates?: boolean;
}

/** What couldn't be written as it is. */
export interface CellLosses {
  /** The addresses of formulas that are written as their values. */
  readonly valuesOnly: string[];
  /** The same for those that Excel doesn't take, by what it doesn't take in them. */
  readonly refused: Map<string, string[]>;
  hasEarlyDates: boolean;
}

/** A declared column's type says how its cells show, which a file can only say by a number format. */
function formatOfRecords(column: SheetColumn, { id, def }: Table): string | undefined {
  const { type, formula, format = column.format } = column.fields[id];
  if (def.origin !== 'declared' || (format && format !== 'General')) return format;
  if (isDateType(type)) return ISO_FORMATS[type as keyof typeof ISO_FORMATS];
  // The text format keeps 00420 from turning into a number when it is edited, but would do the same to a formula.
  return (type === 'text' || type === 'select') && !formula && column.formulas.size === 0 ? '@' : undefined;
}

/** The attributes that say where a what-if table puts its values. `text` reads `TABLE(row input,column input)`. */
function dataTableInputs(text: string): Attributes {
  const [row, column] = text.slice('TABLE('.length, -1).replaceAll('$', '').split(',');
  const inputs = [row, column].filter(Boolean).flatMap((cell, at): [string, string][] =>
    cell === '#REF!'
      ? [
          [`del${at + 1}`, '1'],
          [`r${at + 1}`, 'A1'],
        ]
      : [[`r${at + 1}`, cell]],
  );
  return { dt2D: Boolean(row && column), dtr: Boolean(row), ...Object.fromEntries(inputs) };
}

/** Writes the cells of one column, from the top down. */
export class ColumnCells {
  readonly column: SheetColumn;
  /** The cell format that its blank cells have without being written. */
  readonly blankXf: number;
  readonly #start: string;
  readonly #bands: Band[] = [];
  #band: Band;
  readonly #formulas = new Map<CellFormula, Map<unknown, FileFormula>>();
  readonly #spills: ReadonlyMap<Slot, Spill>;
  #arrayMark = '';

  constructor(
    private readonly out: SheetOutput,
    readonly index: number,
    private readonly losses: CellLosses,
    /** The rows that an array which is always calculated fills. */
    private readonly followers?: ReadonlySet<number>,
  ) {
    const column = (this.column = out.sheet.columns[index]);
    this.#start = `<c r="${columnLetters(index)}`;
    const spills = out.sheet.spills.filter(({ columnKey, isBlocked }) => columnKey === column.key && !isBlocked);
    this.#spills = new Map(spills.map((spill) => [spill.slot, spill]));
    const tables = tablesOver(out.sheet, column);
    for (const table of tables.toSorted((a, b) => a.area.top - b.area.top)) this.#addBandsOf(table);
    this.#addBand(Infinity, column);
    this.blankXf = this.#bands[this.#bands.length - 1].xf;
    this.#band = this.#bands[0];
  }

  /** Looks through the formulas ahead of the cells, since the file needs another part if any works on arrays. */
  async prepare(pause: () => Promise<void>): Promise<void> {
    const { formulas } = this.column;
    const spills = [...this.#spills.keys()].some((slot) => !formulas.get(slot)?.array);
    let hasArrays = spills || this.#bands.some(({ formula }) => formula?.isArray);
    const seen = new Set<CellFormula>();
    for (const slot of formulas.slots()) {
      const [formula, row] = [formulas.get(slot), this.out.sheet.order.rowOf(slot)];
      if (hasArrays) break;
      if (!formula || formula.isLegacy || row < 0 || seen.has(formula)) continue;
      hasArrays = Boolean(formula.isDynamicArray) || (!formula.array && this.#prepared(formula, row).isArray);
      if (seen.add(formula).size % 256 === 0) await pause();
    }
    if (hasArrays) this.#arrayMark = ` cm="${dynamicArrayIndex(this.out.book.part)}"`;
  }

  /** Writes the cell in a row, if it needs any XML. */
  write(xml: ByteWriter, row: number, slot: Slot, rowFormat: RowFormat | undefined): void {
    while (row >= this.#band.bottom) this.#band = this.#bands[this.#bands.indexOf(this.#band) + 1];
    const band = this.#band;
    const { values, styles, formulas } = this.column;
    const own = styles.get(slot);
    const formula = band.header === undefined ? formulas.get(slot) : undefined;
    const value = band.header ?? values.get(slot);
    const xf = own || rowFormat?.style ? this.#xfOf(own, rowFormat) : band.xf;
    const hasFormula = formula !== undefined || band.formula !== undefined;
    const isFollower = value !== ERRORS.denied && this.followers?.has(row);
    const isBlank = value === null || value === ERRORS.denied;
    if (isBlank && !hasFormula && !isFollower && !own && band.xf === this.blankXf) return;
    xml.text(this.#start);
    xml.number(row + 1);
    if (xf !== 0) {
      xml.text('" s="');
      xml.number(xf);
    }
    xml.text('"');
    if (hasFormula) this.#formulaCell(xml, formula, value, { row, column: this.index }, slot);
    else if (isFollower) resultCell(xml, value, '<f ca="1"/>');
    else this.#valueCell(xml, isBlank ? null : value, own, row);
  }

  #addBand(bottom: number, format: ColumnFormat, rules: Partial<Band> = {}): void {
    this.#bands.push({ bottom, format, xf: this.out.book.styles.xfOf(resolveStyle(format)), xfs: new Map(), ...rules });
  }

  #addBandsOf(table: Table): void {
    const { column, index, out } = this;
    const { area, records, def, id } = table;
    const { formula: text, type } = column.fields[id];
    const isDeclared = def.origin === 'declared';
    this.#addBand(area.top, column);
    const header = out.book.tables.get(id)?.columnNames[index - area.left];
    this.#addBand(records.top, isDeclared ? { style: { bold: true, ...column.style } } : column, { header });
    const anchor = { row: records.top, column: index };
    const formula =
      text === undefined ? undefined : out.book.formulas.prepare(text, { ...this.#homeAt(anchor.row), anchor });
    const format = { style: column.style, format: formatOfRecords(column, table) };
    this.#addBand(records.bottom, format, { formula, holdsDates: isDeclared && isDateType(type) });
  }

  #homeAt(row: number): Home {
    const { book, index: sheet } = this.out;
    return { sheet, table: placeOf(book.formulas.schema.sheets[sheet].tables, row, this.index).table };
  }

  #prepared(formula: CellFormula, row: number): FileFormula {
    const home = this.#homeAt(row);
    const byTable = remembered(this.#formulas, formula, () => new Map<unknown, FileFormula>());
    return remembered(byTable, home.table, () =>
      this.out.book.formulas.prepare(formula.template, { ...formula, ...home }),
    );
  }

  #xfOf(own: CellStyle | undefined, row: RowFormat | undefined): number {
    const { xfs, format } = this.#band;
    const known = xfs.get(own)?.get(row?.style);
    if (known !== undefined) return known;
    const xf = this.out.book.styles.xfOf(resolveStyle(format, own, row));
    remembered(xfs, own, () => new Map<CellStyle | undefined, number>()).set(row?.style, xf);
    return xf;
  }

  /** A cell from its type on. Text is never anything but text, whatever it starts with. */
  #valueCell(xml: ByteWriter, value: Scalar, own: CellStyle | undefined, row: number): void {
    if (value === null) return xml.text('/>');
    if (typeof value === 'number') {
      const spelled = own?.isoPattern && spelledAs(own.isoPattern, value, this.out.book.workbook.settings);
      if (spelled) return xml.text(` t="d"><v>${textXml(spelled)}</v></c>`);
      if (value >= 0 || !this.#band.holdsDates || !isDateSerial(value)) return figureCell(xml, '><v>', value);
      this.losses.hasEarlyDates = true;
      return this.#valueCell(xml, isoFromSerial(value), own, row);
    }
    if (typeof value === 'boolean') return figureCell(xml, ' t="b"><v>', Number(value));
    if (typeof value !== 'string') {
      const isRich =
        value === ERRORS.value && own?.richValue && this.out.origin !== 'foreign' && this.out.origin !== 'new';
      if (isRich) xml.text(` vm="${own.richValue}"`);
      return resultCell(xml, value, '');
    }
    this.#checkLength(value, row);
    const { strings } = this.out.book;
    const runs = own && runsOf(own, value);
    figureCell(xml, ' t="s"><v>', runs ? strings.indexOfRich(value, runs) : strings.indexOf(value));
  }

  #checkLength(text: string, row: number): void {
    if (text.length <= LONGEST_TEXT) return;
    const where = `Cell ${cellAddress(row, this.index)} of sheet ${quote(this.out.sheet.name)}`;
    const most = countOf(LONGEST_TEXT, 'character');
    fail('limit_exceeded', `${where} has more than the ${most} that an XLSX cell holds. Export CSV or JSON.`);
  }

  #formulaCell(xml: ByteWriter, formula: CellFormula | undefined, value: Scalar, cell: Anchor, slot: Slot): void {
    if (typeof value === 'string') this.#checkLength(value, cell.row);
    const inFile = this.#band.formula ?? this.#prepared(formula as CellFormula, cell.row);
    // Another package numbers its links to other files in its own way.
    const lacksFile = inFile.namesOtherFile && (this.out.origin === 'foreign' || this.out.origin === 'new');
    const refused = inFile.refusedAt(cell);
    if (lacksFile || refused) {
      const list = refused ? remembered(this.losses.refused, refused, () => []) : this.losses.valuesOnly;
      list.push(cellAddress(cell.row, cell.column));
      return this.#valueCell(xml, value, undefined, cell.row);
    }
    const text = inFile.textAt(cell);
    const size = formula?.array ?? this.#spills.get(slot);
    if (!size && !inFile.isArray && !formula?.isDynamicArray) return resultCell(xml, value, `<f>${textXml(text)}</f>`);
    const { row: top, column: left } = cell;
    const ref = areaAddress({ top, left, bottom: top + (size?.height ?? 1), right: left + (size?.width ?? 1) });
    if (formula?.isDataTable) {
      const { attributes } = element('f', { t: 'dataTable', ref, ...dataTableInputs(text) });
      return resultCell(xml, value, `<f${attributesXml(attributes)}/>`);
    }
    const isFixed = formula?.array ? !formula.isDynamicArray : size && inFile.overflowsAt(cell);
    const mark = isFixed ? '' : this.#arrayMark;
    const always = formula?.isAlwaysCalculated ? ' aca="1" ca="1"' : '';
    xml.text(mark);
    resultCell(xml, value, `<f t="array" ref="${ref}"${always}>${textXml(text)}</f>`);
  }
}

function figureCell(xml: ByteWriter, start: string, figure: number): void {
  xml.text(start);
  xml.number(figure);
  xml.text('</v></c>');
}

const resultCell = (xml: ByteWriter, value: Scalar, formula: string): void => xml.text(resultXml(value, formula));

/** A cell from its type on, with its value spelled out in it. */
function resultXml(value: Scalar, formula: string): string {
  if (value === null) return `>${formula}</c>`;
  if (typeof value === 'number') return `>${formula}<v>${value}</v></c>`;
  if (typeof value === 'boolean') return ` t="b">${formula}<v>${Number(value)}</v></c>`;
  if (typeof value === 'string') return ` t="str">${formula}<v>${textXml(value)}</v></c>`;
  return ` t="e">${formula}<v>${EXCEL_ERRORS.has(value.code) ? value.code : '#VALUE!'}</v></c>`;
}
