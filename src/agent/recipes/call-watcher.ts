import type { Call, Request } from '../../controller/pipeline/call.js';
import type { Context } from '../../operations/define.js';
import type { Workbook } from '../../store/workbook.js';
import { logCall, type LoggedStep } from './step-log.js';

const COMPUTING = new Set(['query', 'evaluate', 'profile', 'listValues', 'whatIf', 'goalSeek']);

const isBatch = ({ request }: Call): boolean => request.operation.name === 'batch';

function stepOf({ request: { operation, input, table }, workbook, sheet }: Call, value: unknown): LoggedStep {
  const place = { ...(!operation.isWorkbookWide && { sheet: sheet.name }), ...(table !== undefined && { table }) };
  const answer = COMPUTING.has(operation.name) ? value : (value as { result?: unknown } | undefined)?.result;
  return { operation, input: { ...place, ...input }, workbook, answer };
}

/** Follows one call of a tool. */
export class CallWatcher {
  /** A call may be attempted again after a wait. A batch comes after its steps. */
  readonly #attempts = new Map<Request, Call>();
  #before?: Workbook;

  readonly onAttempt = (context: Context): void => {
    const call = context as Call;
    this.#before ??= call.branch.workbook;
    this.#attempts.set(call.request, call);
  };

  /** Logs the call, once it has succeeded. */
  keep(turn: string, value: unknown): void {
    const calls = [...this.#attempts.values()];
    const whole = calls.at(-1);
    if (!whole || whole.isDryRun) return;
    const { state } = whole.request;
    const answers = isBatch(whole) ? (value as { results: unknown[] }).results : [value];
    const steps = calls
      .filter((call) => !isBatch(call))
      .flatMap((call, i) => (call.isDryRun ? [] : stepOf(call, answers[i])));
    const madeChange = state.branchOf(whole.source).workbook !== this.#before;
    logCall(state, turn, { steps, madeChange });
  }
}
