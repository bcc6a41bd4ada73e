import { isSameData } from '../../base/same.js';
import { setFormulas } from '../../store/edits.js';
import { isFilled } from '../../store/filled-cells.js';
import type { CellStyle } from '../../store/looks/style.js';
import { readableColumns, tableById } from '../../store/lookup.js';
import { filterSlots, type Slot, type Slots } from '../../store/rows/slots.js';
import { rowShapes } from '../../store/tables/finding/row-shapes.js';
import { isTotalsRow } from '../../store/tables/finding/totals-row.js';
import { reachArea } from '../../store/tables/grow.js';
import { holdsEntries, type Column, type Table } from '../../store/tables/table.js';
import type { CellFormula } from '../../store/workbook.js';
import type { Area } from '../../values/address.js';
import type { EffectType, WriteContext } from '../define.js';

const ROWS_NEAR = 100;

/** The records that new ones take after: those on either side of them or, at an end of the table, the two nearest. */
function neighboursOf({ order, def }: Table, slots: Slots): Slot[] {
  const [first, end] = [order.rowOf(slots[0]), order.rowOf(slots[0]) + slots.length];
  const rows = [first - 1, end, first - 2, end + 1].filter((row) => row >= 0 && row < order.count).slice(0, 2);
  // One record shows no pattern, except in Excel's tables, where a formula always fills its column.
  return rows.length === 2 || def.origin === 'excel' ? rows.map((row) => order.slotAt(row)) : [];
}

function common<T>([first, ...others]: readonly (T | undefined)[]): T | undefined {
  return others.every((other) => isSameData(other, first)) ? first : undefined;
}

/** The number format of the numbers nearest to some new records, which holds though their rows look different or have gaps. */
function numberStyleNear({ order }: Table, { styles, values }: Column, slots: Slots): CellStyle | undefined {
  if (styles.size === 0) return undefined;
  const row = order.rowOf(slots[0]);
  const [above, below] = [
    order.slotsBetween(Math.max(0, row - ROWS_NEAR), row),
    order.slotsBetween(row + slots.length, row + slots.length + ROWS_NEAR),
  ];
  const numbers = [...above.toReversed(), ...below].filter((slot) => typeof values.get(slot) === 'number');
  const numberFormat = common(numbers.slice(0, 2).map((slot) => styles.get(slot)?.numberFormat));
  return numberFormat === undefined ? undefined : { numberFormat };
}

/**
 * The columns in which the neighbours of some new records share something, each with what they share. Those where the
 * caller may not have the `effect` are left out, so that this never has the records refused.
 */
function sharedByNeighbours<T>(
  { edit, byAgent, allows }: WriteContext,
  given: Table,
  slots: Slots,
  effect: EffectType,
  read: (column: Column, neighbours: readonly Slot[], table: Table) => T | undefined,
): [Column, T][] {
  const table = edit.table(given);
  if (slots.length === 0) return [];
  const neighbours = neighboursOf(table, slots);
  const isAllowed = ({ id, agentWritable, editable }: Column): boolean =>
    editable !== false &&
    !(byAgent && agentWritable === false) &&
    allows({ type: effect, sheet: table.sheet.name, columnIds: [id], rowCount: slots.length });
  return readableColumns(table).flatMap((column): [Column, T][] => {
    const shared = read(column, neighbours, table);
    return shared !== undefined && isAllowed(column) ? [[column, shared]] : [];
  });
}

/** `records` are those of the new rows that get them. */
function continueFormulas(context: WriteContext, table: Table, slots: Slots, records = slots): void {
  const shared = sharedByNeighbours(context, table, slots, 'grid.set_formula', ({ formulas }, near) =>
    common(near.map((slot) => formulas.get(slot))),
  );
  for (const [column, formula] of shared) {
    if (formula.saved || !holdsEntries(column)) continue;
    const blank = filterSlots(records, (slot) => !isFilled(column, slot));
    const cells = { sheetId: table.sheet.id, columnKey: column.key, slots: blank };
    setFormulas(context.edit, cells, new Array<CellFormula>(blank.length).fill(formula));
  }
}

function continueStyles(context: WriteContext, table: Table, slots: Slots): void {
  const shared = sharedByNeighbours(
    context,
    table,
    slots,
    'grid.set_format',
    (column, near, now) => common(near.map((slot) => column.styles.get(slot))) ?? numberStyleNear(now, column, slots),
  );
  for (const [column, style] of shared) {
    const plain = filterSlots(slots, (slot) => column.styles.get(slot) === undefined);
    const cells = { sheetId: table.sheet.id, columnKey: column.key, slots: plain };
    context.edit.apply({ kind: 'styles', ...cells, styles: new Array<CellStyle>(plain.length).fill(style) });
  }
}

/** Gives a run of new records the cell formula and the style that their neighbours share in a column, as Excel's calculated columns do. */
export function continueColumns(context: WriteContext, table: Table, slots: Slots): void {
  continueFormulas(context, table, slots);
  continueStyles(context, table, slots);
}

/** Whether a table's last row is its totals, or a remark: one label, under a number. */
function endsInOtherRow({ sheet, records }: Table): boolean {
  if (isTotalsRow(sheet, { ...records, bottom: records.bottom - 1 })) return true;
  const shapes = rowShapes(sheet, { ...records, top: records.bottom - 2 });
  if (shapes.length < 2 || shapes[1].filled > 1) return false;
  return shapes[0].kinds[shapes[1].kinds.indexOf('label')] === 'number';
}

/** {@link reachArea}, with the columns of each table continued in the rows that it takes in. */
export function reachRecords(context: WriteContext, sheetId: string, area: Area): void {
  for (const { table, slots } of reachArea(context.edit, sheetId, area)) {
    continueStyles(context, table, slots);
    // Only what is entered tells a record from a total, which a record's formulas would falsify.
    context.afterwards(() => {
      const grown = tableById(context.edit.workbook, table.id);
      if (!grown) return;
      const added = grown.order.present(slots);
      continueFormulas(context, grown, added, endsInOtherRow(grown) ? added.slice(0, -1) : added);
    });
  }
}
