import type { Scalar } from './scalar.js';

const collators = new Map<string, Intl.Collator>();

/** The order of text in a locale, as sorting uses it. */
export function collatorFor(locale: string): Intl.Collator {
  let collator = collators.get(locale);
  if (!collator) collators.set(locale, (collator = new Intl.Collator(locale)));
  return collator;
}

/** Text in the form in which matches that ignore case compare it. */
export function foldCase(text: string): string {
  return text.toLowerCase();
}

/** Where a value's kind sorts, as in Excel: numbers, text, booleans, errors, blanks. */
export function kindRank(value: Scalar): number {
  if (typeof value === 'number') return 0;
  if (typeof value === 'string') return 1;
  if (typeof value === 'boolean') return 2;
  return value === null ? 4 : 3;
}

/** Ascending sort order over values of any kind. */
export function compareScalars(a: Scalar, b: Scalar, collator: Intl.Collator): number {
  if (typeof a === 'string' && typeof b === 'string') return collator.compare(a, b);
  return kindRank(a) - kindRank(b) || (typeof a === 'object' ? 0 : Number(a) - Number(b));
}
