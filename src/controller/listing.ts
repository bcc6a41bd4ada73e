import { fail } from '../failure.js';
import type { EffectType, Operation, Source } from '../operations/define.js';
import { nearestNames, quote } from '../values/names.js';
import { isWrite } from './call.js';
import type { Hub } from './hub.js';
import { mayWrite, objectionTo } from './policy.js';

/** `updateRows` is the tool `grid_update_rows`. */
export function toolNameOf(name: string): string {
  const snake = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return snake.startsWith('grid_') ? snake : `grid_${snake}`;
}

export function requireOperation({ operations }: Hub, name: string): Operation {
  const operation = operations.get(name) ?? operations.get(toolNameOf(String(name)));
  if (operation) return operation;
  const nearest = nearestNames(String(name), operations.keys());
  return fail('not_found', `There is no tool ${quote(name)}. Nearest: ${nearest.join(', ')}.`, { nearest });
}

/** The operations that a source could use now: their ports are there, and the policy allows some of what they do. */
export function allowedOperations(hub: Hub, source: Source): Operation[] {
  const { policy, ports } = hub;
  const { sheets } = hub.branchOf(source).workbook;
  const answers = new Map<EffectType, boolean>();
  const isAllowed = (type: EffectType): boolean => {
    const somewhere = (): boolean =>
      sheets.some(({ name: sheet, columns }) =>
        [[], ...columns.map(({ id }) => [id])].some(
          (columnIds) => !objectionTo({ type, source, sheet, columnIds, rowCount: 1 }, policy),
        ),
      );
    return answers.get(type) ?? answers.set(type, somewhere()).get(type) === true;
  };
  return [...hub.operations.values()].filter((operation) => {
    if (operation.unavailable) return false;
    if ((operation.needs && !ports[operation.needs]) || (isWrite(operation) && !mayWrite(source, policy))) return false;
    const effects =
      operation.effects ??
      (isWrite(operation) ? undefined : [operation.kind === 'view' ? 'grid.set_view' : 'grid.read']);
    return !policy.authorize || !effects || effects.some(isAllowed);
  });
}
