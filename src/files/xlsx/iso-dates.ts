// Strict files spell out their dates and times of day, where others have serial numbers.

import { epochOf, isDateSerial, isoFromSerial, serialFromIso } from '../../values/dates.js';

type DateSystem = Parameters<typeof epochOf>[0];

export function serialOfSpelled(text: string, system: DateSystem): number | undefined {
  const serial = serialFromIso(text);
  if (serial !== undefined) return serial - epochOf(system);
  const time = Date.parse(`1970-01-01T${text.replace(/^T|Z$/g, '')}Z`) / 864e5;
  return Number.isNaN(time) ? undefined : time;
}

/** How a date is spelled, with a zero for each digit. */
export const patternOf = (text: string): string => text.replace(/\d/g, '0');

/** A serial number in a pattern, unless that would change it. */
export function spelledAs(pattern: string, serial: number, system: DateSystem): string | undefined {
  const day = serial + epochOf(system);
  if (!isDateSerial(day)) return undefined;
  const iso = isoFromSerial(day, true);
  const digits = (pattern.startsWith('0000-') ? iso : iso.slice(iso.indexOf('T'))).replace(/\D/g, '');
  let at = 0;
  const text = pattern.replace(/0/g, () => digits[at++] ?? '0');
  return serialOfSpelled(text, system) === serial ? text : undefined;
}
