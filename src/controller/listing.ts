import { CATALOG } from '../operations/catalog.js';
import type { EffectType, Operation, Source } from '../operations/define.js';
import { catalog } from '../operations/first-download.js';
import { isWrite } from './pipeline/call.js';
import type { GridState } from './state.js';
import { mayWrite, objectionTo } from './policy/policy.js';
import { byToolName } from './tool-names.js';

const BUILT_IN = byToolName(Object.values(CATALOG).flat());

/** Every operation by its tool name, in the catalog's order. Once they have been listed, none has to be waited for. */
export function allOperations(state: GridState): Map<string, Operation> {
  catalog.provide(CATALOG);
  return new Map([...BUILT_IN, ...state.operations]);
}

/** The operations that a source could use now: their ports are there, and the policy allows some of what they do. */
export function allowedOperations(state: GridState, source: Source): Operation[] {
  const { policy, ports } = state;
  const { sheets } = state.branchOf(source).workbook;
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
  return [...allOperations(state).values()].filter((operation) => {
    if (operation.unavailable) return false;
    if ((operation.needs && !ports[operation.needs]) || (isWrite(operation) && !mayWrite(source, policy))) return false;
    const effects =
      operation.effects ??
      (isWrite(operation) ? undefined : [operation.kind === 'view' ? 'grid.set_view' : 'grid.read']);
    return !policy.authorize || !effects || effects.some(isAllowed);
  });
}
