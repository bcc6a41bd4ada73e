import type { Coded } from '../../store/vectors/dictionary.js';

/** The numbers from `from` up to, but not including, `to`. Dates are serial numbers. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** Passes numbers that lie in a span, and other values that are listed. `null` lists blanks; text ignores case. */
export interface OneOf {
  readonly kind: 'oneOf';
  readonly columnId: string;
  /** Ascending. */
  readonly spans: readonly Span[];
  readonly values: readonly Coded[];
}

export interface TextBound {
  readonly text: string;
  readonly isIncluded: boolean;
}

/** Passes text that lies between two bounds in the locale's order, ignoring case. */
export interface TextRange {
  readonly kind: 'textRange';
  readonly columnId: string;
  readonly low?: TextBound;
  readonly high?: TextBound;
}

/** Passes values whose unformatted text holds `text`, ignoring case. Dates read as ISO text. */
export interface TextMatch {
  readonly kind: 'contains' | 'starts_with' | 'ends_with';
  readonly columnId: string;
  readonly text: string;
}

export type CellCondition = OneOf | TextRange | TextMatch;

/**
 * A `Where` that has been checked against a table: columns are ids and values have their columns' types. Every
 * condition is true or false for every row, so `not` passes the blanks that its operand doesn't.
 */
export type Condition =
  | CellCondition
  | { readonly kind: 'and' | 'or'; readonly operands: readonly Condition[] }
  | { readonly kind: 'not'; readonly operand: Condition }
  | { readonly kind: 'formula'; readonly formula: string };
