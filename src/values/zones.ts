// A column of times that came with offsets from UTC holds them on the clock of one offset, its `zone`, such as `+05:30` or `Z`.

import { MS_PER_DAY, isoFromSerial, serialFromIso } from './dates.js';

const ZONED = /^\d{4}-\d\d-\d\d[T ][\d:.]+(Z|[+-]\d\d(?::?\d\d)?)$/;
const VALUES_SAMPLED = 200;

const zoneOf = (value: unknown): string | undefined => (typeof value === 'string' ? ZONED.exec(value)?.[1] : undefined);

function minutesAhead(zone: string): number {
  const minutes = zone === 'Z' ? 0 : +zone.slice(1, 3) * 60 + +zone.slice(3).replace(':', '');
  return zone.startsWith('-') ? -minutes : minutes;
}

/** A value that names an instant as ISO text on a zone's clock. Any other comes back as it is. */
export function onClockOf<T>(zone: string | undefined, value: T): T | string {
  if (zone === undefined || (typeof value === 'string' && value.endsWith(zone))) return value;
  const text = value instanceof Date ? value.toJSON() : value;
  const own = zoneOf(text);
  const serial = own === undefined ? undefined : serialFromIso(text as string);
  if (own === undefined || serial === undefined) return value;
  return isoFromSerial(serial + ((minutesAhead(zone) - minutesAhead(own)) * 60_000) / MS_PER_DAY, true);
}

/** The first zone among a column's values, if most of them have one. `null` if it has no values to judge by. */
export function sampleZone(count: number, read: (row: number) => unknown): string | undefined | null {
  const length = Math.min(count, VALUES_SAMPLED);
  const given = Array.from({ length }, (_, i) => read(Math.floor((i * count) / length))).filter(
    (value) => value instanceof Date || (typeof value === 'string' && serialFromIso(value) !== undefined),
  );
  const zones = given.flatMap((value) => zoneOf(value) ?? []);
  return given.length === 0 ? null : zones.length * 2 >= given.length ? zones[0] : undefined;
}
