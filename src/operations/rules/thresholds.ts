import type { ConditionalFormatInput } from './inputs.js';

export type GivenThresholds = NonNullable<ConditionalFormatInput['thresholds']>;

export const takesValue = (type: GivenThresholds[number]['type']): boolean => !/min|max/i.test(type);

/** Excel's thresholds for a new rule with so many colours or icons. */
export function defaultThresholds(kind: 'scale' | 'bar' | 'icons', count: number): GivenThresholds {
  if (kind === 'bar') return [{ type: 'autoMin' }, { type: 'autoMax' }];
  if (kind === 'icons')
    return Array.from({ length: count }, (_, at) => ({ type: 'percent', value: Math.round((100 * at) / count) }));
  const middle: GivenThresholds = count > 2 ? [{ type: 'percentile', value: 50 }] : [];
  return [{ type: 'min' }, ...middle, { type: 'max' }];
}
