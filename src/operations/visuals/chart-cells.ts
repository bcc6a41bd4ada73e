// Reads the cells that one of a chart's references means.

import { areasOf, type SheetArea } from '../../formula/cell-values.js';
import { evaluateList } from '../../formula/expression.js';
import type { SheetScope } from '../../formula/scope.js';
import { FIRST_CELL, writeSheetName } from '../../formula/syntax/area-reference.js';
import { rewriteTokens, tokenize } from '../../formula/syntax/tokenize.js';
import { notationAt } from '../../store/cell-style.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import { columnAt } from '../../store/tables/table.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import type { Scalar } from '../../values/scalar.js';
import { displayText, type Notation } from '../../values/text.js';

export const MOST_POINTS = 5000;

export interface Point {
  readonly value: Scalar;
  readonly notation: Notation;
}

/** Points that are read only when asked for, since a range may be a million rows long. */
export interface Points {
  readonly length: number;
  at(index: number): Point;
}

export const textOfPoint = ({ value, notation }: Point): string => displayText(value, notation);

export function listedPoints(values: readonly Scalar[], locale: string): Points {
  return { length: values.length, at: (i) => ({ value: values[i] ?? null, notation: { type: 'any', locale } }) };
}

export function pointAt(workbook: Workbook, sheet: Sheet, row: number, index: number): Point {
  if (row >= sheet.order.count || index >= sheet.columns.length) return listedPoints([], workbook.locale).at(0);
  const slot = sheet.order.slotAt(row);
  const column = columnAt(sheet, index, slot);
  return { value: column.values.get(slot), notation: notationAt(column, slot, workbook) };
}

/** `[0]!Sales` is how a file's chart names a name of its own workbook. */
const ownFormula = (formula: string): string => formula.replaceAll('[0]!', '');

/** The areas that a drawing's formula means, if it is no more than a reference. */
export function areasIn({ workbook, sheet }: SheetScope, formula: string): SheetArea[] | undefined {
  const qualified = rewriteTokens(tokenize(ownFormula(formula), FIRST_CELL), (token) =>
    token.kind === 'area' && token.reference.sheet === undefined
      ? `${writeSheetName(sheet.name)}!${token.text}`
      : undefined,
  );
  return areasOf(qualified, workbook, sheet.id);
}

/** The positions from `start` that a chart shows. A long blank tail past the sheet's edge isn't among them. */
function shownLines(start: number, end: number, edge: number, isHidden?: (at: number) => unknown): Uint32Array {
  const stop = end - edge > MOST_POINTS ? Math.max(start, edge) : end;
  const all = new Uint32Array(stop - start).map((_, i) => start + i);
  return isHidden ? all.filter((at) => at >= edge || !isHidden(at)) : all;
}

function pointsOfArea(workbook: Workbook, area: SheetArea, { skipsHidden, labelCount }: ReadOptions): Points {
  const { sheet } = area;
  const isRowHidden = (row: number): unknown => sheet.rowFormats.get(sheet.order.slotAt(row))?.isHidden;
  const isColumnHidden = (column: number): unknown => sheet.columns[column].isHidden;
  const rows = shownLines(area.top, area.bottom, sheet.order.count, skipsHidden ? isRowHidden : undefined);
  const columns = shownLines(area.left, area.right, sheet.columns.length, skipsHidden ? isColumnHidden : undefined);
  const read = (row: number, column: number): Point => pointAt(workbook, sheet, row, column);
  if (labelCount === undefined || rows.length <= 1 || columns.length <= 1)
    return {
      length: rows.length * columns.length,
      at: (i) => read(rows[i % rows.length], columns[Math.floor(i / rows.length)]),
    };
  // Categories in several levels, such as years and their quarters.
  const isDown = rows.length === labelCount || columns.length !== labelCount;
  return {
    length: (isDown ? rows : columns).length,
    at(i) {
      const levels = Array.from(isDown ? columns : rows, (at) => (isDown ? read(rows[i], at) : read(at, columns[i])));
      return listedPoints([levels.map(textOfPoint).filter(Boolean).join(' ')], workbook.locale).at(0);
    },
  };
}

export interface ReadOptions {
  readonly skipsHidden?: boolean;
  /** The cells are the categories of so many points. */
  readonly labelCount?: number;
}

export function readPoints(scope: SheetScope, formula: string, options: ReadOptions = {}): Points {
  const { workbook, sheet, byAgent } = scope;
  const areas = areasIn(scope, formula);
  if (!areas) {
    const values = evaluateList(ownFormula(formula), { workbook, table: mainTableOf(sheet), byAgent }, MOST_POINTS);
    return listedPoints(values, workbook.locale);
  }
  const parts = areas.map((area) => pointsOfArea(workbook, area, options));
  return {
    length: parts.reduce((sum, { length }) => sum + length, 0),
    at(index) {
      for (const part of parts) {
        if (index < part.length) return part.at(index);
        index -= part.length;
      }
      return listedPoints([], workbook.locale).at(0);
    },
  };
}
