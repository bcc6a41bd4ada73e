import { fail } from '../base/failure.js';
import type { Operation } from '../operations/define.js';
import { LAZY_OPERATIONS, catalog } from '../operations/first-download.js';
import { nearestNames, quote } from '../values/names.js';
import type { GridState } from './state.js';

/** `updateRows` is the tool `grid_update_rows`. */
export function toolNameOf(name: string): string {
  const snake = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return snake.startsWith('grid_') ? snake : `grid_${snake}`;
}

const LAZY_TOOLS = LAZY_OPERATIONS.map(toolNameOf);

export function byToolName(operations: readonly Operation[]): Map<string, Operation> {
  return new Map(operations.map((operation) => [toolNameOf(operation.name), operation]));
}

/** The name of every tool, whether it has loaded or not. */
export function toolNames({ operations }: GridState): Set<string> {
  return new Set([...operations.keys(), ...LAZY_TOOLS]);
}

function lazyOperation(tool: string): Operation | undefined {
  return LAZY_TOOLS.includes(tool) ? byToolName(Object.values(catalog.get()).flat()).get(tool) : undefined;
}

/** The operation of this name or tool name. Throws `StillLoading` for one that has yet to load. */
export function requireOperation(state: GridState, name: string): Operation {
  const operation =
    state.operations.get(name) ??
    state.operations.get(toolNameOf(String(name))) ??
    lazyOperation(toolNameOf(String(name)));
  if (operation) return operation;
  const nearest = nearestNames(String(name), toolNames(state));
  return fail('not_found', `There is no tool ${quote(name)}. Nearest: ${nearest.join(', ')}.`, { nearest });
}
