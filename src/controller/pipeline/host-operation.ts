import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { defineAnswer, defineWrite, type Context, type Operation } from '../../operations/define.js';
import type { Call } from './call.js';
import type { Caller } from './caller.js';
import { ChangeSet } from '../changes/change-set.js';
import { checkAuthorized, checkMayWrite } from '../policy/policy.js';
import type { Effect } from '../../operations/define.js';
import { runBatch } from './run.js';
import type { GridController, HostOperation } from '../types.js';
import { approverFor, previewOf, refuseDeclined } from './write.js';

const NO_FIELDS = v.strictObject({});

/**
 * No draft can hold back an effect outside the grid, so every agent needs approval first, even one whose edits are
 * trusted.
 */
async function admitExternal(call: Call, name: string, input: object): Promise<Effect> {
  const { state } = call.request;
  const rowCount = 'rowIds' in input && Array.isArray(input.rowIds) ? input.rowIds.length : 0;
  const effect: Effect = {
    type: 'grid.action',
    action: name,
    source: call.source,
    sheet: call.sheet.name,
    columnIds: [],
    rowCount,
  };
  checkAuthorized(effect, state.policy);
  if (!call.byAgent || call.isDryRun || state.policy.approval === 'never') return effect;
  const nothingYet = new ChangeSet(call.workbook, call.workbook, []);
  const verdict = await approverFor(call.request)({
    ...previewOf(call, nothingYet),
    effects: [effect],
    rowsAffected: rowCount,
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
  const { name, description, kind, external } = host;
  if (!/^[a-z][\w]{0,50}$/i.test(name))
    fail('invalid_argument', "An operation's name is up to 51 letters, digits and underscores.");
  const shared = {
    name,
    description,
    isHosts: true,
    input: (host.input ?? NO_FIELDS) as Operation['input'],
    async prepare(input: object, context: Context): Promise<unknown> {
      const call = context as Call;
      const action = external && (await admitExternal(call, name, input));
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
