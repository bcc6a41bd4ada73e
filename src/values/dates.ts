export const MS_PER_DAY = 86_400_000;
const UNIX_EPOCH_SERIAL = 25_569;
/** Excel counts a 29 February 1900 that never was, so every earlier day is one lower than arithmetic gives. */
const MARCH_1900_SERIAL = 61;
const FIRST_SERIAL = -693_594;
const END_SERIAL = 2_958_466;

const ISO = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))?(?:Z|[+-]\d\d(?::?\d\d)?)?)?$/;

export interface DateParts {
  year: number;
  /** 1 to 12. */
  month: number;
  day: number;
}

/** The serial number of a calendar day. Months and days past their range roll over. */
export function serialFromParts(year: number, month: number, day: number): number {
  const shifted = month - 3;
  const marchYear = year + Math.floor(shifted / 12);
  const monthsSinceMarch = ((shifted % 12) + 12) % 12;
  const leapDays = Math.floor(marchYear / 4) - Math.floor(marchYear / 100) + Math.floor(marchYear / 400);
  const first = marchYear * 365 + leapDays + Math.floor((153 * monthsSinceMarch + 2) / 5) - 693_899;
  return (first < MARCH_1900_SERIAL ? first - 1 : first) + day - 1;
}

/** The calendar day of a serial number, whose time of day is ignored. */
export function partsFromSerial(serial: number): DateParts {
  const days = Math.floor(serial);
  if (days === MARCH_1900_SERIAL - 1) return { year: 1900, month: 2, day: 29 };
  // Years that start in March put the leap day last, so every 400 years and every five months have the same shape.
  const sinceYear0 = (days + (days < MARCH_1900_SERIAL ? 693_900 : 693_899)) | 0;
  const centuries = ((4 * sinceYear0 + 3) / 146_097) | 0;
  const julian = sinceYear0 + centuries - (centuries >> 2);
  const marchYear = ((4 * julian + 3) / 1461) | 0;
  const dayOfYear = julian - ((1461 * marchYear) >> 2);
  const sinceMarch = ((5 * dayOfYear + 2) / 153) | 0;
  const day = dayOfYear - (((153 * sinceMarch + 2) / 5) | 0) + 1;
  return { year: marchYear + (sinceMarch < 10 ? 0 : 1), month: ((sinceMarch + 2) % 12) + 1, day };
}

/** Whether a number names a day of the years 1 to 9999. */
export function isDateSerial(serial: number): boolean {
  return serial >= FIRST_SERIAL && serial < END_SERIAL;
}

/** Reads ISO text as the wall-clock time that it spells: a zone suffix shifts nothing. */
export function serialFromIso(text: string): number | undefined {
  const match = ISO.exec(text);
  if (!match) return undefined;
  const [year, month, day] = [+match[1], +match[2], +match[3]];
  const days = serialFromParts(year, month, day);
  if (year < 1 || month < 1 || month > 12 || day < 1 || days >= serialFromParts(year, month + 1, 1)) return undefined;
  if (match[4] === undefined) return days;
  const [hours, minutes, seconds] = [+match[4], +match[5], +(match[6] ?? 0)];
  if (hours > 23 || minutes > 59 || seconds >= 60) return undefined;
  return days + (hours * 3600 + minutes * 60 + seconds) / 86_400;
}

/** ISO text, to the millisecond. The time is left out at midnight unless `withTime` asks for it. */
export function isoFromSerial(serial: number, withTime = false): string {
  const total = Math.round(serial * MS_PER_DAY);
  const days = Math.floor(total / MS_PER_DAY);
  const { year, month, day } = partsFromSerial(days);
  const date = `${String(year).padStart(4, '0')}-${month < 10 ? '0' : ''}${month}-${day < 10 ? '0' : ''}${day}`;
  const time = total - days * MS_PER_DAY;
  if (time === 0 && !withTime) return date;
  return date + new Date(time).toISOString().slice(10, time % 1000 === 0 ? 19 : 23);
}

/** The wall-clock time that a `Date` was made from: its UTC day if it is a UTC midnight, else its local time. */
export function serialFromDate(date: Date): number {
  const time = date.getTime();
  const wallClock = time % MS_PER_DAY === 0 ? time : time - date.getTimezoneOffset() * 60_000;
  const serial = wallClock / MS_PER_DAY + UNIX_EPOCH_SERIAL;
  return serial < MARCH_1900_SERIAL ? serial - 1 : serial;
}

/** What to add to a workbook's serial numbers so that they count from 1900, as those here do. */
export function epochOf({ isDate1904 }: { readonly isDate1904?: boolean }): number {
  return isDate1904 ? serialFromParts(1904, 1, 1) : 0;
}
