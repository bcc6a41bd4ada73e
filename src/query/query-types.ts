import type { ColumnType } from '../values/scalar.js';
import type { AggregateFunction } from './group/aggregate.js';
import type { Condition } from './filter/condition.js';
import type { SortKey, Where } from './view/view-types.js';

export const PERIODS = ['day', 'week', 'month', 'quarter', 'year'] as const;
export type Period = (typeof PERIODS)[number];

/** A period of the calendar, or the width of ranges of numbers. */
export type Bucket = Period | number;

/** A column by id or header, or a formula, or either with more said about it. */
export type FieldInput = string | { column?: string; formula?: string; bucket?: Bucket; as?: string };

export interface MeasureInput {
  /** `share` is each group's part of the sum over all groups, or of their count. */
  fn: AggregateFunction | 'share';
  column?: string;
  formula?: string;
  /** For `percentile`: from 0 to 1. */
  p?: number;
  as?: string;
}

/** A query as a caller words it. */
export interface QueryInput {
  where?: Where;
  select?: readonly FieldInput[];
  groupBy?: readonly FieldInput[];
  aggregate?: readonly MeasureInput[];
  having?: Where;
  orderBy?: readonly SortKey[];
  /** Keeps the first `n` rows for each combination of values in `per`. */
  top?: { n: number; per?: readonly string[] };
  limit?: number;
  offset?: number;
}

/** Where a value for each row comes from. */
export type Term =
  | { readonly kind: 'column'; readonly columnId: string; readonly type: ColumnType }
  | { readonly kind: 'formula'; readonly formula: string; readonly type: ColumnType }
  | { readonly kind: 'rowId'; readonly type: 'any' };

/** A column of a result, and the type of its values. */
export interface Output {
  readonly name: string;
  readonly type: ColumnType;
}

export interface Field extends Output {
  readonly term: Term;
  readonly bucket?: Bucket;
}

export interface Measure extends Output {
  readonly fn: AggregateFunction;
  /** Absent for a count of rows. */
  readonly term?: Term;
  /** For `percentile`. */
  readonly fraction?: number;
  /** The result is divided by its sum over all groups. */
  readonly isShare: boolean;
}

export interface OrderKey {
  readonly field: Field;
  readonly isDescending: boolean;
}

/**
 * A query that has been checked against a table, as plain data. Its steps run in the order of its fields. From
 * `having` on, terms name the columns of the summary if there is one, by their output names.
 */
export interface QueryPlan {
  readonly where?: Condition;
  /** Turns the rows into one for each combination of keys, or into a single one if there are no keys. */
  readonly summary?: { readonly keys: readonly Field[]; readonly measures: readonly Measure[] };
  readonly having?: Condition;
  readonly order: readonly OrderKey[];
  /** Keeps the first rows of each group, and then puts the groups in order. */
  readonly top?: { readonly count: number; readonly per: readonly OrderKey[] };
  readonly offset: number;
  readonly limit?: number;
  readonly outputs: readonly Field[];
}
