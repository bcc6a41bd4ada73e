import type { Edit } from '../../store/edit.js';
import type { CellStyle } from '../../store/looks/style.js';
import { columnByKey } from '../../store/lookup.js';
import { SlotList, type Slot } from '../../store/rows/slots.js';
import type { SheetColumn } from '../../store/workbook.js';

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
