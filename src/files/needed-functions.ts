import { startLoading } from '../formula/functions/loading.js';
import type { Contents } from './types.js';

/** A word of a formula, outside its texts, quoted names and brackets. Tokenizing every formula would cost far more. */
const WORD = /"[^"]*"|'[^']*'|\[[^\]]*\]|(?:_xl[a-z]+\.)*([\p{L}_][\p{L}\p{N}_.]*)/giu;

function formulasOf({ sheets, names = [] }: Contents): Set<string> {
  const texts = new Set(names.map(({ formula }) => formula));
  for (const { columns, objects } of sheets) {
    for (const text of objects.flatMap(({ formulas = [] }) => formulas)) texts.add(text);
    for (const { fields, formulas } of columns) {
      for (const { formula } of Object.values(fields)) if (formula) texts.add(formula);
      formulas.forEach(({ template }) => texts.add(template));
    }
  }
  return texts;
}

/**
 * Waits for the lazily loaded functions that a file's formulas use, so that it opens with their results. If a download
 * fails, the file still opens, and those cells read #BUSY! until a later one succeeds.
 */
export async function loadFunctionsOf(contents: Contents): Promise<void> {
  const words = new Set<string>();
  for (const text of formulasOf(contents)) for (const [, word] of text.matchAll(WORD)) if (word) words.add(word);
  await Promise.allSettled([...words].flatMap((word) => startLoading(word.toUpperCase())?.ready ?? []));
}
