// Cells as a model is told them: nothing for a blank, and what neighbours share only once.

import { isDateFormat } from 'numfmt';
import { numberFormatAt, styleAt } from '../../store/cell-style.js';
import type { Slot } from '../../store/rows/slots.js';
import { columnAt } from '../../store/tables/table.js';
import type { CellStyle, Sheet, Workbook } from '../../store/workbook.js';
import { areaAddress, cellAddress, overlaps, type Area } from '../../values/address.js';
import { toValue } from '../../values/convert.js';
import { epochOf, isDateSerial, isoFromSerial, serialFromIso } from '../../values/dates.js';
import { ERRORS, type Value } from '../../values/scalar.js';
import { roundTo15Digits } from '../../values/text.js';
import { rulesOf, type CellRules } from '../cells/cell-rules.js';
import { formatKey } from '../cells/range-formats.js';
import { cellFormulaText } from '../../formula/formula-of-cell.js';
import { likeCells } from './like-cells.js';

/** Neighbouring cells of a row, by the address of the first. */
export type CellRuns = Record<string, Value[]>;

/** A longer gap, or a longer run, starts a new run, so that nobody has to count far to know a cell's address. */
const MOST_BLANKS_IN_RUN = 2;
const LONGEST_RUN = 13;

/** Whether a number format shows a day, as opposed to a time or a duration alone. */
const showsDay = (format: string): boolean =>
  isDateFormat(format) && /[dy]|mmm/i.test(format.replace(/\[[^\]]*\]|"[^"]*"/g, ''));

/** A cell's value, with ISO text for whatever is shown as a date, in a table or not. */
export function toldValue({ column, isTyped }: CellRules, slot: Slot, { settings }: Workbook): Value {
  const value = column.values.get(slot);
  if (typeof value !== 'number') return toValue(value, 'any');
  const typed = toValue(value, isTyped ? column.type : 'any', column.zone);
  if (typeof typed !== 'number') return typed;
  const [format, serial] = [numberFormatAt(column, slot), value + epochOf(settings)];
  if (format && value >= 1 && isDateSerial(serial) && showsDay(format)) return isoFromSerial(serial);
  return Number.isInteger(value) ? typed : roundTo15Digits(value);
}

/** Reads the rows of an area one at a time, each without the blanks at its end. */
export function rowReader(
  sheet: Sheet,
  { left, right }: Area,
  read: (rules: CellRules, slot: Slot) => Value,
): (row: number) => Value[] {
  const rules = sheet.columns.slice(left, right).map((column) => rulesOf(sheet, column));
  return (row) => {
    if (row >= sheet.order.count) return [];
    const slot = sheet.order.slotAt(row);
    const values = rules.map((rulesAt) => read(rulesAt(slot), slot));
    return values.slice(0, values.findLastIndex((value) => value !== null) + 1);
  };
}

/** The runs of a row whose first value is in the column `left`. */
export function runsOfRow(values: readonly Value[], row: number, left: number): [string, Value[]][] {
  const runs: [string, Value[]][] = [];
  let [start, end] = [-Infinity, -Infinity];
  values.forEach((value, at) => {
    if (value === null) return;
    if (at - end > MOST_BLANKS_IN_RUN || at - start >= LONGEST_RUN) {
      runs.push([cellAddress(row, left + at), []]);
      start = end = at;
    }
    runs[runs.length - 1][1].push(...values.slice(end, (end = at + 1)));
  });
  return runs;
}

/** The formulas of an area, by the range that each is filled over, and written as for its first cell. */
export function filledFormulas(sheet: Sheet, area: Area): [string, string][] {
  const runs = likeCells(sheet, area, (column) => {
    if (column.formulas.size === 0 && !Object.values(column.fields).some(({ formula }) => formula)) return undefined;
    const rulesAt = rulesOf(sheet, column);
    return (slot) => {
      const { formula, formulas, values, key } = rulesAt(slot).column;
      // A column's formula is written for its own column, so it is never the same as its neighbour's.
      const told = formula === undefined ? formulas.get(slot)?.template : key;
      return told === undefined || values.get(slot) === ERRORS.denied ? undefined : told;
    };
  });
  return runs.map((run) => {
    const slot = sheet.order.slotAt(run.top);
    return [areaAddress(run), cellFormulaText(sheet, columnAt(sheet, run.left, slot), slot) ?? ''];
  });
}

/** The ranges that array formulas fill, among those that reach into an area. */
export function spillsIn({ spills, order, columns }: Sheet, area: Area): Area[] {
  return spills.flatMap(({ slot, columnKey, height, width, isBlocked }) => {
    const [top, left] = [order.rowOf(slot), columns.findIndex(({ key }) => key === columnKey)];
    const spill = { top, left, bottom: top + height, right: left + width };
    return !isBlocked && height * width > 1 && overlaps(spill, area) ? spill : [];
  });
}

/** The ranges of text that would pass for dates, since dates are told as ISO text too. */
export function datesAsText(sheet: Sheet, area: Area): string[] {
  return likeCells(sheet, area, ({ values }) => (slot) => {
    const value = values.get(slot);
    return typeof value === 'string' && serialFromIso(value) !== undefined ? 'text' : undefined;
  }).map(areaAddress);
}

/** The formats of an area, each told once with a list of its ranges. `pick` narrows a style to the fields of interest. */
export function sharedFormats(sheet: Sheet, area: Area, pick = (style: CellStyle) => style): [string, CellStyle][] {
  const runs = likeCells(sheet, area, (column) => {
    const rulesAt = rulesOf(sheet, column);
    return (slot) =>
      formatKey(pick(styleAt(rulesAt(slot).column, slot, sheet.rowFormats.get(slot))), column.values.get(slot));
  });
  const ranges = new Map<string, string[]>();
  for (const run of runs) (ranges.get(run.key) ?? ranges.set(run.key, []).get(run.key))?.push(areaAddress(run));
  ranges.delete('{}');
  return Array.from(ranges, ([key, list]) => [list.join(','), JSON.parse(key) as CellStyle]);
}

/** An object without its empty lists and records. */
export function withoutEmpty<T extends object>(fields: T): Partial<T> {
  const isEmpty = (value: unknown): boolean => !value || (typeof value === 'object' && Object.keys(value).length === 0);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value))) as Partial<T>;
}
