import { fail } from '../../base/failure.js';
import type { ColumnFormat, RowFormat, SheetSettings } from '../../store/looks/settings.js';
import type { CellStyle } from '../../store/looks/style.js';
import { checkSheetSize } from '../../store/patches/apply.js';
import { createSheet, createSheetColumn, type CellFormula, type Sheet } from '../../store/workbook.js';
import { areaAddress, columnLetters, type Area } from '../../values/address.js';
import type { Scalar } from '../../values/scalar.js';
import { ColumnBuilder, SparseBuilder } from '../xlsx/read/cells.js';
import { identity } from '../xlsx/read/context.js';

export interface ReadCell {
  readonly value: Scalar;
  readonly style?: CellStyle;
  readonly formula?: CellFormula;
}

/** Gathers a sheet of a format that isn't kept, from its first row down. */
export class SheetBuilder {
  readonly merges: Area[] = [];
  readonly columnFormats: (ColumnFormat | undefined)[] = [];
  readonly #rowFormats = new SparseBuilder<RowFormat>();
  readonly #columns: (ColumnBuilder | undefined)[] = [];
  #height = 0;

  constructor(
    private readonly name: string,
    private readonly settings: SheetSettings,
  ) {}

  set(row: number, column: number, { value, style, formula }: ReadCell): void {
    this.#reach(row, column);
    const cells = (this.#columns[column] ??= new ColumnBuilder(0));
    if (value !== null) cells.values.set(row, value);
    if (style) cells.styles.add(row, style);
    if (formula) cells.formulas.add(row, formula);
  }

  formatRow(row: number, format: RowFormat): void {
    this.#reach(row, 0);
    this.#rowFormats.add(row, format);
  }

  finish(): Sheet {
    const columns = Array.from(this.#columns, (built, index) => ({
      ...createSheetColumn(columnLetters(index), built?.values.finish()),
      ...this.columnFormats[index],
      ...(built && { styles: built.styles.finish(), formulas: built.formulas.finish() }),
    }));
    return {
      ...createSheet(this.name, columns, this.#height),
      settings: this.settings,
      rowFormats: this.#rowFormats.finish(),
      objects: this.merges.map((area) => ({ ...identity('merge'), ranges: [areaAddress(area)] })),
    };
  }

  #reach(row: number, column: number): void {
    if (row < this.#height && column < this.#columns.length) return;
    if (!(row >= 0 && column >= 0)) fail('invalid_argument', 'The workbook is damaged: a cell has no address.');
    this.#height = Math.max(this.#height, row + 1);
    const width = Math.max(this.#columns.length, column + 1);
    checkSheetSize(this.#height, width, this.#height * width);
  }
}
