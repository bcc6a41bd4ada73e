// What the page and the worker say to each other. They take turns: each order gets one report.

/** A worker of this name serves scripts when it loads the engine's own file. */
export const WORKER_NAME = 'agent-sheet-script';

/** The file name that a script's lines have in a stack. */
export const SCRIPT_FILE = 'script.js';

const LINE_IN_STACK = new RegExp(`${SCRIPT_FILE}:(\\d+)`);

/** The line of the script that an error's stack points at. */
export function lineIn(stack = ''): number | undefined {
  return Number(LINE_IN_STACK.exec(stack)?.[1]) || undefined;
}

export interface Start {
  readonly code: string;
  /** The text of `guest.ts`, bundled. */
  readonly guest: string;
  readonly quickJs: WebAssembly.Module;
  readonly bytesOfMemory: number;
}

/** Starts the script, or gives it the JSON that answers its call. */
export type Order = ({ readonly start: Start } | { readonly answer: string | undefined }) & {
  /** How long the script may still run, in milliseconds. */
  readonly timeLeft: number;
};

/** `line` is where in the script something happened, if that is known. */
export type Report =
  | { readonly kind: 'call'; readonly method: string; readonly args: string; readonly line?: number }
  | { readonly kind: 'done'; readonly result?: string; readonly logs: string[] }
  | { readonly kind: 'thrown'; readonly message: string; readonly line?: number }
  | { readonly kind: 'time' | 'memory'; readonly line?: number };

/** What `guest.ts` gives the worker, inside QuickJS. */
export interface Guest {
  start(script: (grid: object) => Promise<unknown>): void;
  answer(json: string | undefined): void;
  /** The {@link Report} to make now that the script can't go on by itself. */
  report(): Report;
}
