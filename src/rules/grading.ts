// Colour scales, data bars and icon sets: where a number stands among a rule's thresholds.

import type { ConditionalFormat, RuleIcon, Threshold } from '../store/looks/rules.js';
import type { Statistics } from './statistics.js';

/** Few shades between two colours, since each is a colour that a canvas has to parse. */
const SHADES = 24;
const NEGATIVE_BAR = '#ff0000';

/** A bar between two fractions of its cell's width. */
export interface Bar {
  readonly from: number;
  readonly to: number;
  readonly color: string;
}

/** The number that a threshold stands for. `given` is the result of its formula. */
export function thresholdValue({ type }: Threshold, given: number, statistics: Statistics): number {
  const { low, high } = statistics;
  if (type === 'percentile') return statistics.percentile(given / 100);
  const percent = low + ((high - low) * given) / 100;
  const [autoMin, autoMax] = [Math.min(0, low), Math.max(0, high)];
  return { min: low, max: high, autoMin, autoMax, percent, num: given, formula: given }[type];
}

const fractionOf = (value: number, low: number, high: number): number =>
  high > low ? Math.min(1, Math.max(0, (value - low) / (high - low))) : Number(value >= high);

/** The CSS colour of a number, where each of `colors` belongs to one of `stops`. */
export function shadeOf(value: number, stops: readonly number[], colors: readonly string[]): string {
  const from = stops.length > 2 && value > stops[1] ? 1 : 0;
  const share = Math.round(fractionOf(value, stops[from], stops[from + 1]) * SHADES) / SHADES;
  return `color-mix(in srgb, ${colors[from + 1]} ${Math.round(share * 100)}%, ${colors[from]})`;
}

export function barOf(
  value: number,
  [low, high]: readonly number[],
  { colors = [], bar }: Pick<ConditionalFormat, 'colors' | 'bar'>,
): Bar {
  const { shortest = 0, longest = 1, negativeColor = NEGATIVE_BAR } = bar ?? {};
  const [along, color] = [fractionOf(value, low, high), colors[0]];
  if (low >= 0 || shortest > 0)
    return { from: 0, to: low === 0 && high === 0 ? 0 : shortest + along * (longest - shortest), color };
  const axis = fractionOf(0, low, high);
  return value < 0 ? { from: along, to: axis, color: negativeColor } : { from: axis, to: along, color };
}

export function iconOf(
  value: number,
  stops: readonly number[],
  { icons, thresholds = [] }: ConditionalFormat,
): RuleIcon | undefined {
  if (!icons) return undefined;
  const reaches = (stop: number, at: number): boolean =>
    at === 0 || (thresholds[at].isExclusive ? value > stop : value >= stop);
  const step = stops.findLastIndex(reaches);
  const index = icons.isReversed ? stops.length - 1 - step : step;
  return icons.custom?.[index] ?? { set: icons.set, index };
}
