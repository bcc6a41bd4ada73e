import { fileFormulaMaker } from '../../../formula/cell-formula.js';
import { absoluteReference } from '../../../formula/cell-values.js';
import { slotRange } from '../../../store/rows/slots.js';
import { cellsOf } from '../../../store/vectors/cells.js';
import { Sparse } from '../../../store/vectors/sparse.js';
import { Vector } from '../../../store/vectors/vector.js';
import {
  createSheet,
  createSheetColumn,
  newColumnKey,
  type CellFormula,
  type Sheet,
  type SheetColumn,
} from '../../../store/workbook.js';
import { cellAddress } from '../../../values/address.js';
import type { Scalar } from '../../../values/scalar.js';

export interface DataCell {
  readonly value: Scalar;
  /** What gives that value. */
  readonly formula?: string;
}

/** A hidden sheet for the charts whose values no cells hold, as Excel draws only cells. Each column has a header. */
export class DataSheet {
  readonly #columns: SheetColumn[] = [];
  readonly #formulaOf = fileFormulaMaker({ isLegacy: true });
  #height = 0;

  constructor(private readonly name: string) {}

  /** The address of a point's cell, in the next column to be added or in one so many from it. */
  addressOf(point: number, offset = 0): string {
    return cellAddress(point + 1, this.#columns.length + offset);
  }

  /** Adds a column, and gives the formula for its cells. */
  add(header: string, cells: readonly DataCell[], format?: string): string {
    const [left, bottom] = [this.#columns.length, Math.max(1, cells.length) + 1];
    const vectorOf = (values: readonly Scalar[]): Vector => Vector.from(cellsOf([header, ...values]));
    const formulas = cells.map(({ formula }, at) => (formula ? this.#formulaOf(formula, at + 1, left) : undefined));
    this.#columns.push({
      ...createSheetColumn(newColumnKey(), vectorOf(cells.map(({ value, formula }) => (formula ? null : value)))),
      values: vectorOf(cells.map(({ value }) => value)),
      formulas: (Sparse.EMPTY as Sparse<CellFormula>).with(slotRange(1, cells.length + 1), formulas),
      format,
    });
    this.#height = Math.max(this.#height, bottom);
    return `=${absoluteReference({ sheet: { name: this.name }, top: 1, bottom, left, right: left + 1 })}`;
  }

  /** The sheet, unless nothing was added. */
  toSheets(): Sheet[] {
    return this.#height === 0
      ? []
      : [{ ...createSheet(this.name, this.#columns, this.#height), settings: { isHidden: true } }];
  }
}
