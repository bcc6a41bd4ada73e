import type { ScreenCell } from '../../../src/operations/view/selection.js';
import type { Column } from '../../../src/store/tables/table.js';
import { isDateType } from '../../../src/values/scalar.js';
import { cellTypeStyles } from '../../../styles/sheet-grid/cell-types.js';
import type { Point } from '../canvas/layout.js';
import type { Surface } from '../canvas/surface.js';
import type { CellChoices, Grid, GridFeature } from '../grid.js';
import type { CellEditor } from '../input/cell-editor.js';
import { hostTypeOf } from './built-in.js';
import { announceClick, clickControl } from './clicks.js';
import { dateType } from './date.js';
import { ElementEditor } from './element-editor.js';
import { OptionSearch } from './option-search.js';

declare module '../grid.js' {
  interface BareGrid {
    /** Set once their feature has loaded. */
    cellTypes?: CellTypes;
  }
}

/** What cell types do when the person acts. Drawing them is in the first download. */
export class CellTypes implements GridFeature {
  readonly styles = cellTypeStyles;
  readonly #grid: Grid;
  readonly #search: OptionSearch;

  constructor(grid: Grid) {
    this.#grid = grid;
    this.#search = new OptionSearch(grid);
  }

  hostUpdated(): void {
    this.#search.follow();
  }

  choicesAt(): CellChoices | undefined {
    return this.#search.choices;
  }

  announceClick(cell: ScreenCell): boolean {
    return announceClick(this.#grid, cell);
  }

  clickControl(surface: Surface, point?: Point): boolean {
    return clickControl(this.#grid, surface, point);
  }

  /** The element that edits a column's cell, if that takes more than the text field. */
  editorOf(editor: CellEditor, column: Column): ElementEditor | undefined {
    const own = hostTypeOf(column);
    const type = own?.edit ? own : isDateType(column.type) ? dateType(this.#grid.strings) : undefined;
    return type && new ElementEditor(this.#grid, editor, column, type);
  }
}

export function createFeature(grid: Grid): GridFeature {
  return (grid.cellTypes = new CellTypes(grid));
}
