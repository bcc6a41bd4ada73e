// A range as rows of values, which a script can read, change and write back.

import { getFormatDateInfo, isDateFormat } from 'numfmt';
import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import { isSameData } from '../../base/same.js';
import { numberFormatAt } from '../../store/cell-style.js';
import type { Slot } from '../../store/rows/slots.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import { cellAddress, cellCountOf, type Area } from '../../values/address.js';
import { toValue } from '../../values/convert.js';
import { epochOf } from '../../values/dates.js';
import { isDateType, type Value } from '../../values/scalar.js';
import { locateRange } from '../cells/blocks.js';
import { rulesOf, type CellRules } from '../cells/cell-rules.js';
import { writeCells } from '../cells/write-cells.js';
import { defineAnswer, defineWrite } from '../define.js';
import { cellValue } from '../input/fields.js';
import { isRecord } from '../input/lenient.js';
import { cellFormulaText } from '../../formula/formula-of-cell.js';

const showsDays = (format: string | undefined): boolean =>
  format !== undefined && isDateFormat(format) && (getFormatDateInfo(format).day || getFormatDateInfo(format).year);

/** A cell's value. A date is ISO text wherever writing that text gives the date again. */
function valueAt({ column, isTyped }: CellRules, slot: Slot, { settings }: Workbook): Value {
  const value = column.values.get(slot);
  const mayBeDate = typeof value === 'number' && !isTyped && !isDateType(column.type) && column.type !== 'text';
  return mayBeDate && showsDays(numberFormatAt(column, slot))
    ? toValue(value + epochOf(settings), Number.isInteger(value) ? 'date' : 'datetime')
    : toValue(value, column.type, column.zone);
}

/** Visits those of an area's cells that the sheet has, with their places in the area. */
function eachCell(
  sheet: Sheet,
  { top, left, bottom, right }: Area,
  visit: (down: number, across: number, rules: CellRules, slot: Slot) => void,
): void {
  const slots = sheet.order.slotsBetween(Math.min(top, sheet.order.count), bottom);
  sheet.columns.slice(left, right).forEach((column, across) => {
    const rulesAt = rulesOf(sheet, column);
    slots.forEach((slot, down) => visit(down, across, rulesAt(slot), slot));
  });
}

export const readBlock = defineAnswer({
  name: 'readRange',
  kind: 'read',
  input: v.strictObject({ range: v.string(), asFormulas: v.boolean() }),
  run({ range, asFormulas }, context): Value[][] {
    const { sheet, area } = locateRange(context, range);
    const height = Math.max(0, (area.bottom === Infinity ? sheet.order.count : area.bottom) - area.top);
    const width = Math.max(0, (area.right === Infinity ? sheet.columns.length : area.right) - area.left);
    checkLimit('cellsInScriptRead', height * width, 'Read it in parts, or use grid_query.');
    const rows = Array.from({ length: height }, () => new Array<Value>(width).fill(null));
    eachCell(sheet, area, (down, across, rules, slot) => {
      rows[down][across] =
        (asFormulas && cellFormulaText(sheet, rules.column, slot)) || valueAt(rules, slot, context.workbook);
    });
    return rows;
  },
});

/** Where rows go: from a single cell on, or into a range that they fill exactly. An open end takes any number. */
function placeOf(rows: readonly unknown[][], area: Area, range: string): Area {
  const width = rows.reduce((widest, { length }) => Math.max(widest, length), 0);
  const place = { top: area.top, left: area.left, bottom: area.top + rows.length, right: area.left + width };
  const fits = (side: 'bottom' | 'right'): boolean => area[side] === Infinity || area[side] === place[side];
  if (cellCountOf(area) === 1 || (fits('bottom') && fits('right'))) return place;
  const size = `${rows.length} rows by ${width} columns`;
  return fail(
    'invalid_argument',
    `The values are ${size}, which isn't the size of ${range}. Give only its first cell.`,
  );
}

const ROWS = 'Expected an array of rows, such as [[1], [2]] for a column.';

export const writeBlock = defineWrite({
  name: 'writeCells',
  kind: 'write',
  input: v.strictObject({
    range: v.string(),
    values: v.array(v.array(cellValue, ROWS), ROWS),
    asFormulas: v.boolean(),
  }),
  run({ range, values, asFormulas }, context) {
    const { sheet, area } = locateRange(context, range);
    const place = placeOf(values, area, range);
    checkLimit('cellsInWrite', cellCountOf(place), 'Write it in parts.');
    // Empty text is how scripts clear a cell in other spreadsheets.
    const entries = values.map((row): (Value | Date | undefined)[] =>
      row.map((value) => (value === '' ? null : value)),
    );
    // What comes back as it was read is left alone, so that it keeps its type and passes a lock.
    eachCell(sheet, place, (down, across, rules, slot) => {
      const [given, held] = [values[down][across], valueAt(rules, slot, context.workbook)];
      const formula = cellFormulaText(sheet, rules.column, slot);
      const isEntered = !formula && rules.column.input.get(slot) === rules.column.values.get(slot);
      const isSame = isRecord(held) ? isSameData(held, given) : isEntered && held === given;
      if (isSame || (asFormulas && formula && formula === given)) entries[down][across] = undefined;
    });
    const cells = entries.flatMap((row, down) =>
      row.flatMap((value, across) => {
        if (value === undefined) return [];
        const cell = cellAddress(place.top + down, place.left + across);
        return asFormulas && typeof value === 'string' && value.startsWith('=')
          ? { cell, formula: value }
          : { cell, value };
      }),
    );
    return writeCells.run({ cells }, { ...context.withWorkbook(context.workbook), sheet }, undefined);
  },
});
