import type { SourceColumn } from '../source.js';

export interface TableColumn extends SourceColumn {
  /** Its name in the database, if that isn't its id. */
  column?: string;
}

/** What the host serves of one table or view. No other name ever reaches the database. */
export interface TableDefinition {
  /** Its name in the database, or the parts of a qualified one. The default is the name that it is served under. */
  readonly from?: string | readonly string[];
  /** The ids of the columns that tell rows apart: whole numbers or text, never NULL. They give the stored order. */
  readonly key: string | readonly string[];
  readonly columns: readonly TableColumn[];
  /** The ids of the columns that may be edited, or `true` for all but the key. The default is none. */
  readonly writable?: boolean | readonly string[];
  /** Whether rows may be added and deleted. The two go together, since each undoes the other. It takes a `secret`. */
  readonly writableRows?: boolean;
}
