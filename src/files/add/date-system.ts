// A date is a count of days from 1900 or, in some workbooks, from 1904. A sheet that changes workbooks keeps its dates.

import { numberFormatAt } from '../../store/cell-style.js';
import { filledSlots } from '../../store/filled-cells.js';
import { typeOfCells } from '../../store/tables/range-table.js';
import { splitByTable, tablesOf } from '../../store/tables/table.js';
import type { Field, Sheet, SheetColumn } from '../../store/workbook.js';
import { epochOf } from '../../values/dates.js';
import { isDateType } from '../../values/scalar.js';
import { showsDay } from '../shows-day.js';

const ISO_FORMATS = { date: 'yyyy-mm-dd', datetime: 'yyyy-mm-dd hh:mm:ss' } as const;

/** Times of day and durations are the same in both systems, and stay. */
function shiftDates(sheet: Sheet, index: number, days: number): SheetColumn {
  const sheetColumn = sheet.columns[index];
  const [writer, known] = [sheetColumn.input.write(), new Map<string, boolean>()];
  let { formulas } = sheetColumn;
  for (const { column, slots } of splitByTable(sheet, index, filledSlots(sheetColumn, 'content'))) {
    for (const slot of slots) {
      const [format, formula] = [numberFormatAt(column, slot), formulas.get(slot)];
      if (format && !known.has(format)) known.set(format, showsDay(format));
      const value = formula ? formula.saved?.value : column.input.get(slot);
      if (typeof value !== 'number' || !(format ? known.get(format) : isDateType(column.type))) continue;
      if (!formula) writer.set(slot, value + days);
      else formulas = formulas.with(Uint32Array.of(slot), [{ ...formula, saved: { value: value + days } }]);
    }
  }
  const input = writer.finish();
  return { ...sheetColumn, input, values: input, formulas };
}

/** The types `date` and `datetime` count from 1900, so in a workbook that doesn't, dates are numbers with a format. */
function retyped(sheet: Sheet, column: SheetColumn, isDate1904: boolean): SheetColumn {
  const fields: Record<string, Field> = { ...column.fields };
  for (const { id, order } of tablesOf(sheet).filter((table) => table.id in fields)) {
    const field = fields[id];
    const { type } = field;
    if (isDate1904 && (type === 'date' || type === 'datetime')) {
      fields[id] = { ...field, type: 'number', format: field.format ?? column.format ?? ISO_FORMATS[type] };
    } else if (!isDate1904 && type === 'number') {
      const found = typeOfCells({ ...column, format: field.format ?? column.format }, order);
      if (isDateType(found)) fields[id] = { ...field, type: found };
    }
  }
  return { ...column, fields };
}

/** A sheet of the other date system, as a workbook of this one has to hold it. */
export function inDateSystem(sheet: Sheet, isDate1904: boolean): Sheet {
  const days = epochOf({ isDate1904: !isDate1904 }) - epochOf({ isDate1904 });
  return {
    ...sheet,
    columns: sheet.columns.map((_, index) => retyped(sheet, shiftDates(sheet, index, days), isDate1904)),
  };
}
