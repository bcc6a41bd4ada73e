import { SheetGrid } from './sheet-grid.js';

export type { Feature, Features } from '../../src/controller/policy/features.js';
export type { SelectedRecords } from '../../src/controller/view/selected-records.js';
export type { Option, OptionSearch } from '../../src/values/labels.js';
export type { Point } from './canvas/layout.js';
export type {
  CellContent,
  CellPainter,
  CellType,
  ClickedCell,
  EditedCell,
  MeasuredCell,
  PaintedCell,
  PointedCell,
} from './cell-types/cell-type.js';
export { GridRegistry, gridRegistryContext, type GridHost } from '../context.js';
export {
  GridCellClickEvent,
  GridChangeEvent,
  GridDownloadEvent,
  GridMenuEvent,
  GridOpenEvent,
  GridSelectionEvent,
  type GridMenuDetail,
  type GridChangeDetail,
} from './events.js';
export type { MenuItem, Menu } from './panels/widgets/menu-item.js';
export type { GridStrings } from './strings.js';
export type { ColorToken } from './canvas/theme.js';
export type { MenuRequest } from './grid.js';
export { SheetGrid };

if (!customElements.get('sheet-grid')) customElements.define('sheet-grid', SheetGrid);

declare global {
  interface HTMLElementTagNameMap {
    'sheet-grid': SheetGrid;
  }
}
