import { firstIndexWhere } from '../../base/search-sorted.js';
import type { Conventions } from '../../store/cell-style.js';
import { indexesWhere, pickSlots, slotRange, type Slots } from '../../store/rows/slots.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import { sheetIndexOfColumn, splitByTable, type Column } from '../../store/tables/table.js';
import type { Sheet, SheetColumn } from '../../store/workbook.js';
import { LastAnswer } from '../view/last-answer.js';
import { markedSlots } from './scan.js';
import { markShown } from './shown-text.js';
import type { TextSought } from './text-test.js';

/** A cell, by its indexes in the lists of rows and columns that were searched. */
export interface Place {
  readonly row: number;
  readonly column: number;
}

/** The cells that hold a text, numbered row by row from 0. */
class Matches {
  /** For each column, the ascending indexes of its matching rows. */
  readonly #rows: readonly Uint32Array[];
  readonly #height: number;
  readonly total: number;

  constructor(marks: Iterable<Uint8Array>, height: number) {
    this.#height = height;
    this.#rows = Array.from(marks, (inColumn) => markedSlots(slotRange(0, height), inColumn));
    this.total = this.#rows.reduce((sum, rows) => sum + rows.length, 0);
  }

  /** How many matches come before a cell. */
  countBefore({ row, column }: Place): number {
    const isAtOrAfter = (other: number, otherColumn: number): boolean =>
      other > row || (other === row && otherColumn >= column);
    return this.#rows.reduce((sum, rows, at) => sum + firstIndexWhere(rows.length, (i) => isAtOrAfter(rows[i], at)), 0);
  }

  /** The match with this number. */
  at(index: number): Place {
    const row = firstIndexWhere(
      this.#height,
      (candidate) => this.countBefore({ row: candidate + 1, column: 0 }) > index,
    );
    const column = firstIndexWhere(
      this.#rows.length,
      (candidate) => this.countBefore({ row, column: candidate + 1 }) > index,
    );
    return { row, column };
  }
}

const lastMatches = new LastAnswer<Matches>();

/** The cells of these columns and rows that show the text. */
export function findCells(
  columns: readonly Column[],
  slots: Slots,
  sought: TextSought,
  conventions: Conventions,
): Matches {
  return lastMatches.get(
    [JSON.stringify(sought), conventions.locale, conventions.settings, ...columns, slots],
    () =>
      new Matches(
        columns.map((column) => markShown(column, slots, sought, conventions)),
        slots.length,
      ),
  );
}

/** The same for a sheet's cells, each as its own table or none shows it. Those that the reader may not see never match. */
export function findOnSheet(
  { sheet, columns, slots }: { sheet: Sheet; columns: readonly SheetColumn[]; slots: Slots },
  sought: TextSought,
  conventions: Conventions,
): Matches {
  const mark = (column: Column, among: Slots): Uint8Array =>
    column.isForbidden ? new Uint8Array(among.length) : markShown(column, among, sought, conventions);
  function* marksByColumn(): Generator<Uint8Array> {
    // Nearly all rows are records of the main table, so all are scanned as such, and then the few others again.
    const main = mainTableOf(sheet);
    const others = indexesWhere(slots, (slot) => !main.order.has(slot));
    for (const column of columns) {
      const inMain = main.columns.find(({ key }) => key === column.key);
      const marks = inMain ? mark(inMain, slots) : new Uint8Array(slots.length);
      const rest = inMain ? others : slotRange(0, slots.length);
      for (const run of splitByTable(sheet, sheetIndexOfColumn(sheet, column), pickSlots(slots, rest))) {
        mark(run.column, run.slots).forEach((isMarked, i) => (marks[rest[run.indexes?.[i] ?? i]] = isMarked));
      }
      yield marks;
    }
  }
  return lastMatches.get(
    [JSON.stringify(sought), conventions.locale, conventions.settings, sheet, ...columns, slots],
    () => new Matches(marksByColumn(), slots.length),
  );
}
