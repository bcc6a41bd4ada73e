import type { Family, LazyFamily } from './family.js';

/** The functions of everyday sheets, which are part of the first download. */
export const EAGER_FAMILIES: readonly Family[] = [];

/** All other functions. `all.ts` lists the same families, and a test holds the names to them. */
export const LAZY_FAMILIES: readonly LazyFamily[] = [];
