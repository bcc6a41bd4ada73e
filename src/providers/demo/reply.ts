import { readableDigits } from '../../values/text.js';
import type { Value } from '../../values/scalar.js';

/** A request that has the shape of a rule but can't be carried out. With `options`, `phrase` could mean any of them. */
export class Unclear extends Error {
  constructor(
    message: string,
    readonly phrase: string = '',
    readonly options: string[] = [],
  ) {
    super(message);
  }
}

/** Writes a value in a reply, so that Markdown shows it as it is. */
export function show(value: Value | undefined): string {
  if (typeof value === 'number') return value.toLocaleString('en', readableDigits(value));
  if (value === undefined || typeof value === 'object') return value?.error ?? 'blank';
  return String(value).replace(/[\\`*_[\]<>~&|]/g, '\\$&');
}
