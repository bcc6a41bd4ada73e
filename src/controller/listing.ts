import { OPERATIONS } from '../operations/catalog.js';
import type { EffectType, Operation, Source } from '../operations/define.js';
import { tablesOrUsedCells } from '../store/tables/range-table.js';
import { isWrite } from './pipeline/call.js';
import { lackedFeature, withEffect, withOperation } from './policy/features.js';
import { mayWrite, objectionTo } from './policy/policy.js';
import type { GridState } from './state.js';
import { builtIn, byToolName } from './tool-names.js';

const CATALOG = /* @__PURE__ */ byToolName(OPERATIONS);

/** Spares `execute` the wait for a download that has come with this file. */
export function provideCatalog(): void {
  builtIn.provide(CATALOG);
}

/** All of a grid's operations by tool name: the catalog's in its order, then the host's. */
export function operationsOf(state: GridState): Map<string, Operation> {
  provideCatalog();
  return new Map([...CATALOG, ...state.operations]);
}

/** The operations that a source could use now: their ports are there, and the policy allows some of what they do. */
export function allowedOperations(state: GridState, source: Source): Operation[] {
  const { policy, ports } = state;
  const { sheets } = state.branchOf(source).workbook;
  const answers = new Map<EffectType, boolean>();
  const isAllowed = (type: EffectType): boolean => {
    const somewhere = (): boolean =>
      sheets
        .flatMap(tablesOrUsedCells)
        .some(({ sheet: { name: sheet }, columns }) =>
          [[], ...columns.map(({ id }) => [id])].some(
            (columnIds) => !objectionTo({ type, source, sheet, columnIds, rowCount: 1, rowIds: [] }, policy),
          ),
        );
    return answers.get(type) ?? answers.set(type, somewhere()).get(type) === true;
  };
  return [...operationsOf(state).values()].filter((operation) => {
    if (operation.unavailable || lackedFeature(policy, source, withOperation(operation))) return false;
    if ((operation.needs && !ports[operation.needs]) || (isWrite(operation) && !mayWrite(source, policy))) return false;
    const effects =
      operation.effects ??
      (isWrite(operation) ? undefined : [operation.kind === 'view' ? 'grid.set_view' : 'grid.read']);
    const isPossible = (type: EffectType): boolean =>
      !lackedFeature(policy, source, withEffect(type)) && (!policy.authorize || isAllowed(type));
    return !effects || effects.some(isPossible);
  });
}
