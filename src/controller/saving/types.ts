import type { CellChange, RowChange } from '../../operations/change-types.js';
import type { RowId } from '../../store/rows/row-ids.js';

/** A change to the host's records. */
export type RecordChange = CellChange | RowChange;

/** A change that the server won't take. Without `columnId`, that is all of the row's changes. */
export interface Rejection {
  readonly rowId: RowId;
  readonly columnId?: string;
  readonly reason: string;
}

export interface SaveResult {
  /** The server's ids for new rows, by the ids that they were sent with. */
  readonly ids?: Readonly<Record<RowId, RowId>>;
  readonly rejected?: readonly Rejection[];
}

export interface SaveOptions {
  /** The same for every attempt at the same changes, so that a server can tell one that it has carried out already. */
  readonly idempotencyKey: string;
  /** Aborts when the attempt has taken too long. */
  readonly signal: AbortSignal;
}

/** Sends the changes of one step to the host's server. If it throws, they are sent again later. */
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- a function that has nothing to say returns nothing
export type Save = (changes: RecordChange[], options: SaveOptions) => Promise<SaveResult | void>;

export interface SaveStatus {
  /** How many steps have yet to be saved. */
  readonly pending: number;
  /** Why the last attempt failed, until one succeeds. */
  readonly problem?: string;
  /** What the server has refused, until the cell is changed again or the person dismisses it. */
  readonly rejected: readonly Rejection[];
}
