// A sheet's slots are handed out for good. Changes that come to nothing must not use up millions of them.

/** Fewer stay unused, so that the id of a row that someone was told of doesn't pass to another. */
const WORTH_RETURNING = 100_000;

let lastId = 0;
let current: SlotLoan | undefined;

/** The loan that slots are being handed out on, if any. */
export const currentLoan = (): SlotLoan | undefined => current;

/** The slots that were handed out for changes which may yet fail or be rejected. */
export class SlotLoan {
  readonly id = ++lastId;
  count = 0;
  /** Oldest first. Each does nothing if anyone else has been given slots of its sheet since. */
  readonly returns: (() => void)[] = [];

  /** Takes over a later loan, whose changes build on those of this one. */
  absorb(later: SlotLoan): void {
    this.count += later.count;
    this.returns.push(...later.returns.splice(0));
  }

  giveBack(): void {
    if (this.count >= WORTH_RETURNING) for (const undo of this.returns.splice(0).reverse()) undo();
  }
}

export function onLoan<T>(loan: SlotLoan, plan: () => T): T {
  const outer = current;
  current = loan;
  try {
    return plan();
  } finally {
    current = outer;
  }
}
