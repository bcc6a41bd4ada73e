import type { OpError } from '../../base/failure.js';
import type { Context, Effect, Source } from '../../operations/define.js';
import type { Edit } from '../../store/edit.js';
import type { SlotLoan } from '../../store/rows/slot-loan.js';
import type { ChangeSet } from '../changes/change-set.js';
import type { Branch } from '../history/branch.js';
import type { Policy } from '../policy/policy.js';
import type { DisplayChanges } from '../view/display.js';
import type { ViewIndexes } from '../view/sheet-views.js';

/** What can be said about a call beside its input. */
export interface CallOptions {
  /** Ends a call that waits, with `cancelled` and no change. */
  readonly signal?: AbortSignal;
  /** Told the fraction that is done, while a long call runs in slices. */
  readonly onProgress?: (fraction: number) => void;
  /** Names a turn of a conversation, so that all it changed can be reverted together. */
  readonly turn?: string;
  /** Refuses a write to cells that someone else changed since this agent last read. */
  readonly checkTouchedCells?: boolean;
  /** Overrides the policy's `approval` for this call, as when the person trusts one client. */
  readonly approval?: Policy['approval'];
  /** Previews any call, a read or a view change too, and lists its `effects`. */
  readonly dryRun?: boolean;
  readonly expectedRevision?: number;
  readonly idempotencyKey?: string;
  /** Bounds the tools that the call may be, or may run as steps. */
  readonly offers?: (tool: string) => boolean;
  /** What the history calls the change. */
  readonly label?: string;
}

/** The private state of calls that succeed or fail together. */
export interface Batch {
  readonly branch: Branch;
  readonly loan: SlotLoan;
  readonly indexes: ViewIndexes;
  readonly display: DisplayChanges;
  /** Only in a dry run: what its calls would have done outside the grid. */
  readonly withheld: Effect[] | undefined;
  /** The cells that its calls entered. Merging compares versions, which misses an entry that equals the old value. */
  readonly entered: Edit['entered'];
  failure?: OpError;
}

/** Who makes a call, and through which interface. */
export interface Caller extends CallOptions {
  readonly source: Source;
  readonly batch?: Batch;
  readonly isInScript?: boolean;
  /** The body of a host's operation or batch makes the call. */
  readonly isHostCode?: boolean;
  /** Adds to a write's report, from its changes as the source may see them. */
  readonly tellMore?: (changes: ChangeSet) => object;
  /** Hears of the call, and of each step of a `grid_batch`, as it is about to run. */
  readonly onAttempt?: (call: Context) => void;
  /** The grid's own keys and menus: reads and view changes see the screen, with the draft on it. */
  readonly isOnScreen?: boolean;
  /** The host hands over data or sets locks: no guard applies, and no undo step is taken. */
  readonly isHostUpdate?: boolean;
}
