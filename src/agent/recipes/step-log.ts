// The calls that an agent made in its latest turns, from which a recipe can be made.

import { sharedByCopies } from '../../base/copies.js';
import { internalsOf } from '../../controller/controller.js';
import type { GridState } from '../../controller/state.js';
import type { GridController } from '../../controller/types.js';
import type { Operation } from '../../operations/define.js';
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

const logs = sharedByCopies('stepLogs', new WeakMap<GridState, Map<string, LoggedCall[]>>());

export function loggedCalls(state: GridState, turn: string): readonly LoggedCall[] {
  return logs.get(state)?.get(turn) ?? [];
}

export function hasLoggedSteps(controller: GridController, turn: string): boolean {
  return loggedCalls(internalsOf(controller).state, turn).length > 0;
}

export function logCall(state: GridState, turn: string, call: LoggedCall): void {
  const turns = logs.get(state) ?? new Map<string, LoggedCall[]>();
  logs.set(state, turns.set(turn, [...loggedCalls(state, turn), call]));
  for (const oldest of [...turns.keys()].slice(0, -TURNS_KEPT)) turns.delete(oldest);
}
