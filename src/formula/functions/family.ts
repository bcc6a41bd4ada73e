import type { FormulaFunction } from './define.js';

/** Functions that belong together in the reference. Each family's file exports one. */
export interface Family {
  readonly category: string;
  readonly functions: readonly FormulaFunction[];
}

/** A family that is downloaded when a formula first calls one of its functions. */
export interface LazyFamily {
  /** The names of its functions, separated by white space. */
  readonly names: string;
  readonly load: () => Promise<Family>;
}
