import type { ScreenCell } from '../../../src/operations/view/selection.js';
import type { Slot } from '../../../src/store/rows/slots.js';
import type { Column } from '../../../src/store/tables/table.js';
import { faceOf } from '../canvas/cell-text.js';
import type { Rect, Point } from '../canvas/layout.js';
import type { Sizing } from '../canvas/sizes.js';
import { CELL_STRINGS } from '../cell-strings.js';
import { obstacleTo } from '../input/edit-target.js';
import { dataCellAt, isSameCell } from '../ranges.js';
import { typeWith } from './built-in.js';
import type { PointedCell } from './cell-type.js';
import { contained, contentOf } from './content.js';

export type DataCell = { readonly slot: Slot; readonly column: Column };

export function pointedCell(
  { screen, theme, looks }: Sizing,
  place: ScreenCell,
  { slot, column }: DataCell,
  { width, height }: Pick<Rect, 'width' | 'height'>,
): PointedCell {
  const shown = screen.cell(slot, column);
  return {
    ...contentOf(screen, slot, column, shown),
    textWidth: theme.measurer(looks?.faceOf(shown.style) ?? faceOf(shown.style)).width(shown.text.slice(0, 200)),
    width,
    height,
    isRtl: theme.isRtl,
    isActive: isSameCell(screen.selection.active, place),
    isEditable: obstacleTo(screen, CELL_STRINGS, place) === undefined,
  };
}

/** Where a point of the canvas is in a cell, if the cell's type answers clicks there. */
export function controlAt(sizing: Sizing, place: ScreenCell, rect: Rect, { x, y }: Point): Point | undefined {
  const cell = dataCellAt(sizing.screen, place);
  const type = cell && typeWith('click', sizing.screen, cell.column);
  if (!cell || !type) return undefined;
  const point = { x: sizing.theme.isRtl ? rect.x + rect.width - x : x - rect.x, y: y - rect.y };
  const isHit = (): boolean => type.hit?.(pointedCell(sizing, place, cell, rect), point) ?? true;
  return contained(type, cell.column, isHit) ? point : undefined;
}
