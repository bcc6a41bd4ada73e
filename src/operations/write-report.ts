import type { RowId } from '../store/rows/row-ids.js';
import type { WithSavedValues } from './cells/saved-values.js';
import type { Change } from './change-types.js';
import type { ListedEffect } from './define.js';

type Without<T, Field extends string> = T extends unknown ? Omit<T, Field> : never;

/** A change in brief. `moreColumns` counts the values of a wide row that are left out. */
export type SampleChange = Without<Change, 'sheet'> & { readonly moreColumns?: number };

export interface ErrorSample {
  readonly rowId: RowId;
  readonly columnId: string;
  /** The address of a cell that is no record's. */
  readonly cell?: string;
  readonly error: string;
  readonly reason?: string;
}

/** The note of a staged write that leaves the draft empty. */
export const NOTHING_WAITS = 'Nothing is waiting for review now.';

/** What every write answers. */
export interface WriteReport extends WithSavedValues {
  readonly status: 'applied' | 'staged' | 'preview';
  readonly rowsAffected: number;
  /** How many of those rows really changed, if some held the new values already. */
  readonly rowsChanged?: number;
  /** The first few changes that differ from one another, with long text cut. */
  readonly sample: readonly SampleChange[];
  /** The results that the write turned into errors, if any. */
  readonly errors?: { readonly count: number; readonly sample: readonly ErrorSample[] };
  readonly note?: string;
  /** In a preview: what `authorize` was asked. */
  readonly effects?: readonly ListedEffect[];
}
