import { resultFormat } from '../../formula/result-format.js';
import { numberFormatAt } from '../../store/cell-style.js';
import type { Edit } from '../../store/edit.js';
import type { ColumnCells } from '../../store/edits.js';
import type { CellStyle } from '../../store/looks/style.js';
import { columnByKey } from '../../store/lookup.js';
import { SlotList, type Slot } from '../../store/rows/slots.js';
import { sheetIndexOfColumn, type Column } from '../../store/tables/table.js';
import type { CellFormula, Sheet, SheetColumn } from '../../store/workbook.js';
import { isDateType } from '../../values/scalar.js';
import type { WriteContext } from '../define.js';
import { rulesOf } from './cell-rules.js';

/** Collects the number formats that entries bring to the cells of one column. The rest of each cell's style stays. */
export class NumberFormats {
  readonly #slots = new SlotList();
  readonly #formats: string[] = [];

  set(slot: Slot, format: string): void {
    this.#slots.push(slot);
    this.#formats.push(format);
  }

  applyTo(edit: Edit, sheetId: string, columnKey: string): void {
    if (this.#formats.length === 0) return;
    const column = columnByKey(edit.sheet(sheetId), columnKey) as SheetColumn;
    const made = new Map<CellStyle | undefined, Map<string, CellStyle>>();
    const slots = this.#slots.finish();
    const styles = this.#formats.map((numberFormat, i) => {
      const own = column.styles.get(slots[i]);
      const byFormat = made.get(own) ?? new Map<string, CellStyle>();
      const style = byFormat.get(numberFormat) ?? { ...own, numberFormat };
      made.set(own, byFormat.set(numberFormat, style));
      return style;
    });
    edit.apply({ kind: 'styles', sheetId, columnKey, slots, styles });
  }
}

/** Whether the caller may format a column. Where not, an entry goes in without its format, and isn't refused for it. */
export function mayFormat(
  { allows }: Pick<WriteContext, 'allows'>,
  sheet: Sheet,
  column: Column,
  rowCount: number,
): boolean {
  return allows({ type: 'grid.set_format', sheet: sheet.name, columnIds: [column.id], rowCount });
}

/** Gives the cells with no format in which formulas were just entered the format of their results. */
export function formatResults(context: WriteContext, { sheetId, columnKey, slots }: ColumnCells): void {
  const { edit } = context;
  const { workbook } = edit;
  const sheet = edit.sheet(sheetId);
  const [rulesAt, index] = [rulesOf(sheet, { key: columnKey }), sheetIndexOfColumn(sheet, { key: columnKey })];
  const [formats, known] = [new NumberFormats(), new Map<CellFormula, string | undefined>()];
  let isAllowed: boolean | undefined;
  let plain: CellFormula | undefined;
  const { formulas } = sheet.columns[index];
  for (let i = 0; i < slots.length; i++) {
    const slot = slots[i];
    const formula = formulas.get(slot);
    // Most results bring no format, and then nothing need be known of the cell.
    if (!formula || formula === plain || (known.has(formula) && !known.get(formula))) continue;
    const { column, isTyped } = rulesAt(slot);
    const present = numberFormatAt(column, slot) ?? sheet.rowFormats.get(slot)?.style?.numberFormat;
    if ((present || 'General') !== 'General' || (isTyped && isDateType(column.type))) continue;
    if (!known.has(formula))
      known.set(formula, resultFormat(formula, { row: sheet.order.rowOf(slot), column: index }, { workbook, sheet }));
    const format = known.get(formula);
    if (!format) plain = formula;
    if (format && (isAllowed ??= mayFormat(context, sheet, column, slots.length))) formats.set(slot, format);
  }
  formats.applyTo(edit, sheetId, columnKey);
}
