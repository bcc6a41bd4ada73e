import * as v from 'valibot';
import { checkLimit } from '../../base/limits.js';
import { cellFormulaText } from '../../formula/formula-of-cell.js';
import { cellText } from '../../store/cell-style.js';
import type { CellStyle } from '../../store/looks/style.js';
import { checkReadable } from '../../store/lookup.js';
import type { Slots } from '../../store/rows/slots.js';
import type { SheetColumn } from '../../store/workbook.js';
import { cellAddress } from '../../values/address.js';
import { toValue } from '../../values/convert.js';
import type { Value } from '../../values/scalar.js';
import { defineAnswer } from '../define.js';
import { lazyBodies } from '../load-bodies.js';
import { inputOrField, type AnswerOf, type InputOf, type ReadOptions } from '../method.js';
import { locateRange, privateColumnsIn, type SheetRange } from './blocks.js';
import { rulesOf } from './cell-rules.js';
import { formatsOfRange } from './range-formats.js';
import { savedValuesIn, type WithSavedValues } from './saved-values.js';

export interface RangeAnswer extends WithSavedValues {
  readonly values: Value[][];
  /** By A1 address. */
  readonly formulas: Record<string, string>;
  /** With `display`, the formats that are set, by A1 range. */
  readonly formats?: Record<string, CellStyle>;
}

/** Refuses a range with nothing in it but private cells, so that the reason is given. */
function checkSomeReadable(range: SheetRange, slots: Slots): void {
  const { sheet, area } = range;
  const hidden = privateColumnsIn(range);
  if (hidden.length === 0) return;
  const isPrivate = (column: SheetColumn): boolean => {
    const rulesAt = rulesOf(sheet, column);
    return slots.every((slot) => rulesAt(slot).column.isForbidden);
  };
  if (sheet.columns.slice(area.left, area.right).every(isPrivate)) checkReadable(hidden[0]);
}

export const readRange = defineAnswer({
  name: 'readRange',
  kind: 'read',
  description:
    'Read an A1 range: values, and each filled formula once. display gives shown text; formats adds formats, merges and rules.',
  guide:
    'A tool’s answer is dense: blanks at the end of a row or of the range are left out, a formula is given for the first cell ' +
    'of the range that it fills, and rest is the range to read next. form "addressed" gives cells, runs of a row by their ' +
    'first address, in place of values. form "full" gives the whole rectangle and each cell’s formula, as readRange does.',
  rareFields: ['form'],
  method: inputOrField('range'),
  input: v.strictObject({
    range: v.string(),
    display: v.optional(v.boolean()),
    formats: v.optional(v.boolean()),
    form: v.optional(v.picklist(['full', 'dense', 'addressed'])),
  }),
  run({ range, ...how }, context): RangeAnswer {
    const { display, form = 'full' } = how;
    const located = locateRange(context, range);
    const { sheet, area } = located;
    const { top, left } = area;
    const height = Math.max(0, (area.bottom === Infinity ? sheet.order.count : area.bottom) - top);
    const width = Math.max(0, (area.right === Infinity ? sheet.columns.length : area.right) - left);
    const slots = sheet.order.slotsBetween(Math.min(top, sheet.order.count), top + height);
    checkSomeReadable(located, slots);
    // The method's types leave `form` out, so its answer is always the full one.
    if (form !== 'full' && !sheet.remote) return lazyBodies.get().readDensely(located, how, context) as RangeAnswer;
    checkLimit('cellsInRangeRead', height * width, 'Read a smaller range, or use query to sum, count or filter.');
    const rules = sheet.columns.slice(left, left + width).map((column) => rulesOf(sheet, column));
    const formulas: Record<string, string> = {};
    const values: Value[][] = [];
    for (let down = 0; down < height; down++) {
      const slot = slots[down];
      const line: Value[] = [];
      for (let across = 0; down < slots.length && across < rules.length; across++) {
        const { column } = rules[across](slot);
        line.push(
          display
            ? cellText(column, slot, context.workbook)
            : toValue(column.values.get(slot), column.type, column.zone),
        );
        const formula = cellFormulaText(sheet, column, slot);
        if (formula) formulas[cellAddress(top + down, left + across)] = formula;
      }
      while (line.length < width) line.push(display ? '' : null);
      values.push(line);
    }
    const formats =
      (how.formats ?? display)
        ? formatsOfRange(sheet, { top, left, bottom: top + slots.length, right: left + rules.length })
        : {};
    const saved = savedValuesIn(context.workbook, sheet, sheet.columns.slice(left, left + width), slots);
    return { values, formulas, ...(Object.keys(formats).length > 0 && { formats }), ...saved };
  },
});

export interface RangeMethods {
  readRange(input: Omit<InputOf<typeof readRange>, 'form'> & ReadOptions): AnswerOf<typeof readRange>;
  readRange(range: string, options?: ReadOptions & { display?: boolean }): AnswerOf<typeof readRange>;
}
