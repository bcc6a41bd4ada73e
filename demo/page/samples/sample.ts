import type { GridController } from '../../../src/controller/types.js';

/** Requests that the demo provider can carry out on one sheet. */
export interface Prompts {
  /** These come first, and are left out while the grid is read-only. */
  readonly changes: readonly string[];
  readonly questions: readonly string[];
}

/** A workbook to try the product on. */
export interface Sample {
  readonly caption: string;
  /** By sheet name. Any other sheet gets the chat's own suggestions. */
  readonly prompts: Readonly<Partial<Record<string, Prompts>>>;
  /** Too large to store in the browser before the person has changed it. */
  readonly isLarge?: boolean;
  /** Gives the same data each time. `onProgress` hears the fraction that is done. */
  create(onProgress: (fraction: number) => void): GridController | Promise<GridController>;
}
