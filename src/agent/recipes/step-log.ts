// The calls that an agent made in its latest turns, from which a recipe can be made.

import { sharedByCopies } from '../../base/copies.js';
import { internalsOf } from '../../controller/controller.js';
import type { Call, Request } from '../../controller/pipeline/call.js';
import type { GridState } from '../../controller/state.js';
import type { GridController } from '../../controller/types.js';
import type { Context, Operation } from '../../operations/define.js';
import type { Workbook } from '../../store/workbook.js';

export interface LoggedStep {
  readonly operation: Operation;
  /** As it was understood, with the sheet that it worked on. */
  readonly input: Record<string, unknown>;
  /** The version that it started from, as the agent saw it. */
  readonly workbook: Workbook;
  /** What it told the agent, if it computed something. */
  readonly answer: unknown;
}

/** Each holds on to versions of the workbook. */
const TURNS_KEPT = 20;
const COMPUTING = new Set(['query', 'evaluate', 'profile', 'listValues', 'whatIf', 'goalSeek']);

const logs = sharedByCopies('stepLogs', new WeakMap<GridState, Map<string, LoggedStep[]>>());

export function loggedSteps(state: GridState, turn: string): readonly LoggedStep[] {
  return logs.get(state)?.get(turn) ?? [];
}

export function hasLoggedSteps(controller: GridController, turn: string): boolean {
  return loggedSteps(internalsOf(controller).state, turn).length > 0;
}

function stepOf({ request: { operation, input, table }, workbook, sheet }: Call, value: unknown): LoggedStep {
  const place = { ...(!operation.isWorkbookWide && { sheet: sheet.name }), ...(table !== undefined && { table }) };
  const answer = COMPUTING.has(operation.name) ? value : (value as { result?: unknown } | undefined)?.result;
  return { operation, input: { ...place, ...input }, workbook, answer };
}

/** Follows one call of a tool, which for a batch is several. */
export class StepWatcher {
  /** A call may be attempted again after a wait. */
  readonly #calls = new Map<Request, Call>();

  readonly onAttempt = (call: Context): void => void this.#calls.set((call as Call).request, call as Call);

  /** Logs the call, once it has succeeded. */
  keep(state: GridState, turn: string, value: unknown): void {
    const calls = [...this.#calls.values()];
    if (calls.some(({ isDryRun }) => isDryRun)) return;
    const turns = logs.get(state) ?? new Map<string, LoggedStep[]>();
    const steps = calls.filter(({ request }) => request.operation.name !== 'batch').map((call) => stepOf(call, value));
    logs.set(state, turns.set(turn, [...loggedSteps(state, turn), ...steps]));
    for (const oldest of [...turns.keys()].slice(0, -TURNS_KEPT)) turns.delete(oldest);
  }
}
