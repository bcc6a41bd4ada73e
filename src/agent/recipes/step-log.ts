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

/** One call of a tool, which for a batch has several steps. */
export interface LoggedCall {
  readonly steps: readonly LoggedStep[];
  /** Only such a call can be undone. */
  readonly madeChange: boolean;
}

/** Each holds on to versions of the workbook. */
const TURNS_KEPT = 20;
const COMPUTING = new Set(['query', 'evaluate', 'profile', 'listValues', 'whatIf', 'goalSeek']);

const logs = sharedByCopies('stepLogs', new WeakMap<GridState, Map<string, LoggedCall[]>>());

export function loggedCalls(state: GridState, turn: string): readonly LoggedCall[] {
  return logs.get(state)?.get(turn) ?? [];
}

export function hasLoggedSteps(controller: GridController, turn: string): boolean {
  return loggedCalls(internalsOf(controller).state, turn).length > 0;
}

const isBatch = ({ request }: Call): boolean => request.operation.name === 'batch';

function stepOf({ request: { operation, input, table }, workbook, sheet }: Call, value: unknown): LoggedStep {
  const place = { ...(!operation.isWorkbookWide && { sheet: sheet.name }), ...(table !== undefined && { table }) };
  const answer = COMPUTING.has(operation.name) ? value : (value as { result?: unknown } | undefined)?.result;
  return { operation, input: { ...place, ...input }, workbook, answer };
}

/** Follows one call of a tool. */
export class CallWatcher {
  /** A call may be attempted again after a wait. A batch comes after its steps. */
  readonly #attempts = new Map<Request, Call>();
  #before?: Workbook;

  readonly onAttempt = (context: Context): void => {
    const call = context as Call;
    this.#before ??= call.branch.workbook;
    this.#attempts.set(call.request, call);
  };

  /** Logs the call, once it has succeeded. */
  keep(turn: string, value: unknown): void {
    const calls = [...this.#attempts.values()];
    const whole = calls.at(-1);
    if (!whole || whole.isDryRun) return;
    const { state } = whole.request;
    const answers = isBatch(whole) ? (value as { results: unknown[] }).results : [value];
    const steps = calls
      .filter((call) => !isBatch(call))
      .flatMap((call, i) => (call.isDryRun ? [] : stepOf(call, answers[i])));
    const madeChange = state.branchOf(whole.source).workbook !== this.#before;
    const turns = logs.get(state) ?? new Map<string, LoggedCall[]>();
    logs.set(state, turns.set(turn, [...loggedCalls(state, turn), { steps, madeChange }]));
    for (const oldest of [...turns.keys()].slice(0, -TURNS_KEPT)) turns.delete(oldest);
  }
}
