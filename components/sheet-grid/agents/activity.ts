import type { ChangeSummary } from '../../../src/operations/change-types.js';
import type { GridController } from '../../../src/controller/types.js';

const CHANGES_KEPT = 20;

export interface LoggedChange {
  readonly label: string;
  readonly summary: ChangeSummary;
  readonly time: Date;
}

/** What each agent has changed in a grid, newest first. */
export class AgentActivity {
  readonly #byAgent = new Map<string | undefined, { total: number; latest: LoggedChange[] }>();

  of(name: string): { readonly total: number; readonly latest: readonly LoggedChange[] } {
    return this.#byAgent.get(name) ?? { total: 0, latest: [] };
  }

  follow(controller: GridController, signal: AbortSignal): void {
    const stop = controller.on('transaction.committed', ({ source: { kind, name }, label, summary }) => {
      if (kind !== 'agent' || name === undefined) return;
      const { total, latest } = this.of(name);
      const change = { label, summary, time: new Date() };
      this.#byAgent.set(name, { total: total + 1, latest: [change, ...latest].slice(0, CHANGES_KEPT) });
    });
    signal.addEventListener('abort', stop);
  }
}
