import type { SheetColumn } from '../../../src/store/workbook.js';
import { spansOf } from '../canvas/layout.js';
import { autoFitWidth, screenWidthsOf } from '../canvas/sizes.js';
import type { Surface } from '../canvas/surface.js';
import type { BareGrid } from '../grid.js';
import { columnLabel, slotAt } from '../ranges.js';

/**
 * Gives columns widths, by key. A fixed table's go in its view, which needs no right to write and adds no undo step, and so
 * does one that a view overrides already. The others go in the sheet or, where the person may not change it, stay on screen.
 */
export async function setWidths(
  grid: BareGrid,
  widths: readonly (readonly [key: string, width: number])[],
): Promise<void> {
  const { screen, controller } = grid;
  const left = new Map(widths);
  for (const { table, spec } of screen.views) {
    const own = table.columns.filter(
      ({ id, key }) => left.has(key) && (table === screen.fixedTable || Object.hasOwn(spec.widths, id)),
    );
    if (own.length === 0) continue;
    const given = Object.fromEntries(own.map(({ id, key }) => [id, left.get(key)]));
    for (const { key } of own) left.delete(key);
    await grid.run('grid_set_view', { table: table.id, widths: { ...spec.widths, ...given } });
  }
  if (left.size === 0) return;
  const { chosen } = screenWidthsOf(screen);
  const letters = screen.columns.flatMap((column, index) =>
    left.has(column.key) ? [[columnLabel(screen, index), left.get(column.key)] as const] : [],
  );
  for (const [key, width] of left) chosen.set(key, width);
  const { ok } = await controller.execute('grid_resize_columns', { widths: Object.fromEntries(letters) });
  if (ok) for (const key of left.keys()) chosen.delete(key);
  grid.refresh();
}

export function autoFit(grid: BareGrid, surface: Surface, columns: readonly SheetColumn[]): void {
  const { screen } = grid;
  const inSight = Uint32Array.from(
    spansOf(surface.layout?.rows ?? []).flatMap(({ index }) => slotAt(screen, index) ?? []),
  );
  void setWidths(
    grid,
    columns.map((column) => [column.key, autoFitWidth(surface.sizing, column, inSight)]),
  );
}
