import { LIMITS } from '../../base/limits.js';
import type { Area } from '../../values/address.js';
import { CellError, ERRORS } from '../../values/scalar.js';
import { ArrayGrid, Grid } from '../grid.js';
import { EXCEL_ROWS, positionOf, type Coordinate } from '../syntax/area-reference.js';
import {
  NOTHING,
  ROW,
  Union,
  expression,
  reachOf,
  toOperand,
  variationOf,
  type Expression,
  type Frame,
  type Kernel,
  type ReadExtent,
  type Result,
} from './frame.js';
import { Range } from './range.js';

export const TOP_ROW: Coordinate = { index: 0, isAbsolute: true };
export const BOTTOM_ROW: Coordinate = { index: Infinity, isAbsolute: true };
export const THIS_ROW: Coordinate = { index: 0, isAbsolute: false };

/** Whether an extent is just the row of a formula on `sheet`, and so means the same wherever that row stands. */
export function isOwnRow({ sheet, top, bottom }: ReadExtent, formulaSheet: number): boolean {
  return sheet === formulaSheet && !top.isAbsolute && !bottom.isAbsolute && top.index === 0 && bottom.index === 0;
}

function rangeAt({ reader, row }: Frame, { sheet, left, right, top, bottom, wraps }: ReadExtent): Range | CellError {
  let [from, to] = [positionOf(top, row), positionOf(bottom, row)];
  if (from < 0 || to < 0) {
    [from, to] = [from + EXCEL_ROWS, to + EXCEL_ROWS];
    // No formula is known to depend on the rows that it wraps round to, so they must be past the sheet's edge.
    const isBlank = Math.min(from, to) >= reader.book.workbook.sheets[sheet].order.count;
    if (!wraps || !isBlank || Math.max(from, to) >= EXCEL_ROWS) return ERRORS.ref;
  }
  return new Range(reader, sheet, { top: Math.min(from, to), left, bottom: Math.max(from, to) + 1, right });
}

function ownRowKernel({ sheet, left }: ReadExtent): Kernel {
  return ({ reader }, slots) => reader.gather(sheet, left, slots);
}

/** A reference by position, in a formula on `formulaSheet`. */
export function extentExpression(extent: ReadExtent, formulaSheet: number): Expression {
  const { sheet, left, right, top, bottom } = extent;
  const traits = { variesWith: top.isAbsolute && bottom.isAbsolute ? NOTHING : ROW, reach: [extent] };
  const evaluate = (frame: Frame): Result => rangeAt(frame, extent);
  if (right - left > 1 || top.index !== bottom.index || top.isAbsolute !== bottom.isAbsolute) {
    return expression(evaluate, traits);
  }
  const value: Expression['value'] = (frame) => {
    const row = positionOf(top, frame.row);
    return row < 0 ? toOperand(evaluate(frame)) : frame.reader.value(sheet, left, row);
  };
  return {
    evaluate,
    value,
    ...traits,
    cells: top.isAbsolute ? [] : [value],
    kernel: isOwnRow(extent, formulaSheet) ? ownRowKernel(extent) : undefined,
  };
}

/** `[price]`: some rows of a table, which may end with the sheet. Where there are none, a blank row past its edge. */
export function tableRowsExpression(span: Omit<ReadExtent, 'top' | 'bottom'>, top: number, end: number): Expression {
  const { sheet, left, right } = span;
  const evaluate = ({ reader }: Frame): Result => {
    const { count } = reader.book.workbook.sheets[sheet].order;
    const bottom = Math.min(end, count);
    return new Range(
      reader,
      sheet,
      top < bottom ? { top, left, bottom, right } : { top: count, left, bottom: count + 1, right },
    );
  };
  const [first, last] = top < end ? [top, end - 1] : [LIMITS.rowsInSheet, Infinity];
  const rows = { top: { index: first, isAbsolute: true }, bottom: { index: last, isAbsolute: true } };
  return expression(evaluate, { variesWith: NOTHING, reach: [{ ...span, ...rows }] });
}

/** An expression that holds only in some rows that a sheet has. */
export function withinRows(
  inner: Expression,
  sheet: number,
  { top, bottom }: Pick<Area, 'top' | 'bottom'>,
  elsewhere: CellError,
): Expression {
  const isInside = ({ row, reader }: Frame): boolean =>
    row >= top && row < bottom && row < reader.book.workbook.sheets[sheet].order.count;
  const value: Expression['value'] = (frame) => (isInside(frame) ? inner.value(frame) : elsewhere);
  const evaluate = (frame: Frame): Result => (isInside(frame) ? inner.evaluate(frame) : elsewhere);
  return { evaluate, value, variesWith: ROW, reach: inner.reach, cells: inner.cells && [value] };
}

/** The extents that hold every range which a colon can span between these. */
function hullsOf(extents: readonly ReadExtent[]): ReadExtent[] {
  return [...new Set(extents.map(({ sheet }) => sheet))].map((sheet) => {
    const here = extents.filter((extent) => extent.sheet === sheet);
    const rows = here.flatMap(({ top, bottom }) => [top, bottom]).sort((a, b) => a.index - b.index || 0);
    const isMixed = rows.some(({ isAbsolute }) => isAbsolute !== rows[0].isAbsolute);
    const [left, right] = [Math.min(...here.map((e) => e.left)), Math.max(...here.map((e) => e.right))];
    return {
      sheet,
      left,
      right,
      top: isMixed ? TOP_ROW : rows[0],
      bottom: isMixed ? BOTTOM_ROW : rows[rows.length - 1],
    };
  });
}

/** Whether two extents are equally high and wide in every row. */
export function isSameShape(a: ReadExtent, b: ReadExtent): boolean {
  const isRigid = ({ top, bottom }: ReadExtent): boolean => top.isAbsolute === bottom.isAbsolute;
  const growAlike =
    (isRigid(a) && isRigid(b)) ||
    (a.top.isAbsolute === b.top.isAbsolute && a.bottom.isAbsolute === b.bottom.isAbsolute);
  return (
    growAlike && a.right - a.left === b.right - b.left && a.bottom.index - a.top.index === b.bottom.index - b.top.index
  );
}

/** The extents that SUMIF reads when it gives `stretched` the shape of `shape`. */
export function stretchedExtents(stretched: readonly ReadExtent[], shape: readonly ReadExtent[]): ReadExtent[] {
  const width = Math.max(1, ...shape.map(({ left, right }) => right - left));
  const heights = shape.map(({ top, bottom }) =>
    top.isAbsolute === bottom.isAbsolute ? Math.abs(bottom.index - top.index) : Infinity,
  );
  const extra = Math.max(0, ...heights);
  return hullsOf(stretched).map(({ sheet, left, right, top, bottom }) => ({
    sheet,
    left,
    right: Math.min(right + width - 1, LIMITS.columnsInSheet),
    top,
    bottom: { ...bottom, index: bottom.index + extra },
  }));
}

function combine(kind: 'span' | 'intersection' | 'union', ranges: Range[]): Result {
  if (kind === 'union') return new Union(ranges);
  const [{ reader, sheetIndex }] = ranges;
  if (ranges.some((range) => range.sheetIndex !== sheetIndex)) return ERRORS.value;
  const [near, far] = kind === 'span' ? [Math.min, Math.max] : [Math.max, Math.min];
  const [top, left] = [near(...ranges.map((range) => range.top)), near(...ranges.map((range) => range.left))];
  const [bottom, right] = [far(...ranges.map((range) => range.bottom)), far(...ranges.map((range) => range.right))];
  return top < bottom && left < right ? new Range(reader, sheetIndex, { top, left, bottom, right }) : ERRORS.null;
}

/** References joined by a colon, a space or commas. */
export function combinedExpression(
  kind: 'span' | 'intersection' | 'union',
  operands: readonly Expression[],
): Expression {
  const reach = reachOf(operands);
  const evaluate = (frame: Frame): Result => {
    const ranges: Range[] = [];
    for (const operand of operands) {
      const result = operand.evaluate(frame);
      if (result instanceof Range) ranges.push(result);
      else if (result instanceof Union && kind === 'union') ranges.push(...result.ranges);
      else return result instanceof CellError ? result : ERRORS.value;
    }
    return combine(kind, ranges);
  };
  return expression(evaluate, {
    variesWith: variationOf(operands),
    reach: reach && kind === 'span' ? hullsOf(reach) : reach,
  });
}

/** `A1#`: the cells that the formula in a cell has spilled into. */
export function spilledRange(result: Result): Result {
  if (!(result instanceof Range) || result.size > 1) return result instanceof CellError ? result : ERRORS.ref;
  const { reader, sheetIndex, top } = result;
  const live = result.usedHeight > 0 ? result.open(0) : undefined;
  const area = live && reader.hooks.spillAt(live, top);
  if (area) return new Range(reader, sheetIndex, area);
  return live?.column.formulas.get(live.order.slotAt(top)) ? result : ERRORS.ref;
}

/** An array constant. */
export function arrayOf(rows: readonly ArrayGrid['values'][]): Grid {
  return new ArrayGrid(rows.length, rows[0].length, rows.flat());
}
