import { fail } from '../../base/failure.js';
import { resultOf, type Sliced } from '../../base/slices.js';
import type { Effect, EffectType } from '../../operations/define.js';
import { rowCountOf } from '../../query/remote-table.js';
import { readableColumns } from '../../store/lookup.js';
import { now } from '../history/journal.js';
import { checkAuthorized } from '../policy/policy.js';
import { objectionToReading } from '../policy/redact.js';
import type { Call } from './call.js';
import { previewedEffects } from './write.js';

/** Why `authorize` hid columns of the call's table, if it did. */
export function readObjection({ table, source, isRedacted, request }: Call): string | undefined {
  const hidden = isRedacted
    ? table.columns.filter((column) => column.isForbidden && column.agentReadable !== false)
    : [];
  const { policy } = request.state;
  if (hidden.length === 0 && (table.columns.length > 0 || source.kind !== 'agent')) return undefined;
  return objectionToReading(table, hidden, source, policy);
}

function declaredEffects({ request: { operation }, sheet, table, source }: Call): Effect[] {
  const types: readonly EffectType[] = operation.effects ?? [operation.kind === 'view' ? 'grid.set_view' : 'grid.read'];
  const columnIds = readableColumns(table).map(({ id }) => id);
  return types.map((type) => ({ type, source, sheet: sheet.name, columnIds, rowCount: rowCountOf(table), rowIds: [] }));
}

/** Refuses a read or a view change that the policy forbids. Single columns were already hidden from the call. */
export function admitAnswer(call: Call): void {
  const { state, operation, caller } = call.request;
  if (!state.policy.authorize || caller.isHostUpdate) return;
  const reason =
    operation.kind === 'read' && readableColumns(call.table).length === 0 ? readObjection(call) : undefined;
  if (reason !== undefined) fail('denied', reason, { effect: 'grid.read' });
  for (const effect of declaredEffects(call)) if (effect.type !== 'grid.read') checkAuthorized(effect, state.policy);
}

/** Runs a read, or plans a view change. */
export function* answerOn(call: Call, run: () => unknown): Sliced<unknown> {
  const { state, operation, caller } = call.request;
  // One that names its effects, as an export does, acts outside the grid.
  const withheld = operation.effects && caller.batch?.withheld;
  withheld?.push(...declaredEffects(call));
  if (caller.dryRun || withheld) return { status: 'preview', effects: previewedEffects(call, declaredEffects(call)) };
  const startedAt = now();
  const answer = yield* resultOf(run());
  if (call.byAgent && operation.kind === 'read') state.lastReads.set(call.source.name, startedAt);
  return answer;
}
