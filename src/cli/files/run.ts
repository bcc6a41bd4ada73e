import { readFile, realpath } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { parseRecipe, stepTitle } from '../../agent/recipes/recipe.js';
import { runRecipe, type RanStep } from '../../agent/recipes/run-recipe.js';
import { fail, unwrap } from '../../base/failure.js';
import type { ImportOptions } from '../../files/import.js';
import { lossesIn } from '../../files/in-place/losses.js';
import { countOf, quote } from '../../values/names.js';
import { MISSING, readablePath, versionOf } from './disk-file.js';
import { WorkbookFile, requireFormat } from './workbook-file.js';

function lineFor({ tool, input: { range }, rowsAffected, errors, note }: RanStep, index: number): string {
  const facts = [
    typeof range === 'string' && range,
    rowsAffected && countOf(rowsAffected, 'row'),
    errors && `${countOf(errors.count, 'error')}, such as ${errors.sample[0].error}`,
    note,
  ].filter(Boolean);
  return `${stepTitle(index, tool)}: ${facts.join(', ') || 'done'}`;
}

/** `agent-sheet run`. It resolves to an account of the steps, and writes nothing unless they all fit. */
export async function runRecipeOnFile(
  recipePath: string,
  input: string,
  output: string,
  options: ImportOptions,
): Promise<string> {
  requireFormat(output);
  await realpath(dirname(output)).catch(() => fail('not_found', `There is no folder ${quote(dirname(output))}.`));
  const recipe = parseRecipe(await readFile(await readablePath(recipePath), 'utf8'));
  const version = await versionOf(output);
  const target = version === MISSING ? resolve(output) : await readablePath(output);
  const file = await new WorkbookFile(await readablePath(input), basename(input), options).read();
  for (const note of lossesIn(file.opened.notes)) console.error(note);
  const { steps } = unwrap(await runRecipe(file.controller, recipe));
  const { saved, kept, losses } = await file.saveAs(target, output, version);
  for (const loss of losses) console.error(loss);
  return [...steps.map(lineFor), `Saved ${saved}.${kept ? ` The earlier file is kept as ${kept}.` : ''}`].join('\n');
}
