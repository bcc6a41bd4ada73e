// Makes a recipe of what an agent did in one turn.

import { fail, toOpError, type OpResult } from '../../base/failure.js';
import { internalsOf } from '../../controller/controller.js';
import { isWrite } from '../../controller/pipeline/call.js';
import { toolNameOf } from '../../controller/tool-names.js';
import type { GridController } from '../../controller/types.js';
import { isYear } from '../../formula/audit/model.js';
import { isRecord } from '../../operations/input/lenient.js';
import { blocksOf } from './blocks.js';
import { fitStep } from './fit-step.js';
import { Fitting } from './fitting.js';
import { Landmarks } from './landmarks.js';
import { RECIPE_VERSION, stepTitle, type Recipe, type RecipeStep } from './recipe.js';
import { loggedCalls, type LoggedCall, type LoggedStep } from './step-log.js';

/** Whole numbers up to this turn up everywhere, and say nothing of where they came from. */
const LARGEST_COMMON_NUMBER = 12;

function numbersIn(value: unknown): number[] {
  if (typeof value === 'number') return [value];
  return Array.isArray(value) || isRecord(value) ? Object.values(value).flatMap(numbersIn) : [];
}

/** A number that the step enters, and that an earlier answer gave, as it is or rounded. */
function copiedFigure({ input }: LoggedStep, figures: ReadonlySet<number>): number | undefined {
  const isTelling = (number: number): boolean =>
    !Number.isInteger(number) || (Math.abs(number) > LARGEST_COMMON_NUMBER && !isYear(number));
  const { values, value, cells, set, rows } = input;
  const given = [cells, set].flat().map((item) => (isRecord(item) ? item.value : undefined));
  return numbersIn([values, value, rows, given]).find((number) => isTelling(number) && figures.has(number));
}

/** The steps whose changes stand, and those that only computed. */
function standingSteps(calls: readonly LoggedCall[]): LoggedStep[] {
  const [kept, undone]: LoggedCall[][] = [[], []];
  for (const call of calls) {
    const name = call.steps.at(0)?.operation.name;
    if (name === 'undo') {
      const last = kept.findLastIndex(({ madeChange }) => madeChange);
      undone.push(...(last < 0 ? fail('unsupported', 'This turn took back an earlier change.') : kept.splice(last, 1)));
    } else if (name === 'redo')
      kept.push(undone.pop() ?? fail('unsupported', 'This turn made an earlier change again.'));
    else kept.push(call);
  }
  return kept.flatMap(({ steps }) => steps);
}

function recipeStepOf({ operation, input: given, workbook }: LoggedStep): RecipeStep {
  if (operation.needs || operation.name === 'restore') fail('unsupported', "It can't run without this conversation.");
  const json = JSON.stringify(given);
  const text = json.toLowerCase();
  const isMentioned = (name = ''): boolean =>
    name !== '' && text.includes(JSON.stringify(name).slice(1, -1).toLowerCase().split("'")[0]);
  const sheets = workbook.sheets.filter(
    ({ name, tables }) => isMentioned(name) || tables.some((def) => isMentioned(def.name)),
  );
  const layout = Object.fromEntries(sheets.map((sheet) => [sheet.name, blocksOf(sheet)]));
  const step = { tool: toolNameOf(operation.name), input: JSON.parse(json) as RecipeStep['input'], layout };
  // Fitting it to its own workbook comes upon every row and cell that it depends on.
  const landmarks = new Landmarks({}, true);
  fitStep(step, new Fitting(step, workbook, landmarks));
  return Object.keys(landmarks.known).length > 0 ? { ...step, landmarks: landmarks.known } : step;
}

function recipeSteps(logged: readonly LoggedCall[]): RecipeStep[] {
  const steps: RecipeStep[] = [];
  const figures = new Set<number>();
  for (const step of standingSteps(logged)) {
    const { operation, answer } = step;
    try {
      const figure = isWrite(operation) ? copiedFigure(step, figures) : undefined;
      if (figure !== undefined)
        fail(
          'unsupported',
          `It enters ${figure}, which was worked out from this file's data. Ask for a formula in its place.`,
        );
      if (operation.kind !== 'read' && operation.name !== 'select') steps.push(recipeStepOf(step));
    } catch (thrown) {
      const { code, message } = toOpError(thrown);
      fail(code, `${stepTitle(steps.length, operation.name)} wouldn't hold for another file. ${message}`);
    }
    for (const number of numbersIn(answer))
      for (const digits of [0, 1, 2]) figures.add(number).add(Number(number.toFixed(digits)));
  }
  return steps;
}

/** A recipe of the tool calls that were made with this `turn`, once their changes are accepted. */
export function makeRecipe(controller: GridController, turn: string, name: string): OpResult<Recipe> {
  try {
    const { state } = internalsOf(controller);
    if (controller.source.kind === 'agent') fail('denied', 'Only the person or the host can make a recipe.');
    const status = controller.turnStatus(turn);
    if (status !== 'accepted')
      fail('conflict', `A recipe is made of a turn that was accepted whole. This one's status is "${status}".`);
    const logged = loggedCalls(state, turn);
    if (logged.length === 0) fail('not_found', "The turn's steps are no longer kept. Ask for them again.");
    return { ok: true, value: { version: RECIPE_VERSION, name, steps: recipeSteps(logged) }, revision: state.revision };
  } catch (thrown) {
    return toOpError(thrown);
  }
}
