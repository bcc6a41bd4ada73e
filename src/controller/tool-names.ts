import { fail } from '../base/failure.js';
import { lazyModule } from '../base/loading.js';
import type { Operation } from '../operations/define.js';
import { nearestNames, quote } from '../values/names.js';
import type { GridState } from './state.js';

/** `updateRows` is the tool `grid_update_rows`. */
export function toolNameOf(name: string): string {
  const snake = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return snake.startsWith('grid_') ? snake : `grid_${snake}`;
}

export function byToolName(operations: readonly Operation[]): Map<string, Operation> {
  return new Map(operations.map((operation) => [toolNameOf(operation.name), operation]));
}

/** Every operation of the catalog, by tool name. */
export const builtIn = lazyModule('The list of operations', async () =>
  byToolName((await import('../operations/catalog.js')).OPERATIONS),
);

/** The operation of this name or tool name. */
export function requireOperation(state: GridState, name: string): Operation {
  const tool = state.operations.has(name) ? name : toolNameOf(String(name));
  const operation = state.operations.get(tool) ?? builtIn.get().get(tool);
  if (operation) return operation;
  const nearest = nearestNames(String(name), new Set([...builtIn.get().keys(), ...state.operations.keys()]));
  return fail('not_found', `There is no tool ${quote(name)}. Nearest: ${nearest.join(', ')}.`, { nearest });
}

interface NamedCall {
  readonly name: string;
  readonly input: unknown;
}

/** The tool that a call really runs, which for `grid_execute` is the one that it names. */
export function innerCall({ name, input }: NamedCall): NamedCall {
  const inner = input as { name?: unknown; input?: unknown } | null;
  return name === 'grid_execute' && typeof inner?.name === 'string'
    ? { name: toolNameOf(inner.name), input: inner.input }
    : { name, input };
}
