import { buildViewRows } from '../../../src/query/view/view.js';
import type { RowId } from '../../../src/store/rows/row-ids.js';
import type { Slot } from '../../../src/store/rows/slots.js';
import type { PanelContext } from './panel-context.js';

/** Turns to the page of a row that passes the filter, with all groups open if its own is closed. False if it doesn't pass. */
export async function bringIntoView(context: PanelContext, slot: Slot): Promise<boolean> {
  const { screen } = context;
  const { spec, rows, workbook, sheet } = screen;
  if (rows.rowOf(slot) >= 0) return true;
  const position = rows.slots.indexOf(slot);
  if (position < 0) return false;
  const collapsed = { all: false, except: [] };
  const line =
    spec.groupBy.length > 0
      ? buildViewRows({ workbook, sheet }, { ...spec, collapsed, page: null }).rowOf(slot)
      : position;
  const page = spec.page && { ...spec.page, index: Math.floor(Math.max(0, line - rows.pinnedCount) / spec.page.size) };
  await context.setView({ collapsed, page });
  return screen.rows.rowOf(slot) >= 0;
}

/** Selects a cell and scrolls to it, on whichever page and in whichever group it is. */
export async function showCell(
  context: PanelContext,
  { rowId, columnId }: { rowId: RowId; columnId: string },
): Promise<void> {
  if (await bringIntoView(context, context.screen.sheet.rowIds.slotOf(rowId)))
    await context.run('grid_select', { rowId, columnId });
}
