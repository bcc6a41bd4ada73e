import { hasEffect } from './footprint.js';
import { partsOf, standingParts, type StepPart, type UndoStack, type UndoStep } from './undo-stack.js';

/** What has become of the changes that one turn of a conversation made. */
export type TurnStatus =
  | 'proposed'
  | 'accepted'
  | 'partly accepted'
  | 'rejected'
  | 'superseded'
  | 'reverted'
  | 'partly reverted'
  | 'no change';

/** How much of a committed change the workbook still holds. */
interface Share {
  held: 'all' | 'some' | 'none';
}

interface TurnRecord {
  readonly shares: Set<Share>;
  /** How many of its steps have entered a draft. */
  proposals: number;
  /** How some of them left it again without being accepted. */
  dropped?: 'rejected' | 'reverted';
}

/**
 * What the undo stack can't tell of turns: the proposals that were dropped, and the steps that it has let go of. It holds
 * no patches.
 */
export class TurnLog {
  readonly records = new Map<string | undefined, TurnRecord>();
  readonly #shares = new WeakMap<StepPart, Share>();

  noteProposal(turn: string | undefined, count = 1): void {
    this.#recordOf(turn).proposals += count;
  }

  noteDropped(turns: Iterable<string | undefined>, how: TurnRecord['dropped']): void {
    for (const turn of turns) this.#recordOf(turn).dropped = how;
  }

  /** After a step was committed, undone or redone. `by` is the turn that did so. */
  follow(history: UndoStack, step: UndoStep, by: string | undefined, isUndone: boolean): void {
    const parts = partsOf(step).filter(({ turn, leaves }) => turn !== undefined || leaves);
    for (const part of parts) {
      const share = this.#shares.get(part) ?? { held: 'all' };
      this.#shares.set(part, share);
      share.held = isUndone ? 'none' : 'all';
      // What a turn takes back itself was never among its changes.
      if (part.turn !== undefined)
        this.#recordOf(part.turn).shares[isUndone && by === part.turn ? 'delete' : 'add'](share);
    }
    if (!parts.some(({ leaves }) => leaves)) return;
    for (const [part, inverse] of standingParts(history.done)) {
      const share = this.#shares.get(part);
      if (share) share.held = inverse === part.inverse ? 'all' : hasEffect(inverse) ? 'some' : 'none';
    }
  }

  /** `isWaiting` says whether the draft holds changes of the turn. */
  statusOf(turn: string, isWaiting: boolean): TurnStatus {
    const { shares = [], proposals = 0, dropped } = this.records.get(turn) ?? {};
    const held = Array.from(shares, (share) => share.held);
    const isTakenBack = dropped === 'reverted' || held.some((share) => share !== 'all');
    if (held.some((share) => share !== 'none')) {
      if (isTakenBack) return 'partly reverted';
      return isWaiting || dropped ? 'partly accepted' : 'accepted';
    }
    if (isWaiting) return 'proposed';
    if (isTakenBack) return 'reverted';
    // Proposals that nobody rejected gave way to later edits.
    return proposals > 0 ? (dropped ?? 'superseded') : 'no change';
  }

  #recordOf(turn: string | undefined): TurnRecord {
    const record = this.records.get(turn) ?? { shares: new Set(), proposals: 0 };
    this.records.set(turn, record);
    return record;
  }
}
