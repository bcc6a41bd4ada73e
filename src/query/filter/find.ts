import { firstIndexWhere } from '../../base/search-sorted.js';
import { cellFormulaText } from '../../formula/formula-of-cell.js';
import type { Conventions } from '../../store/cell-style.js';
import { indexesWhere, pickSlots, slotRange, type Slot, type Slots } from '../../store/rows/slots.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import { sheetIndexOfColumn, splitByTable, type Column } from '../../store/tables/table.js';
import type { Sheet, SheetColumn } from '../../store/workbook.js';
import { LastAnswer } from '../view/last-answer.js';
import { markedSlots } from './scan.js';
import { markShown } from './shown-text.js';
import { patternOf, type TextSought } from './text-test.js';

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

interface Sought extends TextSought {
  /** A formula's text is searched in place of its result. */
  readonly formulas?: boolean;
}

/** The cells that are searched: these rows of these columns, less those that `isWithin` leaves out. */
interface Searched<Of extends SheetColumn> {
  readonly sheet: Sheet;
  readonly columns: readonly Of[];
  readonly slots: Slots;
  readonly isWithin?: (column: SheetColumn, slot: Slot) => boolean;
}

function markMatches(
  { sheet, isWithin }: Searched<SheetColumn>,
  column: Column,
  slots: Slots,
  sought: Sought,
  conventions: Conventions,
): Uint8Array {
  if (column.isForbidden) return new Uint8Array(slots.length);
  const marks = markShown(column, slots, sought, conventions);
  if (sought.formulas && (column.formulas.size > 0 || column.formula)) {
    const pattern = patternOf(sought);
    slots.forEach((slot, i) => {
      const formula = cellFormulaText(sheet, column, slot);
      if (formula) marks[i] = Number(pattern.test(formula));
    });
  }
  return isWithin ? marks.map((mark, i) => mark && Number(isWithin(column, slots[i]))) : marks;
}

function keyOf(
  { sheet, columns, slots, isWithin }: Searched<SheetColumn>,
  sought: Sought,
  { locale, settings }: Conventions,
): unknown[] {
  return [JSON.stringify(sought), locale, settings, sheet, ...columns, slots, isWithin];
}

/** The cells of a table's records that show the text. */
export function findCells(searched: Searched<Column>, sought: Sought, conventions: Conventions): Matches {
  const { columns, slots } = searched;
  const mark = (column: Column): Uint8Array => markMatches(searched, column, slots, sought, conventions);
  return lastMatches.get(keyOf(searched, sought, conventions), () => new Matches(columns.map(mark), slots.length));
}

/** The same for a sheet's cells, each as its own table or none shows it. Those that the reader may not see never match. */
export function findOnSheet(searched: Searched<SheetColumn>, sought: Sought, conventions: Conventions): Matches {
  const { sheet, columns, slots } = searched;
  const mark = (column: Column, among: Slots): Uint8Array => markMatches(searched, column, among, sought, conventions);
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
  return lastMatches.get(keyOf(searched, sought, conventions), () => new Matches(marksByColumn(), slots.length));
}
