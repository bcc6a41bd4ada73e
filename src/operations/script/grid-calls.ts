// What the `grid` of a script does: each of its methods is a call of the script's caller, inside one transaction.

import { fail, unwrap } from '../../base/failure.js';
import type { Context, MethodArguments, Operation, Steps } from '../define.js';
import { isRecord } from '../input/lenient.js';
import { positional, wholeInput } from '../method.js';
import { runInSandbox } from './engine/sandbox.js';
import { readBlock, writeBlock } from './value-blocks.js';

export interface ScriptOutcome {
  readonly result?: unknown;
  readonly logs?: readonly string[];
  readonly note?: string;
}

/** The methods that only scripts have. */
const BLOCK_METHODS = new Map<string, { operation: Operation; asFormulas: boolean }>([
  ['getValues', { operation: readBlock, asFormulas: false }],
  ['getFormulas', { operation: readBlock, asFormulas: true }],
  ['setValues', { operation: writeBlock, asFormulas: false }],
  ['setFormulas', { operation: writeBlock, asFormulas: true }],
]);

/** The controller's methods whose operations don't say how they take their arguments. */
const OWN_ARGUMENTS = new Map<string, MethodArguments>([
  ['addColumn', (args) => (isRecord(args[0]) && 'def' in args[0] ? args[0] : positional('def')(args))],
  ['updateColumn', (args) => (isRecord(args[0]) ? args[0] : positional('columnId', 'patch')(args))],
]);

/** The controller's methods that give their value without a result around it. */
const PLAIN_GETTERS = new Set(['getSchema', 'getSelection', 'describe', 'snapshot']);

const TEXT_NOTE = 'Text that starts with = was written as text. For formulas, use grid.setFormulas.';

const holdsFormulaText = (rows: unknown): boolean =>
  Array.isArray(rows) && rows.flat().some((value) => typeof value === 'string' && /^=./.test(value));

/** Answers the calls of one script. */
class ScriptGrid {
  note?: string;

  constructor(
    private readonly steps: Steps,
    /** The sheet of calls that name none, where that isn't the active one. */
    private readonly sheet: string | undefined,
  ) {}

  async call(method: string, args: unknown[]): Promise<unknown> {
    if (method === 'execute') return this.#run(this.steps.find(String(args[0])), args[1]);
    const block = BLOCK_METHODS.get(method);
    if (block) {
      const { operation, asFormulas } = block;
      // These stand in for the tools that they are named after, and are offered only with them.
      this.steps.find(operation.name);
      const fields = operation === readBlock ? positional('range') : positional('range', 'values');
      const { value } = await this.#run(operation, { ...fields(args), asFormulas });
      if (!asFormulas && holdsFormulaText(args[1])) this.note = TEXT_NOTE;
      return operation === readBlock ? value : undefined;
    }
    const operation = this.steps.find(method);
    const result = await this.#run(operation, (OWN_ARGUMENTS.get(method) ?? operation.method ?? wholeInput)(args));
    return PLAIN_GETTERS.has(method) ? result.value : result;
  }

  async #run(operation: Operation, input: unknown = {}): Promise<{ value: unknown }> {
    const { sheet } = this;
    const takesSheet = sheet !== undefined && !operation.isWorkbookWide && isRecord(input);
    const result = await this.steps.run(operation, takesSheet ? { sheet, ...input } : input);
    return { ...result, value: unwrap(result) };
  }
}

/** Runs a script on a private version of the workbook, which the call then merges. */
export function runOnGrid(code: string, context: Context): Promise<ScriptOutcome> {
  const { sheet, activeSheetId, signal, controls, isInScript } = context;
  if (isInScript) fail('invalid_argument', "A script can't run another script.");
  return controls.script(async (steps) => {
    const grid = new ScriptGrid(steps, sheet.id === activeSheetId ? undefined : sheet.name);
    const { result, logs } = await runInSandbox(code, (method, args) => grid.call(method, args), { signal });
    return {
      ...(result !== undefined && { result }),
      ...(logs.length > 0 && { logs }),
      ...(grid.note && { note: grid.note }),
    };
  });
}
