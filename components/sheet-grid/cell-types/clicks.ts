import type { Screen } from '../../../src/controller/view/screen.js';
import { readRow } from '../../../src/operations/rows/read-rows.js';
import { selectCell, type ScreenCell } from '../../../src/operations/view/selection.js';
import { recordTableAt } from '../../../src/store/tables/table.js';
import type { Point } from '../canvas/layout.js';
import type { Surface } from '../canvas/surface.js';
import { GridCellClickEvent } from '../events.js';
import type { BareGrid } from '../grid.js';
import { EditTarget } from '../input/edit-target.js';
import { dataCellAt, isSameCell } from '../ranges.js';
import { typeWith } from './built-in.js';
import type { ClickedCell } from './cell-type.js';
import { contained, contentOf, entryOf } from './content.js';
import { pointedCell, type DataCell } from './hit.js';

function recordAt(screen: Screen, { slot, column }: DataCell): ClickedCell['row'] {
  const table = recordTableAt(screen.sheet, column, slot);
  return table ? readRow(table, table.columns, slot) : { id: screen.sheet.rowIds.idOf(slot) };
}

/** Has the active cell's type answer a click, or Space. False if it doesn't. */
export function clickControl(grid: BareGrid, surface: Surface, point?: Point): boolean {
  const { screen } = grid;
  const { active } = screen.selection;
  const cell = dataCellAt(screen, active);
  const type = cell && typeWith('click', screen, cell.column);
  if (!cell || !type) return false;
  const { slot, column } = cell;
  const target = new EditTarget(screen, active);
  // The host may answer later, when the person has gone elsewhere or the rows have moved.
  const goBack = (): boolean => {
    const place = target.locate(grid.screen);
    if (place && !isSameCell(place, grid.screen.selection.active)) grid.screen.select(selectCell(place));
    return place !== undefined;
  };
  const clicked: ClickedCell = {
    ...pointedCell(surface.sizing, active, cell, surface.rectOf(active) ?? { width: 0, height: 0 }),
    row: recordAt(screen, cell),
    formula: screen.formulaAt(slot, column),
    setValue: async (value) =>
      goBack()
        ? grid.run('grid_enter_text', { text: entryOf(screen, slot, column, value), activeCellOnly: true })
        : { ok: false, code: 'not_found', message: grid.strings.editedRowGone },
    openEditor: () => void (goBack() && grid.editor.open()),
  };
  return contained(type, column, () => type.click?.(clicked, point)) !== false;
}

/** Tells the host of a click on a cell. False if the host cancels what the cell would do. */
export function announceClick({ screen, element }: BareGrid, place: ScreenCell): boolean {
  const cell = dataCellAt(screen, place);
  if (!cell) return true;
  const detail = { ...contentOf(screen, cell.slot, cell.column), row: recordAt(screen, cell) };
  return element.dispatchEvent(new GridCellClickEvent(detail));
}
