import type { SelectedRecords } from '../../src/controller/view/selected-records.js';
import type { Change } from '../../src/operations/change-types.js';
import type { Opened } from '../../src/files/open.js';
import type { Source } from '../../src/operations/define.js';
import type { Row } from '../../src/operations/rows/read-rows.js';
import type { CellContent } from './cell-types/cell-type.js';
import type { MenuRequest } from './grid.js';
import type { MenuItem } from './panels/widgets/menu-item.js';

export interface GridChangeDetail {
  readonly source: Source;
  readonly revision: number;
  /** Lists what changed. Nothing is built until this is called. */
  changes(limit?: number): Change[];
}

/** Follows each committed change of data. */
export class GridChangeEvent extends Event {
  constructor(readonly detail: GridChangeDetail) {
    super('grid-change', { bubbles: true, composed: true });
  }
}

/** Follows the opening of a file, and each change to how it is read. */
export class GridOpenEvent extends Event {
  constructor(readonly detail: Opened & { readonly name: string }) {
    super('grid-open', { bubbles: true, composed: true });
  }
}

/** Comes before an exported file is handed to the person. A host that cancels it delivers the file itself. */
export class GridDownloadEvent extends Event {
  constructor(readonly detail: { readonly file: Blob; readonly name: string }) {
    super('grid-download', { bubbles: true, composed: true, cancelable: true });
  }
}

/** Follows a click on a cell. A host that cancels it keeps the cell's link, checkbox or type from acting. */
export class GridCellClickEvent extends Event {
  constructor(readonly detail: CellContent & { readonly row: Row }) {
    super('grid-cell-click', { bubbles: true, composed: true, cancelable: true });
  }
}

/** Follows each change of the selection. */
export class GridSelectionEvent extends Event {
  constructor(readonly detail: SelectedRecords) {
    super('grid-selection', { bubbles: true, composed: true });
  }
}

export interface GridMenuDetail extends SelectedRecords, Pick<MenuRequest, 'kind' | 'anchor'> {
  readonly columnId?: string;
  /** The menu's sections, which a listener may change or replace. */
  items: MenuItem[][];
}

/** Comes before the menu of cells, rows or a column opens. A host that cancels it shows its own. */
export class GridMenuEvent extends Event {
  constructor(readonly detail: GridMenuDetail) {
    super('grid-menu', { bubbles: true, composed: true, cancelable: true });
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    'grid-cell-click': GridCellClickEvent;
    'grid-change': GridChangeEvent;
    'grid-download': GridDownloadEvent;
    'grid-menu': GridMenuEvent;
    'grid-open': GridOpenEvent;
    'grid-selection': GridSelectionEvent;
  }
}
