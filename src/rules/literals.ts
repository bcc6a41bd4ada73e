// A rule keeps each of its values as a formula.

import type { Scalar } from '../values/scalar.js';

export const textLiteral = (text: string): string => `"${text.replaceAll('"', '""')}"`;

export function literalOf(value: Scalar): string {
  return typeof value === 'string' ? textLiteral(value) : String(value ?? '""').toUpperCase();
}

/** The text or the number that a formula is, if it is no more than that. */
export function constantOf(formula: string): string | number | undefined {
  const text = /^="((?:[^"]|"")*)"$/.exec(formula)?.[1].replaceAll('""', '"');
  return text ?? (/^=-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i.test(formula) ? Number(formula.slice(1)) : undefined);
}

/** The items of a list that is written out, as in `="a,b,c"`. */
export function itemsOf(list: string): string[] {
  return list
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}
