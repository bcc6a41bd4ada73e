import { fail, toOpError, unwrap, type OpResult } from '../../base/failure.js';
import { StillLoading } from '../../base/loading.js';
import { LATER_SLICE_MS, SLICE_MS, resultOf, runSlice, runToEnd, type Sliced } from '../../base/slices.js';
import { shortened } from '../../base/shortened.js';
import { untilAborted } from '../../base/until-aborted.js';
import { checkFunctionsLoaded } from '../../formula/recalculate.js';
import type { Operation } from '../../operations/define.js';
import { parseCall, type CommonInput } from '../../operations/input/parse.js';
import { openDryRun, planning } from '../../store/dry-run.js';
import { SlotLoan, onLoan } from '../../store/rows/slot-loan.js';
import { quote } from '../../values/names.js';
import { checkFeatures, withOperation } from '../policy/features.js';
import { checkMayWrite } from '../policy/policy.js';
import type { GridState } from '../state.js';
import { requireOperation } from '../tool-names.js';
import { ViewIndexes } from '../view/sheet-views.js';
import { withAdvice } from './advice.js';
import { admitAnswer, answerOn } from './answer.js';
import { Call, isWrite, type Request } from './call.js';
import type { Batch, Caller } from './caller.js';
import { AwaitingSave } from './commit.js';
import type { Plan } from './guard.js';
import type { Subject, LongCall } from './long-calls.js';
import { showChanges, AwaitingApproval, checkNoOtherDraft, finishWrite } from './write.js';

/** The caller with what the input and the operation add to it. Most calls add nothing, and copy nothing. */
function callerOf(
  { actsAsAgent }: Operation,
  given: Caller,
  { dryRun, expectedRevision, idempotencyKey }: CommonInput,
): Caller {
  if (!actsAsAgent && !dryRun && expectedRevision === undefined && idempotencyKey === undefined) return given;
  return {
    ...given,
    ...(actsAsAgent &&
      given.source.kind !== 'agent' && { source: { kind: 'agent', name: actsAsAgent }, isOnScreen: false }),
    dryRun: given.dryRun || dryRun,
    expectedRevision: given.expectedRevision ?? expectedRevision,
    idempotencyKey: given.idempotencyKey ?? idempotencyKey,
  };
}

function makeRequest(state: GridState, operation: Operation, rawInput: unknown, given: Caller): Request {
  // Before the input is checked, since mending that wouldn't help.
  if (operation.unavailable) fail('unsupported', operation.unavailable);
  const { input, common } = parseCall(operation, rawInput);
  const caller = callerOf(operation, given, common);
  const request: Request = {
    state,
    operation,
    input,
    caller,
    loan: caller.batch?.loan ?? new SlotLoan(),
    sheet: common.sheet,
    table: common.table,
    runSteps: (steps) =>
      runBatch(request, async (inBatch) => {
        const results: unknown[] = [];
        for (const [index, { tool, input: stepInput }] of steps.entries()) {
          const result = await executeTool(state, tool, stepInput, { ...inBatch, onAttempt: caller.onAttempt });
          if (!result.ok)
            fail(
              result.code,
              `Step ${index + 1} (${shortened(tool, 80)}) failed, so nothing changed. ${result.message}`,
              {
                step: index,
              },
            );
          results.push(result.value);
        }
        return results;
      }),
    runScript: (body) =>
      runBatch(request, (inBatch) =>
        body({
          find: (name) => offeredOperation(state, name, caller),
          run: (step, stepInput) => execute(state, step, stepInput, { ...inBatch, isInScript: true }),
        }),
      ),
  };
  return request;
}

/** The checks that hold for a call whatever it plans. They run again after every wait. */
function admit(request: Request): void {
  const { state, operation, caller } = request;
  const { signal, expectedRevision, batch } = caller;
  if (signal?.aborted) fail('cancelled', 'The call was cancelled, and nothing changed.');
  if (batch && !batch.branch.isOpen) fail('conflict', 'The batch has ended. Use its tx only inside the function.');
  checkFeatures(state.policy, caller.source, withOperation(operation));
  if (operation.needs && !state.ports[operation.needs])
    fail('unsupported', `This needs a ${operation.needs} port, which isn't connected.`);
  if (isWrite(operation) && !caller.isHostUpdate) {
    checkMayWrite(caller.source, state.policy);
    checkNoOtherDraft(request);
  }
  if (expectedRevision !== undefined && expectedRevision !== state.revision && operation.kind !== 'read') {
    const message = `The grid is at revision ${state.revision}, not ${expectedRevision}. Read it again, then decide.`;
    fail('revision_mismatch', message, { revision: state.revision });
  }
}

function begin(request: Request): Call {
  admit(request);
  const call = new Call(request);
  if (!isWrite(request.operation)) admitAnswer(call);
  return call;
}

/** After being overtaken this often, as by a feed, a write lets nothing else run until it is done. */
const MOST_RESTARTS = 2;

function* planOn(call: Call, prepared: unknown): Sliced<[Plan, object | undefined]> {
  const { operation, input } = call.request;
  const details = (yield* resultOf(operation.run(input, call, prepared))) as object | undefined;
  return [yield* call.toPlan(), details];
}

/**
 * The whole pipeline: admit, plan, guard, then answer, add to the draft or commit. A write that is overtaken between two
 * slices is planned again, and computes only what the other change makes different.
 */
function* attempt(request: Request, prepared: unknown, awaitsFunctions = false): Sliced<unknown> {
  const { operation, input } = request;
  for (let restarts = 0; ; restarts++) {
    const call = begin(request);
    request.caller.onAttempt?.(call);
    try {
      const isLast = restarts === MOST_RESTARTS;
      if (!isWrite(operation)) {
        const answering = answerOn(call, () => operation.run(input, call, prepared));
        const answer = isLast ? runToEnd(answering) : yield* answering;
        if (request.focus && !isLast && call.isViewOvertaken) continue;
        call.catchUp();
        showChanges(call);
        return answer;
      }
      const [plan, details] = isLast ? runToEnd(planOn(call, prepared)) : yield* planOn(call, prepared);
      if (request.focus && !isLast && call.isOvertaken) {
        request.lender = plan.edit.workbook;
        continue;
      }
      if (request.focus) admit(request);
      if (awaitsFunctions) checkFunctionsLoaded(plan.edit.workbook);
      return finishWrite(call, plan, details);
    } catch (thrown) {
      throw withAdvice(thrown, call);
    }
  }
}

/** Runs some of an attempt, with the rows and texts that it adds counted as the request's. */
function within<T>({ operation, caller, loan }: Request, run: () => T): T {
  if (!isWrite(operation)) return run();
  return planning(caller.dryRun === true || caller.batch?.withheld !== undefined, () => onLoan(loan, run));
}

function subjectOf(operation: Operation): Subject {
  return isWrite(operation) ? 'data' : operation.kind === 'view' ? 'view' : 'nothing';
}

/** Makes an attempt, at once if it fits in one slice. */
function attemptInSlices(request: Request, prepared: unknown): Success | Promise<Success> {
  const { state, caller } = request;
  // A person sees #BUSY! give way to the result, and a file opens without it. Other callers would take it for the outcome.
  const awaitsFunctions = caller.source.kind !== 'user' && !caller.isHostUpdate;
  const work = (function* (): Sliced<Success> {
    const { revision } = state;
    const result = succeed(state, yield* attempt(request, prepared, awaitsFunctions));
    // A read tells of the version that it began on.
    return request.operation.kind === 'read' ? { ...result, revision } : result;
  })();
  const nextSlice = (milliseconds = LATER_SLICE_MS): ReturnType<typeof work.next> =>
    within(request, () => runSlice(work, milliseconds));
  const first = nextSlice(SLICE_MS);
  if (first.done) return first.value;
  request.focus ??= state.display.focus;
  return state.longCalls.finish(caller, subjectOf(request.operation), nextSlice);
}

/** The long call that has to end before this one begins. */
function callAhead({ state, caller, operation }: Request): LongCall | undefined {
  return state.longCalls.aheadOf(caller, subjectOf(operation));
}

async function onceLoaded<T>(
  work: () => T | Promise<T>,
  signal: AbortSignal | undefined,
  beforeWait?: () => void,
): Promise<T> {
  for (;;) {
    try {
      return await work();
    } catch (thrown) {
      if (!(thrown instanceof StillLoading)) throw thrown;
      beforeWait?.();
      await untilAborted(thrown.ready, signal);
    }
  }
}

/** While code for it loads, the person may select other cells and type there. Their edits keep their cells and their order. */
async function attemptOnceLoaded(request: Request, prepared: unknown): Promise<Success> {
  const { state, operation, caller } = request;
  let endWait: (() => void) | undefined;
  const keepPlace = (): void => {
    request.focus ??= state.display.focus;
    if (caller.isOnScreen && isWrite(operation))
      endWait ??= state.longCalls.begin(caller, subjectOf(request.operation))[1];
  };
  try {
    return await onceLoaded(() => attemptInSlices(request, prepared), caller.signal, keepPlace);
  } finally {
    endWait?.();
  }
}

/** After a failure. A step of a batch leaves that to the batch. */
function giveSlotsBack({ caller, loan }: Request): void {
  if (!caller.batch) loan.giveBack();
}

async function attemptWithWaits(request: Request): Promise<OpResult> {
  const {
    state,
    operation,
    input,
    caller: { signal },
  } = request;
  const prepare = (): Promise<unknown> => untilAborted(operation.prepare?.(input, begin(request)), signal);
  const endDryRun = request.caller.dryRun ? openDryRun() : undefined;
  try {
    for (let ahead = callAhead(request); ahead; ahead = callAhead(request)) {
      request.focus ??= state.display.focus;
      await untilAborted(ahead.ended, signal);
    }
    const prepared = operation.prepare && (await onceLoaded(prepare, signal));
    const result = await attemptOnceLoaded(request, prepared);
    if (result.value instanceof AwaitingSave) return succeed(state, await result.value.save());
    if (!(result.value instanceof AwaitingApproval)) return result;
    const verdict = await untilAborted(result.value.ask(), signal);
    admit(request);
    const resumed = result.value.resume(verdict);
    return succeed(state, resumed instanceof AwaitingSave ? await resumed.save() : resumed);
  } catch (thrown) {
    const error = toOpError(thrown);
    giveSlotsBack(request);
    if (request.batch)
      state.announce(request.caller.source, [{ type: 'transaction.rolledback', reason: error.message }]);
    return error;
  } finally {
    request.batch?.branch.close();
    endDryRun?.();
  }
}

function attemptAtOnce(request: Request): OpResult {
  const mustWait = (): never =>
    fail('unsupported', 'This call has to wait. Use "await controller.execute(…)" instead.');
  if (request.operation.prepare) mustWait();
  try {
    const value = within(request, () => runToEnd(attempt(request, undefined)));
    return value instanceof AwaitingApproval || value instanceof AwaitingSave
      ? mustWait()
      : succeed(request.state, value);
  } catch (thrown) {
    giveSlotsBack(request);
    throw thrown;
  }
}

type Success = Extract<OpResult, { ok: true }>;

function succeed(state: GridState, value: unknown): Success {
  return { ok: true, value, revision: state.revision };
}

function once<Ran extends OpResult | Promise<OpResult>>(
  request: Request,
  run: (request: Request) => Ran,
): OpResult | Promise<OpResult> {
  const { state, operation, input, sheet, table, caller } = request;
  if (caller.idempotencyKey === undefined || caller.dryRun || caller.batch || operation.kind === 'read')
    return run(request);
  return state.idempotencyKeys.once(caller.source, caller.idempotencyKey, [operation.name, sheet, table, input], () =>
    run(request),
  );
}

function noted(result: OpResult, { batch }: Caller): OpResult {
  if (batch && !result.ok) batch.failure ??= result;
  return result;
}

/** Runs an operation that needs no wait. Never throws. */
export function callNow(state: GridState, operation: Operation, input: unknown, caller: Caller): OpResult {
  try {
    const outcome = once(makeRequest(state, operation, input, caller), attemptAtOnce);
    return outcome instanceof Promise
      ? fail('conflict', 'A call with this idempotency key is still running. Use execute to join it.')
      : outcome;
  } catch (thrown) {
    return noted(toOpError(thrown), caller);
  }
}

/** Runs any operation. It starts at once if its code is here, and never rejects. */
export async function execute(
  state: GridState,
  operation: Operation | (() => Operation),
  input: unknown,
  caller: Caller,
): Promise<OpResult> {
  try {
    const find = typeof operation === 'function' ? operation : (): Operation => operation;
    const start = (): OpResult | Promise<OpResult> => once(makeRequest(state, find(), input, caller), attemptWithWaits);
    return noted(await onceLoaded(start, caller.signal), caller);
  } catch (thrown) {
    return noted(toOpError(thrown), caller);
  }
}

function offeredOperation(state: GridState, name: string, { offers }: Caller): Operation {
  const operation = requireOperation(state, name);
  return offers?.(operation.name) === false ? fail('denied', `${quote(name)} isn't offered here.`) : operation;
}

export function executeTool(state: GridState, name: string, input: unknown, caller: Caller): Promise<OpResult> {
  return execute(state, () => offeredOperation(state, name, caller), input, caller);
}

/** Runs calls on a fork, which the request's operation then merges. Edits by others go on beside it, never into it. */
export async function runBatch<T>(request: Request, body: (inBatch: Caller) => T | Promise<T>): Promise<T> {
  const { state, caller } = request;
  const parent = caller.batch?.branch ?? state.branchOf(caller.source);
  const batch: Batch = {
    branch: parent.fork(),
    loan: request.loan,
    indexes: new ViewIndexes(),
    display: { views: new Map() },
    entered: [],
    withheld: caller.batch?.withheld ?? (caller.dryRun ? [] : undefined),
  };
  batch.indexes.continueFrom(
    caller.batch?.indexes ?? state.display.indexes[parent === state.committed ? 'committed' : 'draft'],
  );
  request.batch = batch;
  const { source, signal, turn, isOnScreen, checkTouchedCells, offers, approval, isInScript } = caller;
  const result = await body({
    source,
    signal,
    turn,
    isOnScreen,
    checkTouchedCells,
    offers,
    approval,
    isInScript,
    batch,
  });
  if (batch.failure) unwrap(batch.failure);
  return result;
}
