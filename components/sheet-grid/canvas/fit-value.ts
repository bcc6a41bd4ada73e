import type { Scalar } from '../../../src/values/scalar.js';
import type { TextMeasurer } from './text-measurer.js';

/** A value, and the text that shows it in full. */
export interface Content {
  readonly value: Scalar;
  readonly text: string;
}

/** A plain decimal with as many places as fit, unless that would show it as zero. */
function rounded(measurer: Pick<TextMeasurer, 'width'>, value: number, text: string, room: number): string | undefined {
  const [, mark, decimals] = /^-?\d+([.,])(\d+)$/.exec(text) ?? [];
  // The separator could be a thousands separator, so the digits after it may not be decimals.
  if (!mark || Math.abs(Number(text.replace(mark, '.')) - value) > 0.5) return undefined;
  for (let places = Math.min(decimals.length - 1, 20); places >= 0; places--) {
    const shorter = value.toFixed(places);
    if (measurer.width(shorter) <= room) return Number(shorter) === 0 ? undefined : shorter.replace('.', mark);
  }
  return undefined;
}

/** The text within a width. As in Excel a number may lose decimals, but is never cut, which would show another number. */
export function fitValue(
  measurer: Pick<TextMeasurer, 'fit' | 'width'>,
  { value, text }: Content,
  room: number,
  isDate = false,
): string {
  if (typeof value !== 'number' || isDate) return measurer.fit(text, room);
  return measurer.width(text) <= room ? text : (rounded(measurer, value, text, room) ?? measurer.fit('###', room));
}
