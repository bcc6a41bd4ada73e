// What a few rows look like, which is all that is read to tell a table from other cells.

import type { Area } from '../../../values/address.js';
import type { Scalar } from '../../../values/scalar.js';
import { styleAt } from '../../cell-style.js';
import type { Slot } from '../../rows/slots.js';
import type { Sheet, SheetColumn } from '../../workbook.js';

export type CellKind = 'blank' | 'label' | 'number' | 'boolean' | 'error';

/** The cells of one row within some columns. */
export interface RowShape {
  readonly row: number;
  readonly slot: Slot;
  readonly columns: readonly SheetColumn[];
  readonly values: readonly Scalar[];
  readonly kinds: readonly CellKind[];
  /** How many cells hold something. A formula that gives empty text does. */
  readonly filled: number;
}

/** Exports often hold their numbers and dates as text. */
const SPELLS_NUMBER = /^\s*[-+(]?\p{Sc}?\s?\d[\d\s.,:/-]*(?:[%)]|\p{Sc})?\s*$/u;

function kindOf(value: Scalar): CellKind {
  if (typeof value === 'string') return value.trim() === '' ? 'blank' : SPELLS_NUMBER.test(value) ? 'number' : 'label';
  if (value === null) return 'blank';
  return typeof value === 'number' ? 'number' : typeof value === 'boolean' ? 'boolean' : 'error';
}

/** The rows of an area that aren't blank, up to a number of rows from its top. */
export function rowShapes(sheet: Sheet, { top, left, bottom, right }: Area, count = Infinity): RowShape[] {
  const columns = sheet.columns.slice(left, right);
  const shapes: RowShape[] = [];
  for (let row = Math.max(0, top); row < Math.min(bottom, top + count, sheet.order.count); row++) {
    const slot = sheet.order.slotAt(row);
    const values = columns.map((column) => column.values.get(slot));
    const kinds = values.map(kindOf);
    const filled = kinds.filter((kind, at) => kind !== 'blank' || columns[at].formulas.get(slot)).length;
    if (filled > 0) shapes.push({ row, slot, columns, values, kinds, filled });
  }
  return shapes;
}

export function labelsOf({ values, kinds }: RowShape): string[] {
  return values.filter((_, at) => kinds[at] === 'label') as string[];
}

/** How many cells most rows fill, whatever a few titles or notes among them do. */
export function usualFill(rows: readonly RowShape[]): number {
  return rows.map(({ filled }) => filled).toSorted((a, b) => a - b)[Math.floor(rows.length * 0.75)] ?? 0;
}

/** For each column, the kind that four in five of its values have: `blank` if it has none, and nothing if they differ. */
export function prevailingKinds(rows: readonly RowShape[]): (CellKind | undefined)[] {
  return (rows.at(0)?.kinds ?? []).map((_, at) => {
    const kinds = rows.map((row) => row.kinds[at]).filter((kind) => kind !== 'blank' && kind !== 'error');
    const isPrevailing = (kind: CellKind): boolean =>
      kinds.filter((other) => other === kind).length >= kinds.length * 0.8;
    return kinds.length === 0 ? 'blank' : [...new Set(kinds)].find(isPrevailing);
  });
}

export const isTypedKind = (kind: CellKind | undefined): boolean => kind === 'number' || kind === 'boolean';

/** Whether a row has words where the columns have numbers. */
export function hasWordsOver({ kinds }: RowShape, columns: readonly (CellKind | undefined)[]): boolean {
  return kinds.some((kind, at) => kind === 'label' && isTypedKind(columns[at]));
}

/** Whether most cells of a row are bold or shaded where those of another aren't. */
export function isSetOff({ slot, columns, kinds, filled }: RowShape, other: RowShape): boolean {
  const differs = (column: SheetColumn, at: number): boolean => {
    if (column.styles.get(slot) === column.styles.get(other.slot)) return false;
    const [own, others] = [styleAt(column, slot), styleAt(column, other.slot)];
    const isShaded = Boolean(own.background) && own.background !== others.background;
    return kinds[at] !== 'blank' && (isShaded || (own.bold === true && !others.bold));
  };
  return columns.filter(differs).length > filled / 2;
}

/** A reference in a formula's template, with the rows of its two corners and the column of its last. */
export const REFERENCE =
  /(?<![\w!:])R(\[-?\d+\]|\d+)?C(?:\[-?\d+\]|\d+)?(?::R(\[-?\d+\]|\d+)?C(\[-?\d+\]|\d+)?)?(?![\w(])/g;

/** The position that a template's coordinate names from `origin`. */
export function positionFrom(coordinate: string | undefined, origin: number): number {
  return coordinate === undefined
    ? origin
    : coordinate[0] === '['
      ? origin + Number(coordinate.slice(1, -1))
      : Number(coordinate) - 1;
}
