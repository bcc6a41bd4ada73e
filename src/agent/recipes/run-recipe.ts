import { fail, toOpError, unwrap, type OpResult } from '../../base/failure.js';
import { internalsOf } from '../../controller/controller.js';
import type { CallOptions } from '../../controller/pipeline/caller.js';
import { visibleTo } from '../../controller/policy/redact.js';
import { toolNameOf } from '../../controller/tool-names.js';
import type { GridController } from '../../controller/types.js';
import type { WriteReport } from '../../operations/write-report.js';
import type { Workbook } from '../../store/workbook.js';
import { asAgent } from '../as-agent.js';
import type { BeforeTool, PendingCall } from '../loop/options.js';
import type { ToolCall } from '../loop/messages.js';
import { fitStep } from './fit-step.js';
import { Fitting } from './fitting.js';
import { Landmarks } from './landmarks.js';
import { parseRecipe, stepTitle, type Recipe } from './recipe.js';

export interface RecipeOptions extends Pick<CallOptions, 'signal' | 'turn' | 'dryRun' | 'offers'> {
  /** The agent as which it runs, whose draft it goes into. */
  readonly name?: string;
  /** Judges each step before it runs, as it does a model's calls. */
  readonly onBeforeTool?: BeforeTool;
}

/** A step as it ran. */
export interface RanStep extends Partial<Pick<WriteReport, 'rowsAffected' | 'errors' | 'note'>> {
  readonly tool: string;
  /** With its ranges fitted to this workbook. */
  readonly input: Record<string, unknown>;
}

export interface RecipeReport extends WriteReport {
  readonly steps: RanStep[];
}

/** The version that a batch has got to, as its caller may see it. */
function workbookOf(tx: GridController): Workbook {
  const { state, caller } = internalsOf(tx);
  return visibleTo(caller.source, (caller.batch?.branch ?? state.committed).workbook, state.policy);
}

async function judge(tx: GridController, call: ToolCall, options: RecipeOptions): Promise<void> {
  const { onBeforeTool, signal = new AbortController().signal } = options;
  if (!onBeforeTool) return;
  const preview = unwrap(await tx.execute<Partial<PendingCall> | undefined>(call.name, call.input, { dryRun: true }));
  const verdict = await onBeforeTool(call, { effects: preview?.effects ?? [], signal });
  if (verdict === false || typeof verdict === 'string') fail('denied', verdict || 'The page or the person denied it.');
}

async function runSteps({ steps }: Recipe, tx: GridController, options: RecipeOptions): Promise<RanStep[]> {
  const renamed = new Map<string, string>();
  const ran: RanStep[] = [];
  for (const [index, given] of steps.entries()) {
    const step = { ...given, tool: toolNameOf(given.tool) };
    const { tool, landmarks = {} } = step;
    try {
      const input = fitStep(step, new Fitting(step, workbookOf(tx), new Landmarks(landmarks, false), renamed));
      await judge(tx, { type: 'tool_use', id: `step-${index + 1}`, name: tool, input }, options);
      const { rowsAffected, errors, note } =
        unwrap(await tx.execute<Partial<WriteReport> | undefined>(tool, input)) ?? {};
      ran.push({ tool, input, rowsAffected, ...(errors && { errors }), ...(note && { note }) });
    } catch (thrown) {
      const { code, message } = toOpError(thrown);
      const verdict = code === 'denied' ? "isn't allowed here" : "doesn't fit";
      fail(code, `${stepTitle(index, tool)} ${verdict}, so nothing changed. ${message}`, { step: index });
    }
  }
  return ran;
}

/** Runs a recipe, given as an object or as JSON text. It acts as an agent, and all its steps are one change. */
export async function runRecipe(
  controller: GridController,
  given: unknown,
  options: RecipeOptions = {},
): Promise<OpResult<RecipeReport>> {
  try {
    const recipe = parseRecipe(given);
    const { name, onBeforeTool: _, ...forCall } = options;
    const result = await asAgent(controller, name).batch((tx) => runSteps(recipe, tx, options), {
      ...forCall,
      label: recipe.name,
    });
    const { result: steps, ...report } = unwrap(result);
    return { ok: true, value: { ...report, steps }, revision: controller.revision };
  } catch (thrown) {
    return toOpError(thrown);
  }
}
