import { usedArea } from '../../store/filled-cells.js';
import { columnByKey } from '../../store/lookup.js';
import { SlotSet, filterSlots, type Slots } from '../../store/rows/slots.js';
import { sheetIndexOfColumn } from '../../store/tables/table.js';
import type { Sheet, SheetColumn } from '../../store/workbook.js';
import { addTo, writtenBetween, type CellSets, type WrittenCells } from './cell-changes.js';
import type { SheetChanges } from './sheet-changes.js';

/** The changes to a sheet that are none of its tables': to loose cells, headers and totals, and to rows and columns as such. */
export class LooseChanges {
  /** By column key. */
  readonly cells: CellSets = new Map();
  readonly styledCells: CellSets = new Map();
  readonly changedRows = new SlotSet();
  readonly formulaColumns = new Set<string>();
  readonly addedRows: Slots;
  /** Blank rows and columns that go from the sheet's end, as when a write there is undone, aren't among these. */
  readonly removedRows: Slots;
  readonly addedColumns: string[];
  readonly removedColumns: string[];
  readonly formattedColumns: string[];
  readonly hasMovedColumns: boolean;
  readonly movedRows: number;

  constructor(readonly sheet: SheetChanges) {
    const { before, after, tables } = sheet;
    const isLoose =
      (version: Sheet) =>
      (key: string): boolean =>
        !version.tables.some(({ id }) => id in (columnByKey(version, key)?.fields ?? {}));
    const without = (rows: SlotSet, which: 'addedRows' | 'removedRows'): Slots =>
      tables.some((table) => table[which].size === rows.size)
        ? new Uint32Array(0)
        : filterSlots(rows.toSlots(), (slot) => !tables.some((table) => table[which].has(slot)));
    this.addedRows = without(sheet.addedRows, 'addedRows');
    this.removedRows = without(sheet.removedRows, 'removedRows');
    this.addedColumns = [...sheet.addedColumns].filter(isLoose(after));
    this.removedColumns = [...sheet.removedColumns].filter(isLoose(before));
    if (this.removedRows.length + this.removedColumns.length > 0) {
      const { bottom = 0, right = 0 } = usedArea(before) ?? {};
      this.removedRows = filterSlots(this.removedRows, (slot) => before.order.rowOf(slot) < bottom);
      this.removedColumns = this.removedColumns.filter((key) => sheetIndexOfColumn(before, { key }) < right);
    }
    this.formattedColumns = [...sheet.updatedColumns.keys()].filter(isLoose(after));
    this.hasMovedColumns = [...sheet.movedColumns].some(isLoose(after));
    this.movedRows = tables.some(({ movedRows }) => movedRows > 0) ? 0 : sheet.movedRows;
    for (const key of sheet.addedColumns)
      this.#noteCells(key, writtenBetween(undefined, sheet.columnsAfter.get(key) as SheetColumn));
    for (const [key, written] of sheet.written) if (!sheet.addedColumns.has(key)) this.#noteCells(key, written);
  }

  get rowsAffected(): number {
    return Math.max(this.changedRows.size, this.movedRows) + this.addedRows.length + this.removedRows.length;
  }

  #noteCells(key: string, { content, styles, hasFormulas }: WrittenCells): void {
    const { after, tables, columnsAfter } = this.sheet;
    const { fields } = columnsAfter.get(key) as SheetColumn;
    const owners = tables.flatMap((changes) => {
      const { id, before, after: table, addedColumns, updatedColumns } = changes;
      if (!table || !(id in fields) || (!before && table.def.origin !== 'declared')) return [];
      // A header cell that changes with its column's name is told of as that.
      const isNamed = addedColumns.has(fields[id].id) || updatedColumns.get(fields[id].id)?.includes('header');
      return { order: table.order, header: isNamed && table.def.hasHeader ? table.def.above : undefined };
    });
    const looseOf = (slots: Slots): Slots =>
      owners.some(({ order }) => order.present(slots) === slots)
        ? new Uint32Array(0)
        : filterSlots(
            slots,
            (slot) => !owners.some(({ order, header }) => slot === header || order.has(slot)) && after.order.has(slot),
          );
    for (const slots of content.map(looseOf)) {
      addTo(this.cells, key, slots);
      this.changedRows.addAll(slots);
      if (hasFormulas && slots.length > 0) this.formulaColumns.add(key);
    }
    for (const slots of styles) addTo(this.styledCells, key, looseOf(slots));
  }
}
