import type { Slot } from '../../store/rows/slots.js';
import { Vector } from '../../store/vectors/vector.js';
import type { DateOrder, DecimalMark } from '../../values/locale.js';
import { readCompactDate, readDate, readMonth } from '../../values/reading/dates.js';
import { formatLike, readNumber, type SpelledNumber } from '../../values/reading/numbers.js';
import { isDateOrder, markOf, type SureReading } from '../../values/reading/readings.js';
import { kindOf, plainForm, readBoolean } from '../../values/reading/spelling.js';
import { clockFormat, readClock, widerLook, type ClockLook } from '../../values/reading/times.js';
import type { ColumnType, Scalar } from '../../values/scalar.js';
import { composed, withoutOuterSpaces } from '../../values/spaces.js';
import { unguarded } from '../csv/guard.js';
import type { Reading } from '../types.js';
import { blocksOfCells, type RecordSlots, type SpelledColumn } from './spelled-column.js';

/** A column's text with all that is needed to read it, now or again in another way. */
export interface ColumnText extends RecordSlots {
  readonly spelled: SpelledColumn;
  /** The file lines its values up with spaces, which are therefore no part of them. */
  readonly isPadded: boolean;
  /** The file has types of its own and calls these cells text. */
  readonly isTyped?: boolean;
}

export interface ReadColumn {
  readonly type: ColumnType;
  readonly format?: string;
  readonly vector: Vector;
  /** Texts that stayed text in a column of another type. */
  readonly strays: ReadonlySet<string>;
  /** Whether spaces were taken off any text. */
  readonly wasTrimmed: boolean;
  /** The offsets from UTC that times came with. */
  readonly zones: ReadonlySet<string>;
}

/** Turns text into values of one type, and gathers on the way what the column as a whole should look like. */
interface Parser {
  parse(plain: string): Scalar | undefined;
  finish(): { type: ColumnType; format?: string; zones?: Set<string> };
}

function numberParser(mark: DecimalMark, { plain }: SpelledColumn): Parser {
  let { fewestDecimals: fewest, mostDecimals: most } = plain;
  let isGrouped = false;
  let withUnit: SpelledNumber | undefined;
  if (mark === ',') [fewest, most] = [Infinity, 0];
  return {
    parse(text) {
      const number = readNumber(text, mark);
      if (!number) return undefined;
      [fewest, most] = [Math.min(fewest, number.decimals), Math.max(most, number.decimals)];
      isGrouped ||= number.isGrouped;
      if (number.prefix || number.suffix) withUnit ??= number;
      return number.value;
    },
    finish() {
      const hasLook = withUnit !== undefined || isGrouped || (most > 0 && fewest === most);
      const look = { prefix: '', suffix: '', ...withUnit, isGrouped, decimals: most };
      return { type: 'number', format: hasLook && !Number.isNaN(most) ? formatLike(look) : undefined };
    },
  };
}

/** The ways in which a date hides in a number: `20250304`, or a count of days. Among spelled dates, a short one is a year. */
function readNumericDate(text: string, isAmongNumbers: boolean): number | undefined {
  if (/^\d{8}$/.test(text)) return readCompactDate(text);
  const days = /^\d{1,5}(?:\.\d+)?$/.test(text) ? Number(text) : NaN;
  return days < 70_000 && days >= (isAmongNumbers ? 1 : 10_000) ? days : undefined;
}

function dateParser(order: DateOrder, isAmongNumbers: boolean): Parser {
  let hasTime = false;
  const zones = new Set<string>();
  return {
    parse(text) {
      const date = readDate(text, order);
      const value = date?.value ?? readNumericDate(text, isAmongNumbers);
      hasTime ||= date?.hasTime ?? !Number.isInteger(value ?? 0);
      if (date?.zone) zones.add(date.zone);
      return value;
    },
    finish: () => ({ type: hasTime ? 'datetime' : 'date', zones }),
  };
}

function timeParser(): Parser {
  let look: ClockLook | undefined;
  return {
    parse(text) {
      const time = readClock(text);
      if (time) look = widerLook(look ?? time, time);
      return time?.value;
    },
    finish: () => ({ type: 'number', format: look && clockFormat(look) }),
  };
}

function monthParser(): Parser {
  let format: string | undefined;
  return {
    parse(text) {
      const month = readMonth(text);
      // "May" doesn't tell whether names are short.
      if (month && month.format.length > (format?.length ?? 0)) format = month.format;
      return month?.value;
    },
    finish: () => ({ type: 'date', format }),
  };
}

const isNoDate = (value: Scalar): boolean => typeof value !== 'string' || kindOf(value) !== 'date';

function parserFor(reading: Reading | SureReading, spelled: SpelledColumn): Parser | undefined {
  if (reading === 'text') return undefined;
  if (reading === 'boolean') return { parse: readBoolean, finish: () => ({ type: 'boolean' }) };
  if (reading === 'time') return timeParser();
  if (reading === 'month') return monthParser();
  if (isDateOrder(reading)) return dateParser(reading, spelled.texts.every(isNoDate));
  return numberParser(markOf(reading), spelled);
}

/** The padded texts that are only a second spelling of a text which the column also has without the spaces. */
function paddedTwins(values: readonly Scalar[]): Set<string> {
  const padded = values.filter(
    (value): value is string => typeof value === 'string' && value !== withoutOuterSpaces(value),
  );
  const bare = new Set<Scalar>(padded.map(withoutOuterSpaces));
  const present = new Set(bare.size === 0 ? [] : values.filter((value) => bare.has(value)));
  return new Set(padded.filter((text) => present.has(withoutOuterSpaces(text))));
}

/** The column's values under one reading. What doesn't fit the reading stays text. */
export async function readColumn(
  column: ColumnText,
  reading: Reading | SureReading,
  pause: () => Promise<void>,
): Promise<ReadColumn> {
  const { spelled, isPadded, isTyped } = column;
  const { vector, texts } = spelled;
  const parser = parserFor(reading, spelled);
  const twins = paddedTwins(texts);
  const strays = new Set<string>();
  const read = (text: string): Scalar => {
    const value = parser?.parse(plainForm(text));
    if (value !== undefined) return value;
    const bare = withoutOuterSpaces(text);
    if (bare === '') return null;
    const tidy = composed(isPadded || twins.has(text) ? bare : text);
    const kept = isTyped ? tidy : unguarded(tidy);
    if (parser) strays.add(kept);
    return kept;
  };

  const values = new Array<Scalar>(texts.length).fill(null);
  let isUnchanged = reading === 'decimal-point' || spelled.plain.count === 0;
  for (let code = 0; code < texts.length; code++) {
    const text = texts[code];
    if (typeof text === 'string' && (values[code] = read(text)) !== text) isUnchanged = false;
    if (code % 2048 === 0) await pause();
  }
  const readPlain = (slot: Slot, value: number): Scalar =>
    reading === 'decimal-point' ? value : read(spelled.spelling(slot, value));

  const writer = Vector.EMPTY.write();
  for (const [first, { length, numbers, codes }] of isUnchanged ? [] : blocksOfCells(vector, column)) {
    for (let i = 0; i < length; i++) {
      const value = numbers && !Number.isNaN(numbers[i]) ? readPlain(first + i, numbers[i]) : codes && values[codes[i]];
      if (value !== null) writer.set(first + i, value);
    }
    await pause();
  }
  const { type = 'text', format, zones = new Set<string>() } = parser?.finish() ?? {};
  return { type, format, zones, strays, vector: isUnchanged ? vector : writer.finish(), wasTrimmed: twins.size > 0 };
}
