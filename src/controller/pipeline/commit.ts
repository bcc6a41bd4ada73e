import type { WriteReport } from '../../operations/write-report.js';
import type { Acceptance, GridState } from '../state.js';
import type { Plan } from './guard.js';
import type { Transaction } from './transaction.js';

/** A write that is planned and allowed. Nothing has changed until {@link save} resolves. */
export class AwaitingSave {
  constructor(readonly save: () => Promise<WriteReport>) {}
}

/** Commits at once, unless a database has to take the change first. `accepted` is as for `GridState.commit`. */
export function commitOrWait(
  state: GridState,
  transaction: Transaction,
  report: WriteReport,
  accepted?: Acceptance,
): WriteReport | AwaitingSave {
  const { remoteWriter } = state;
  if (!remoteWriter?.admit(transaction.plan)) {
    state.commit(transaction, accepted);
    return report;
  }
  const origin = accepted && state.draft?.branch;
  // The draft may grow or go during the wait, so it closes only if nothing is left in it.
  const commit = (plan: Plan): void =>
    state.commit(
      { ...transaction, plan },
      origin && origin === state.draft?.branch ? { ...accepted, isWhole: false } : undefined,
    );
  return new AwaitingSave(() => remoteWriter.save(transaction, commit).then(() => report));
}
