import type { Column } from '../../store/tables/table.js';
import type { ViewSpec } from './view-types.js';

/**
 * A column's width in pixels, unless it is left to fit its cells. The column holds the sheet's own width. A view may
 * override it, since resizing has to work under `readOnly`, differ between saved views and go away on `reset`.
 */
export function columnWidth({ id, width }: Pick<Column, 'id' | 'width'>, { widths }: ViewSpec): number | undefined {
  return Object.hasOwn(widths, id) ? widths[id] : width;
}
