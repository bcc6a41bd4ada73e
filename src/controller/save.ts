import type { Plan } from './guard.js';
import type { Hub, Transaction } from './hub.js';
import type { WriteReport } from './report.js';

/** A write that is planned and allowed. Nothing has changed until {@link save} resolves. */
export class AwaitingSave {
  constructor(readonly save: () => Promise<WriteReport>) {}
}

/** Commits at once, unless a database has to take the change first. `accepted` is as for `Hub.commit`. */
export function commitOrWait(
  hub: Hub,
  transaction: Transaction,
  report: WriteReport,
  accepted?: { readonly isWhole: boolean },
): WriteReport | AwaitingSave {
  const { keeper } = hub;
  if (!keeper?.admit(transaction.plan)) {
    hub.commit(transaction, accepted);
    return report;
  }
  const origin = accepted && hub.draft?.branch;
  // The draft may grow or go during the wait, so it closes only if nothing is left in it.
  const commit = (plan: Plan): void =>
    hub.commit({ ...transaction, plan }, origin && origin === hub.draft?.branch ? { isWhole: false } : undefined);
  return new AwaitingSave(() => keeper.save(transaction, commit).then(() => report));
}
