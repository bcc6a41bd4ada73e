import { findCoded, repeatCell, type Cells } from '../../store/vectors/cells.js';
import type { Slots } from '../../store/rows/slots.js';
import type { Workbook } from '../../store/workbook.js';
import type { Area } from '../../values/address.js';
import { ERRORS, type Scalar } from '../../values/scalar.js';
import { Abort } from '../runtime.js';
import { LiveColumn } from './live-column.js';

/** Some stored rows of a column, end left out. */
export interface Stretch {
  readonly column: LiveColumn;
  readonly top: number;
  readonly bottom: number;
}

/** A workbook as formulas see it while they are being computed. Sheets and columns go by position. */
export class LiveWorkbook {
  /** The first stale cells that the running formula has read. Its result is void until they are computed. */
  awaited?: Stretch;
  readonly columns: (LiveColumn | undefined)[][];

  constructor(readonly workbook: Workbook) {
    this.columns = workbook.sheets.map((sheet) => new Array<undefined>(sheet.columns.length).fill(undefined));
  }

  /** A column, unless it is past the sheet's edge. */
  column(sheet: number, index: number): LiveColumn | undefined {
    const live = this.columns[sheet];
    if (index >= live.length) return undefined;
    if (live[index]) return live[index];
    const { columns, order } = this.workbook.sheets[sheet];
    return (live[index] = new LiveColumn(sheet, index, columns[index], order));
  }
}

/** What stands between formulas and the cells that they read. */
export interface ReadHooks {
  /** Sees each read before it happens, and may abort the formula. */
  readonly before?: (column: LiveColumn, top: number, bottom: number) => void;
  /** Sees each read once the values are there, and may abort the formula. */
  readonly after?: (column: LiveColumn, top: number, bottom: number) => void;
  /** Sees each look at which of a sheet's rows are filtered out, and may abort the formula. */
  readonly beforeFilter?: (sheet: number) => void;
  /** The cells that the formula in a cell has spilled into. */
  readonly spillAt: (column: LiveColumn, row: number) => Area | undefined;
}

const WAIT = new Abort(ERRORS.busy);

/** The one way by which formulas read cells. */
export class Reader {
  constructor(
    readonly book: LiveWorkbook,
    readonly hooks: ReadHooks,
  ) {}

  value(sheet: number, index: number, row: number): Scalar {
    const column = this.book.column(sheet, index);
    if (!column || row >= column.order.count) return null;
    this.hooks.before?.(column, row, row + 1);
    if (column.stale?.has(row)) {
      // Returning a placeholder is far cheaper than throwing, which a chain of formulas that read downward would do in
      // every row.
      this.book.awaited ??= { column, top: row, bottom: row + 1 };
      return ERRORS.busy;
    }
    this.hooks.after?.(column, row, row + 1);
    return column.get(row);
  }

  /** Cells that are known not to be stale. A hook that objects to any row of the column aborts the whole read. */
  gather(sheet: number, index: number, slots: Slots): Cells {
    const column = this.book.column(sheet, index);
    if (!column) return repeatCell(null, 1);
    this.hooks.before?.(column, 0, column.order.count);
    const cells = column.vector.gather(slots);
    if (this.hooks.after && findCoded(cells, (value) => value === ERRORS.denied) >= 0) throw WAIT;
    return cells;
  }

  /** Readies rows that exist for reading, or aborts the formula until they are computed. */
  open(column: LiveColumn, top: number, bottom: number): void {
    this.hooks.before?.(column, top, bottom);
    if (column.stale && column.stale.next(top, bottom) >= 0) this.book.awaited ??= { column, top, bottom };
    if (this.book.awaited) throw WAIT;
    this.hooks.after?.(column, top, bottom);
  }
}
