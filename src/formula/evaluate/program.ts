import type { Failure } from '../../base/failure.js';
import type { Expression, ReadExtent } from './frame.js';

/** A name in a formula that stands for nothing. */
export interface UnknownName {
  readonly kind: 'function' | 'name' | 'sheet' | 'column';
  readonly name: string;
  readonly at: number;
  /** The sheet in which a column was looked for. */
  readonly sheet: number;
}

/** What compiling finds out about a formula as a whole. */
export class Findings {
  /** The cells whose values it may read. */
  readonly reads = new Set<ReadExtent>();
  /** The cells of which it uses only the position. */
  readonly positions = new Set<ReadExtent>();
  /** The functions and the definitions of names that it uses. */
  readonly uses = new Set<string>();
  /** The first reason to refuse the formula. If it is in a workbook anyway, the faulty subexpression gives an error. */
  problem?: Failure | UnknownName;
  /** A function that it calls and that hasn't loaded yet. */
  missingFunction?: string;
  usesLazyFunction = false;
  isVolatile = false;
  isDaily = false;
  usesPosition = false;
  readsAnywhere = false;
}

/** A formula compiled for one column of one schema. It serves every row. */
export interface Program extends Readonly<Findings> {
  readonly root: Expression;
}
