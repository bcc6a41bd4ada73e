import { fail, toOpError, type ErrorCode } from '../../../base/failure.js';
import { LIMITS, checkLimit } from '../../../base/limits.js';
import { downloaded } from '../../../base/loading.js';
import { shortened } from '../../../base/shortened.js';
import { untilAborted } from '../../../base/until-aborted.js';
import { canRunScripts } from '../support.js';
import type { Engine } from './bundled.js';
import type { Order, Report } from './messages.js';
import { startThread, type Thread } from './thread.js';

/** A slow built-in function can't be interrupted, so this long after its time is up the worker is ended. */
const GRACE_MS = 2000;
/** A call may wait for a person or a model, so no more than this counts towards the script's time. */
const MOST_MS_FOR_CALL = 1000;
const LONGEST_QUOTE = 120;

let compiled: { engine: Engine; quickJs: WebAssembly.Module } | undefined;

async function compile(): Promise<NonNullable<typeof compiled>> {
  const engine = await (await downloaded('The code for scripts', import('./bundled.js'))).loadEngine();
  const packed = new Blob([Uint8Array.from(atob(engine.wasm), (letter) => letter.charCodeAt(0))]);
  const bytes = await new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
  return { engine, quickJs: await WebAssembly.compile(bytes) };
}

async function askInTime(thread: Thread, order: Order): Promise<Report> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<Report>((resolve) => {
    timer = setTimeout(() => resolve({ kind: 'time' }), order.timeLeft + GRACE_MS);
  });
  return Promise.race([thread.ask(order), late]).finally(() => clearTimeout(timer));
}

/** Refuses the call, naming and quoting the line of the script. */
function failAt(source: string, at: number | undefined, code: ErrorCode, cause: string): never {
  const lines = source.split('\n');
  if (!at) return fail(code, `The script failed, so nothing changed. ${cause}`);
  const line = Math.min(at, lines.length);
  const quoted = shortened(lines[line - 1].trim(), LONGEST_QUOTE);
  return fail(code, `The script failed at line ${line} (${quoted}), so nothing changed. ${cause}`, { line });
}

function explain(report: Exclude<Report, { kind: 'call' | 'done' }>, seconds: number): [ErrorCode, string] {
  if (report.kind === 'thrown') return ['invalid_argument', report.message];
  return [
    'limit_exceeded',
    report.kind === 'time'
      ? `It ran for more than ${seconds} seconds. Look for a loop without end, and read and write whole ranges.`
      : `It needed more than ${LIMITS.bytesInScript / 2 ** 20} MB of memory. Work on the data in parts.`,
  ];
}

/** Runs the body of an async function in QuickJS, in a worker of its own. `call` answers the methods of its `grid`. */
export async function runInSandbox(
  code: string,
  call: (method: string, args: unknown[]) => Promise<unknown>,
  { signal, seconds = LIMITS.secondsInScript }: { signal?: AbortSignal; seconds?: number },
): Promise<{ result: unknown; logs: string[] }> {
  if (!canRunScripts()) fail('unsupported', "Scripts need WebAssembly, which this page's policy forbids.");
  checkLimit('charactersInScript', code.length);
  const { engine, quickJs } = (compiled ??= await compile());
  const thread = startThread(engine);
  try {
    let timeLeft = seconds * 1000;
    let order: Order = { start: { code, guest: engine.guest, quickJs, bytesOfMemory: LIMITS.bytesInScript }, timeLeft };
    for (;;) {
      const asked = performance.now();
      const report: Report = await untilAborted(askInTime(thread, order), signal);
      if (report.kind === 'done') return { result: report.result && JSON.parse(report.result), logs: report.logs };
      if (report.kind !== 'call') failAt(code, report.line, ...explain(report, seconds));
      const called = performance.now();
      const answer: unknown = await call(report.method, JSON.parse(report.args) as unknown[]).catch(
        (thrown: unknown) => {
          const error = toOpError(thrown);
          return failAt(code, report.line, error.code, error.message);
        },
      );
      timeLeft -= called - asked + Math.min(performance.now() - called, MOST_MS_FOR_CALL);
      if (timeLeft <= 0) failAt(code, report.line, ...explain({ kind: 'time' }, seconds));
      order = { answer: JSON.stringify(answer), timeLeft };
    }
  } finally {
    thread.end();
  }
}
