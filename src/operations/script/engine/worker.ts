// The worker's program. It keeps one script in QuickJS, and runs it until its next call or its end.

import variant from '@jitl/quickjs-wasmfile-release-sync';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSSyncVariant,
} from 'quickjs-emscripten-core';
import { LOOP_LINE, markLoops } from './mark-loops.js';
import { SCRIPT_FILE, lineIn, type Guest, type Order, type Report, type Start } from './messages.js';

const BYTES_IN_PAGE = 2 ** 16;
const FIRST_PAGES = 256;
/** QuickJS stops a recursion cleanly within this. With twice as much, the host's own stack runs out first. */
const BYTES_OF_STACK = 128 * 1024;

let vm: QuickJSContext;
let guest: QuickJSHandle;
let deadline = 0;
let exceeded: 'time' | 'memory' | undefined;

async function start({ code, guest: guestCode, quickJs, bytesOfMemory }: Start): Promise<void> {
  // QuickJS's own limit misses many small allocations. The room past the limit is for an error that names the line.
  const wasmMemory = new WebAssembly.Memory({ initial: FIRST_PAGES, maximum: (1.5 * bytesOfMemory) / BYTES_IN_PAGE });
  const engine = await newQuickJSWASMModuleFromVariant(
    newVariant(variant as unknown as QuickJSSyncVariant, { wasmModule: quickJs, wasmMemory }),
  );
  vm = engine.newContext();
  vm.runtime.setMaxStackSize(BYTES_OF_STACK);
  vm.runtime.setInterruptHandler(() => {
    if (wasmMemory.buffer.byteLength > bytesOfMemory) exceeded ??= 'memory';
    if (performance.now() > deadline) exceeded ??= 'time';
    return exceeded !== undefined;
  });
  vm.unwrapResult(vm.evalCode(guestCode, 'grid.js'));
  guest = vm.getProp(vm.global, 'guest');
  vm.setProp(vm.global, LOOP_LINE, vm.newNumber(0));
  // On the script's first line, so that line numbers are its own.
  ask(
    'start',
    vm.unwrapResult(vm.evalCode(`(async function (grid) {${markLoops(code)}\n})`, SCRIPT_FILE, { strict: false })),
  );
}

function ask(method: keyof Guest, argument: QuickJSHandle = vm.undefined): unknown {
  const result = argument.consume((given) => vm.callMethod(guest, method, [given]));
  return vm.unwrapResult(result).consume((answer): unknown => vm.dump(answer));
}

/** What became of the script when QuickJS itself threw. */
function failure(error: unknown): Report {
  const cause = (error as Error).cause ?? error;
  const { name, message, stack } = Object(cause) as Partial<Error>;
  return { kind: 'thrown', message: `${name}: ${message}`, line: lineIn(stack) };
}

async function follow(order: Order): Promise<Report> {
  deadline = performance.now() + order.timeLeft;
  let report: Report;
  try {
    if ('start' in order) await start(order.start);
    else ask('answer', order.answer === undefined ? undefined : vm.newString(order.answer));
    vm.unwrapResult(vm.runtime.executePendingJobs());
    if (exceeded) vm.runtime.removeInterruptHandler();
    report = ask('report') as Report;
  } catch (error) {
    report = failure(error);
  }
  const isOutOfMemory = report.kind === 'thrown' && /^InternalError: out of memory/.test(report.message);
  const limit = exceeded ?? (isOutOfMemory ? 'memory' : undefined);
  if (!limit) return report;
  const loopLine = exceeded ? vm.getNumber(vm.getProp(vm.global, LOOP_LINE)) : 0;
  return { kind: limit, line: Math.max(loopLine, ('line' in report && report.line) || 0) };
}

// QuickJS asks this for its time zone. A sheet's dates have none, so a script's local time is UTC wherever it runs.
Date.prototype.getTimezoneOffset = (): number => 0;

const port = (globalThis.process?.getBuiltinModule('node:worker_threads').parentPort ??
  globalThis) as unknown as MessagePort;
port.addEventListener('message', ({ data }) => void follow(data as Order).then((report) => port.postMessage(report)));
