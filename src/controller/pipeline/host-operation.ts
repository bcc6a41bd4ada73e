import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { defineAnswer, defineWrite, type Context, type Operation, type RowMenu } from '../../operations/define.js';
import { rowId } from '../../operations/input/fields.js';
import { readRow } from '../../operations/rows/read-rows.js';
import { readableColumns, requireRow } from '../../store/lookup.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { quote } from '../../values/names.js';
import { Call } from './call.js';
import type { Caller } from './caller.js';
import { ChangeSet } from '../changes/change-set.js';
import { checkAuthorized, checkMayWrite } from '../policy/policy.js';
import type { Effect } from '../../operations/define.js';
import { runBatch } from './run.js';
import type { GridController, HostOperation } from '../types.js';
import { approverFor, previewOf, refuseDeclined } from './write.js';

const NO_FIELDS = v.strictObject({});
const ROWS = v.strictObject({ rowIds: v.pipe(v.array(rowId), v.minLength(1)) });

function rowIdsIn(input: object): RowId[] {
  const { rowIds, rowId: only } = input as { rowIds?: unknown; rowId?: RowId };
  return Array.isArray(rowIds) ? (rowIds as RowId[]) : only === undefined ? [] : [only];
}

/** What the menu wouldn't offer for some rows, nobody can do to them. */
function checkApplies({ table }: Context, menu: RowMenu, input: object): void {
  const rows = rowIdsIn(input).map((id) => readRow(table, readableColumns(table), requireRow(table, id)));
  if (rows.length === 0 || menu.when?.(rows) !== false) return;
  const blamed = rows.filter((row) => menu.when?.([row]) === false).map(({ id }) => id);
  const which = blamed.length > 0 ? `the rows ${blamed.slice(0, 10).map(quote).join(', ')}` : 'these rows together';
  fail('denied', `${quote(menu.label)} doesn't apply to ${which}.`, { rowIds: blamed });
}

/**
 * No draft can hold back an effect outside the grid, so every agent needs approval first, even one whose edits are
 * trusted.
 */
async function admitExternal(call: Call, name: string, input: object): Promise<Effect> {
  const { state } = call.request;
  const rowIds = rowIdsIn(input);
  const effect: Effect = {
    type: 'grid.action',
    action: name,
    source: call.source,
    sheet: call.sheet.name,
    columnIds: [],
    rowCount: rowIds.length,
    rowIds,
  };
  checkAuthorized(effect, state.policy);
  if (!call.byAgent || call.isDryRun || state.policy.approval === 'never') return effect;
  const nothingYet = new ChangeSet(call.workbook, call.workbook, []);
  const verdict = await approverFor(call.request)({
    ...previewOf(call, nothingYet),
    effects: [effect],
    rowsAffected: rowIds.length,
    input,
  });
  if (verdict !== true) refuseDeclined();
  call.signal?.throwIfAborted();
  checkMayWrite(call.source, state.policy);
  checkAuthorized(effect, state.policy);
  return effect;
}

/** Makes a catalog operation of a host's function, by running it as a batch. */
export function toOperation<Input>(
  host: HostOperation<Input>,
  controllerFor: (caller: Caller) => GridController,
): Operation {
  const { name, description, kind, external, menu } = host;
  if (!/^[a-z][\w]{0,50}$/i.test(name))
    fail('invalid_argument', "An operation's name is up to 51 letters, digits and underscores.");
  const shared = {
    name,
    description,
    isHosts: true,
    menu,
    confirm: host.confirm?.bind(host) as Operation['confirm'],
    input: (host.input ?? (menu ? ROWS : NO_FIELDS)) as Operation['input'],
    async prepare(input: object, context: Context): Promise<unknown> {
      const call = context as Call;
      if (menu) checkApplies(call, menu, input);
      const action = external && (await admitExternal(call, name, input));
      // The rows may have changed while the person decided.
      if (menu && action) checkApplies(new Call(call.request), menu, input);
      if (action && call.isDryRun) return runBatch(call.request, ({ batch }) => void batch?.withheld?.push(action));
      return runBatch(call.request, (caller) =>
        host.run(input as Input, controllerFor({ ...caller, isHostCode: true }), { signal: caller.signal }),
      );
    },
  };
  if (kind === 'read') return defineAnswer({ ...shared, kind, run: (_input, _context, result) => ({ result }) });
  return defineWrite({
    ...shared,
    kind,
    run(_, { versions }, result) {
      versions.merge();
      return { result };
    },
  });
}
