import type { Source } from '../../operations/define.js';
import type { HostSheets } from '../changes/host-tables.js';
import type { EventPayload } from '../events.js';
import type { Branch } from '../history/branch.js';
import type { TurnLog } from '../history/turn-log.js';
import type { Transaction } from '../pipeline/transaction.js';
import type { Policy } from '../policy/policy.js';
import type { Display } from '../view/display.js';

/** What saving needs of the grid's state. */
export interface SavedState extends HostSheets {
  readonly committed: Branch;
  readonly display: Display;
  readonly turns: TurnLog;
  readonly policy: Policy;
  commit(transaction: Transaction): void;
  announce(source: Source, ...groups: Iterable<EventPayload>[]): void;
}
