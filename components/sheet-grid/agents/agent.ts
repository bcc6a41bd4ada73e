import type { CallOptions } from '../../../src/controller/pipeline/caller.js';
import type { GridController } from '../../../src/controller/types.js';

/** An agent from outside the page, as the person sees and controls it. */
export interface OutsideAgent {
  readonly name: string;
  /** `available`: it could call, and hasn't. `away`: it is allowed, and not connected. */
  readonly state: 'connected' | 'available' | 'away' | 'off';
  /** Its edits are accepted without review. */
  readonly isTrusted: boolean;
  setTrusted(isTrusted: boolean): void;
  revoke(): void;
  /** Allows a revoked agent again. Absent for an agent that has to pair anew. */
  allow?(): void;
}

/** Trusting an agent skips the person's review, but never a host's `approve` callback. */
export function canTrust({ policy }: GridController): boolean {
  return !policy.approve && policy.approval !== 'never' && !policy.readOnly;
}

export function approvalFor(controller: GridController, isTrusted: boolean): CallOptions['approval'] {
  return isTrusted && canTrust(controller) ? 'never' : undefined;
}
