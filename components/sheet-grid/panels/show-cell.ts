import { buildViewRows } from '../../../src/query/view/view.js';
import type { Slot } from '../../../src/store/rows/slots.js';
import { parseCell } from '../../../src/values/address.js';
import type { PanelContext } from './panel-context.js';

/** Turns to the page of a row that passes the filter, with all groups open if its own is closed. False if it doesn't pass. */
export async function bringIntoView(context: PanelContext, slot: Slot): Promise<boolean> {
  const { screen } = context;
  if (screen.rows.rowOf(slot) >= 0) return true;
  const view = screen.views.find(({ rows }) => rows.rowOf(slot) < 0 && rows.slots.includes(slot));
  if (!view) return false;
  const { table, spec, rows } = view;
  const collapsed = { all: false, except: [] };
  const line =
    spec.groupBy.length > 0
      ? buildViewRows({ workbook: screen.workbook, table }, { ...spec, collapsed, page: null }).rowOf(slot)
      : rows.slots.indexOf(slot);
  const page = spec.page && { ...spec.page, index: Math.floor(Math.max(0, line - rows.pinnedCount) / spec.page.size) };
  await context.on(table).setView({ collapsed, page });
  return screen.rows.rowOf(slot) >= 0;
}

/** Selects a cell by its address and scrolls to it, on whichever page and in whichever group it is. */
export async function showCell(context: PanelContext, cell: string): Promise<void> {
  const row = parseCell(cell)?.row ?? 0;
  if (await bringIntoView(context, context.screen.sheet.order.slotAt(row)))
    await context.run('grid_select', { range: cell });
}
