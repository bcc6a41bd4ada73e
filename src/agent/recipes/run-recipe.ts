import { fail, toOpError, unwrap, type OpResult } from '../../base/failure.js';
import { internalsOf } from '../../controller/controller.js';
import type { CallOptions } from '../../controller/pipeline/caller.js';
import { visibleTo } from '../../controller/policy/redact.js';
import { toolNameOf } from '../../controller/tool-names.js';
import type { GridController } from '../../controller/types.js';
import type { WriteReport } from '../../operations/write-report.js';
import type { Workbook } from '../../store/workbook.js';
import { asAgent } from '../as-agent.js';
import { fitStep } from './fit-step.js';
import { Fitting } from './fitting.js';
import { Landmarks } from './landmarks.js';
import { parseRecipe, stepTitle, type Recipe } from './recipe.js';

export interface RecipeOptions extends Pick<CallOptions, 'signal' | 'turn' | 'dryRun' | 'offers'> {
  /** The agent as which it runs, whose draft it goes into. */
  readonly name?: string;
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

async function runSteps({ steps }: Recipe, tx: GridController): Promise<RanStep[]> {
  const renamed = new Map<string, string>();
  const ran: RanStep[] = [];
  for (const [index, given] of steps.entries()) {
    const step = { ...given, tool: toolNameOf(given.tool) };
    const { tool, landmarks = {} } = step;
    try {
      const input = fitStep(step, new Fitting(step, workbookOf(tx), new Landmarks(landmarks, false), renamed));
      const { rowsAffected, errors, note } = unwrap(await tx.execute<Partial<WriteReport> | undefined>(tool, input)) ?? {};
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
  { name, ...options }: RecipeOptions = {},
): Promise<OpResult<RecipeReport>> {
  try {
    const recipe = parseRecipe(given);
    const result = await asAgent(controller, name).batch((tx) => runSteps(recipe, tx), { ...options, label: recipe.name });
    const { result: steps, ...report } = unwrap(result);
    return { ok: true, value: { ...report, steps }, revision: controller.revision };
  } catch (thrown) {
    return toOpError(thrown);
  }
}
