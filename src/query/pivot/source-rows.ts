// The rows that a file's pivot table sums up.

import { fail } from '../../base/failure.js';
import { areasOf, valueAt, type SheetArea } from '../../formula/cell-values.js';
import type { FilePivot, PivotDefinition, PivotField, PivotItem } from '../../store/looks/file-pivot.js';
import { filterSlots, slotRange } from '../../store/rows/slots.js';
import { headerText } from '../../store/tables/range-table.js';
import { buildCells, cellAt, findCoded, pickCells, type Cells } from '../../store/vectors/cells.js';
import type { Workbook } from '../../store/workbook.js';
import { foldCase } from '../../values/compare.js';
import { epochOf, isDateSerial, partsFromSerial, serialFromParts } from '../../values/dates.js';
import { quote, unusedName } from '../../values/names.js';
import { ERRORS, isError, type Scalar } from '../../values/scalar.js';
import { mapDistinct } from '../group/distinct.js';
import { groupCells } from '../group/grouping.js';

/** Values that a pivot counts as one item have the same key. */
export const itemKey = (value: Scalar): PivotItem['value'] =>
  typeof value === 'string' || isError(value) ? foldCase(String(value)) : value;

/** The cells that a pivot reads, with their header, if they can be found. */
export function sourceAreaOf({ formulas = [] }: FilePivot, workbook: Workbook): SheetArea | undefined {
  const areas = formulas.length > 0 ? areasOf(formulas[0], workbook) : undefined;
  return areas?.length === 1 ? areas[0] : undefined;
}

/** What a pivot calls the columns of its source. Excel numbers those whose headers repeat. */
export function fieldNamesOf({ sheet, top, left, right }: SheetArea, locale: string): string[] {
  const taken = new Set<string>();
  return sheet.columns.slice(left, right).map((column) => {
    const header = top < sheet.order.count ? headerText(column, sheet.order.slotAt(top), locale) : '';
    const name = header && unusedName(header, (other) => taken.has(foldCase(other)), '');
    taken.add(foldCase(name));
    return name;
  });
}

const fieldsOf = ({ rows, columns, filters }: PivotDefinition): PivotField[] =>
  [...rows, ...columns, ...filters].filter((field) => field !== null);

/** The position on its sheet of each column that a pivot reads, by its name; -1 if it is gone. */
export function sourceColumnsOf(definition: PivotDefinition, area: SheetArea, locale: string): Map<string, number> {
  const names = fieldNamesOf(area, locale).map(foldCase);
  return new Map(
    [...fieldsOf(definition), ...definition.values].map(({ column }) => {
      const at = names.indexOf(foldCase(column));
      return [column, at < 0 ? at : area.left + at];
    }),
  );
}

/** Excel puts what is no date before the first period, as number 0. */
function periodOf(serial: Scalar, period: NonNullable<PivotField['period']>): number {
  if (typeof serial !== 'number' || !isDateSerial(serial)) return 0;
  const { year, month, day } = partsFromSerial(Math.floor(serial));
  const dayOfLeapYear = serialFromParts(2024, month, day) - serialFromParts(2023, 12, 31);
  return { years: year, quarters: Math.ceil(month / 3), months: month, days: dayOfLeapYear }[period];
}

/** The records of a pivot's source that pass its filters and have no hidden item. */
export class SourceRows {
  readonly length: number;
  readonly #columns = new Map<string, Cells>();
  readonly #epoch: number;

  constructor(definition: PivotDefinition, area: SheetArea, workbook: Workbook) {
    const { sheet, top, bottom } = area;
    // All the rows past the sheet's last are alike, so one stands for them.
    const count = Math.max(0, Math.min(bottom, sheet.order.count + 1) - top - 1);
    this.#epoch = epochOf(workbook.settings);
    for (const [name, column] of sourceColumnsOf(definition, area, workbook.locale)) {
      if (column < 0) fail('not_found', `its source no longer has the column ${quote(name)}`);
      const cells = buildCells(count, (row) => valueAt(sheet, top + 1 + row, column));
      if (findCoded(cells, (value) => value === ERRORS.denied) >= 0) fail('denied', 'it reads private data');
      this.#columns.set(name, cells);
    }
    let rows = slotRange(0, count);
    for (const field of fieldsOf(definition)) {
      if (!field.hidesNewItems && !field.items.some(({ isHidden }) => isHidden)) continue;
      const hidden = new Map(field.items.map(({ value, isHidden }) => [itemKey(value), Boolean(isHidden)]));
      const cells = this.items(field);
      const { ids, firsts } = groupCells(cells);
      const isHidden = Array.from(firsts, (row) => hidden.get(itemKey(cellAt(cells, row))) ?? field.hidesNewItems);
      rows = filterSlots(rows, (row) => !isHidden[ids[row]]);
    }
    if (rows.length < count) for (const [name, cells] of this.#columns) this.#columns.set(name, pickCells(cells, rows));
    this.length = rows.length;
  }

  column(name: string): Cells {
    return this.#columns.get(name) as Cells;
  }

  /** Each row's item of a field. */
  items({ column, period }: PivotField): Cells {
    const cells = this.column(column);
    if (!period) return cells;
    return mapDistinct(cells, (value) => periodOf(typeof value === 'number' ? value + this.#epoch : value, period));
  }
}
