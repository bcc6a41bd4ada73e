import type { Screen } from '../../../src/controller/view/screen.js';
import { followTrail, type ShiftTrail } from '../../../src/controller/view/shift-trail.js';
import type { ScreenCell } from '../../../src/operations/view/selection.js';
import type { RowId, RowIds } from '../../../src/store/rows/row-ids.js';
import type { Slot } from '../../../src/store/rows/slots.js';
import type { Column } from '../../../src/store/tables/table.js';
import type { CellStrings } from '../cell-strings.js';
import { shownColumnAt, slotAt } from '../ranges.js';
import { entryColumnAt } from '../table-columns.js';

/** The cell being edited, held by identity and not by position, so that a sort or an agent's change can't swap it. */
export class EditTarget {
  readonly sheetId: string;
  readonly #rowIds: RowIds;
  readonly #slot: Slot | undefined;
  /** A database row's slot can be reused for another row, so the id is kept too. */
  readonly #rowId: RowId | undefined;
  readonly #columnKey: string | undefined;
  readonly #trail: ShiftTrail;
  /** For a ghost cell: how far past the edge it lies. */
  readonly #beyond: ScreenCell;

  constructor(screen: Screen, { row, column }: ScreenCell) {
    this.sheetId = screen.sheet.id;
    this.#rowIds = screen.sheet.rowIds;
    this.#slot = slotAt(screen, row);
    this.#rowId = this.#presentId;
    this.#columnKey = shownColumnAt(screen, column)?.key;
    this.#trail = screen.trail;
    this.#beyond = { row: row - screen.rows.count, column: column - screen.columns.length };
  }

  get #presentId(): RowId | undefined {
    return this.#slot === undefined ? undefined : this.#rowIds.givenId(this.#slot);
  }

  /** Where the cell is now, unless it is no longer shown. */
  locate({ sheet, rows, columns, trail }: Screen): ScreenCell | undefined {
    // A row keeps its slot when the server gives it another id.
    const isSameRow =
      this.#rowId === undefined || this.#presentId === this.#rowId || sheet.rowIds.slotOf(this.#rowId) === this.#slot;
    if (sheet.rowIds !== this.#rowIds || !isSameRow) return undefined;
    const now = followTrail({ key: this.#columnKey ?? '', slot: this.#slot ?? -1 }, this.#trail, trail);
    if (!now) return undefined;
    const row = this.#slot === undefined ? rows.count + this.#beyond.row : rows.rowOf(now.slot);
    const column =
      this.#columnKey === undefined
        ? columns.length + this.#beyond.column
        : columns.findIndex(({ key }) => key === now.key);
    return row < 0 || column < 0 ? undefined : { row, column };
  }
}

/** Why the host's rules keep the person from a column's cell in a row, or in the new row that typing would add. */
function readOnlyReason(screen: Screen, strings: CellStrings, column: Column, slot?: Slot): string | undefined {
  const objection = screen.objectionToEditing(column, slot);
  return objection === '' ? strings.readOnlyCell(column.header) : objection;
}

/** Why a cell can't be edited: a message, or empty text where it is no cell at all. */
export function obstacleTo(screen: Screen, strings: CellStrings, cell: ScreenCell): string | undefined {
  const [slot, column] = [slotAt(screen, cell.row), shownColumnAt(screen, cell.column)];
  if (screen.isReadOnly) return strings.readOnlySheet;
  if (slot === undefined && cell.row < screen.rows.count) return '';
  const isInDraft =
    (slot !== undefined && screen.rowMark(slot, column) === 'added') ||
    (column && screen.columnMark(column) === 'added');
  if (isInDraft) return strings.proposedCell;
  const bound = entryColumnAt(screen, cell);
  if (bound?.formula !== undefined) return strings.computedColumn(bound.header);
  return bound && readOnlyReason(screen, strings, bound, slot);
}
