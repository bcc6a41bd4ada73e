// Runs inside QuickJS, before the script. It holds no function of the host's: calls leave as JSON, one at a time.

import { lineIn, type Guest, type Report } from './messages.js';

interface PendingCall {
  readonly report: Report & { readonly kind: 'call' };
  readonly resolve: (answer: unknown) => void;
  isAwaited?: boolean;
}

const UNAWAITED =
  'It ended while an async function of its own was still running. Put await before that, and use for…of in place of forEach.';
const MOST_LOGS = 100;
const LONGEST_LOG = 2000;

const { parse, stringify } = JSON;
const calls: PendingCall[] = [];
const logs: string[] = [];
let nextCall = 0;
let ending: Report | undefined;

/** Refuses what JSON would turn into a blank or an empty object without a word. */
function strictly(_: string, value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new TypeError(`A cell can't hold ${value}.`);
  if (value instanceof Promise) throw new TypeError('A promise was passed as a value. Put await before it.');
  return value;
}

const readably = (_: string, value: unknown): unknown =>
  value instanceof Map || value instanceof Set ? [...value] : typeof value === 'bigint' ? String(value) : value;

/** Its promise only lets itself be awaited. Otherwise a forgotten `await` would leave `rows.length` undefined, unnoticed. */
function call(method: string, args: unknown[]): Promise<unknown> {
  const report = { kind: 'call', method, args: stringify(args, strictly), line: lineIn(new Error().stack) } as const;
  let pending: PendingCall;
  const promise = new Promise((resolve) => calls.push((pending = { report, resolve })));
  return new Proxy(promise, {
    get(_, key) {
      if (key !== 'then' && key !== 'catch' && key !== 'finally')
        throw new TypeError(`grid.${method}(…) gives a promise. Put await before it.`);
      pending.isAwaited = true;
      return promise[key].bind(promise);
    },
  });
}

const grid = new Proxy(
  {},
  {
    get: (_, method) =>
      typeof method === 'string' && method !== 'then' && method !== 'toJSON'
        ? (...args: unknown[]): unknown => call(method, args)
        : undefined,
  },
);

const printable = (item: unknown): unknown => (typeof item === 'object' ? stringify(item, readably) : item);

function log(...items: unknown[]): void {
  if (logs.length === MOST_LOGS) logs.push('…');
  if (logs.length > MOST_LOGS) return;
  const texts = items.map((item) => String(printable(item)));
  logs.push(texts.join(' ').slice(0, LONGEST_LOG));
}

function thrown(error: unknown): Report {
  if (error instanceof Error) return { kind: 'thrown', message: String(error), line: lineIn(error.stack) };
  return { kind: 'thrown', message: typeof error === 'string' ? error : stringify(error) };
}

/** A result also shows its value's fields, so that `.values` works as well as `.value.values`. */
function withFields(answer: unknown): unknown {
  const { ok, value } = Object(answer) as { ok?: boolean; value?: unknown };
  return ok && typeof value === 'object' && value !== null ? Object.setPrototypeOf(answer, value) : answer;
}

/** Dates reach the grid as it spells them: with no zone, and no time at midnight. */
Date.prototype.toJSON = function (this: Date): string {
  return this.toISOString().replace(/(T00:00:00)?\.000Z$|Z$/, '');
};

const guest: Guest = {
  start(script) {
    script(grid)
      .then((result) => (ending = { kind: 'done', result: stringify(result, readably), logs }))
      .catch((error: unknown) => (ending = thrown(error)));
  },
  answer(json) {
    calls[nextCall].resolve(json === undefined ? undefined : withFields(parse(json)));
    if (++nextCall === calls.length) nextCall = calls.length = 0;
  },
  report() {
    if (ending?.kind === 'thrown') return ending;
    const next = calls.at(nextCall);
    // An error in a function that nothing waits for would be lost, and half of its work kept.
    if (ending && next?.isAwaited) return { kind: 'thrown', message: UNAWAITED, line: next.report.line };
    return next?.report ?? ending ?? { kind: 'thrown', message: 'It waits for a promise that never settles.' };
  },
};

Object.assign(globalThis, { guest, console: { log, info: log, warn: log, error: log } });
