import type { SheetObject } from './sheet-object.js';

/**
 * An XLSX file that was opened, without its cells. Saving carries its parts through. They hold copies of cell values,
 * such as a chart's, so nothing of it may reach an agent while a column is private.
 */
export interface KeptPackage {
  readonly id: string;
  /** Unpacked, by path. */
  readonly parts: Readonly<Record<string, Uint8Array>>;
}

/** Ties a sheet to its part of a kept package, and follows the references in all that isn't modelled there. */
export interface KeptSheet extends SheetObject {
  readonly kind: 'kept';
  readonly package: string;
  readonly part: string;
  /** The references as the parts spell them. `formulas` says, in the same order, where each points now. */
  readonly references: readonly string[];
  /** By the path of a pivot cache: a digest of its source cells when the file was opened. */
  readonly pivotSources?: Readonly<Record<string, number>>;
  /** The values that its filters list, and that no cell showed when the file was opened. */
  readonly unshownValues?: readonly string[];
}

/** Ties a table to its part of the package that its sheet came from. */
export interface TableSource {
  readonly part: string;
  /** The id of each column that the part lists. */
  readonly columnIds: readonly string[];
}
