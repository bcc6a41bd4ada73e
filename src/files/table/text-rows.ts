import { isTyped, kindOf, type SpellingKind } from '../../values/reading/spelling.js';

/** A row of a file that isn't blank. */
export interface TextRow {
  /** Counted from 1, blank rows included. */
  readonly number: number;
  readonly cells: readonly string[];
}

/** How many rows at the top and at the bottom of a file are needed to tell its table from what is around it. */
export const HEAD_ROWS = 120;
export const TAIL_ROWS = 20;

/** A row with what each of its cells looks like. */
export interface TextShape extends TextRow {
  readonly kinds: readonly SpellingKind[];
  readonly filled: number;
}

/** Whether the row holds nothing but white space. */
export function isBlankRow(cells: readonly string[]): boolean {
  return cells.every((cell) => cell.trim() === '');
}

/** Looks at each cell of a row. */
export function shapeOf(row: TextRow): TextShape {
  const kinds = row.cells.map(kindOf);
  return { ...row, kinds, filled: kinds.filter((kind) => kind !== 'blank').length };
}

/** How many cells the table's rows fill, whatever a few titles or notes among them do. */
export function usualWidth(rows: readonly TextShape[]): number {
  return rows.map(({ filled }) => filled).toSorted((a, b) => a - b)[Math.floor(rows.length * 0.75)] ?? 0;
}

/** The kind that four in five of a column's values have, for each column that has one. */
export function columnKinds(rows: readonly TextShape[]): (SpellingKind | undefined)[] {
  const width = Math.max(0, ...rows.map(({ kinds }) => kinds.length));
  return Array.from({ length: width }, (_, column) => {
    const kinds = rows.map((row) => row.kinds[column]).filter((kind) => kind === 'label' || isTyped(kind));
    return [...new Set(kinds)].find((kind) => kinds.filter((other) => other === kind).length >= kinds.length * 0.8);
  });
}

/** Whether the row has words where the columns have numbers or dates. */
export function standsOut(row: TextShape, columns: readonly (SpellingKind | undefined)[]): boolean {
  return columns.some((kind, column) => isTyped(kind) && row.kinds[column] === 'label');
}
