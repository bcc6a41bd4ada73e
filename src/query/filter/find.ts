import { firstIndexWhere } from '../../base/search-sorted.js';
import { inSteps, reporting, type Sliced } from '../../base/slices.js';
import { cellFormulaText } from '../../formula/formula-of-cell.js';
import type { Conventions } from '../../store/cell-style.js';
import { findingIndexes, pickSlots, slotRange, type Slot, type Slots } from '../../store/rows/slots.js';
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

  constructor(rows: readonly Uint32Array[], height: number) {
    this.#height = height;
    this.#rows = rows;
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

function* markMatches(
  { sheet, isWithin }: Searched<SheetColumn>,
  column: Column,
  slots: Slots,
  sought: Sought,
  conventions: Conventions,
): Sliced<Uint8Array> {
  if (column.isForbidden) return new Uint8Array(slots.length);
  const marks = yield* markShown(column, slots, sought, conventions);
  if (sought.formulas && (column.formulas.size > 0 || column.formula)) {
    const pattern = patternOf(sought);
    yield* inSteps(slots.length, (from, to) => {
      for (let i = from; i < to; i++) {
        const formula = cellFormulaText(sheet, column, slots[i]);
        if (formula) marks[i] = Number(pattern.test(formula));
      }
    });
  }
  return isWithin ? marks.map((mark, i) => mark && Number(isWithin(column, slots[i]))) : marks;
}

function matchesOf<Of extends SheetColumn>(
  { sheet, columns, slots, isWithin }: Searched<Of>,
  sought: Sought,
  { locale, settings }: Conventions,
  mark: (column: Of) => Sliced<Uint8Array>,
): Sliced<Matches> {
  return lastMatches.get([JSON.stringify(sought), locale, settings, sheet, ...columns, slots, isWithin], function* () {
    const rows: Uint32Array[] = [];
    for (const column of columns)
      rows.push(markedSlots(slotRange(0, slots.length), yield* reporting(rows.length / columns.length, mark(column))));
    return new Matches(rows, slots.length);
  });
}

/** The cells of a table's records that show the text. */
export function findCells(searched: Searched<Column>, sought: Sought, conventions: Conventions): Sliced<Matches> {
  return matchesOf(searched, sought, conventions, (column) =>
    markMatches(searched, column, searched.slots, sought, conventions),
  );
}

/** The same for a sheet's cells, each as its own table or none shows it. Those that the reader may not see never match. */
export function findOnSheet(
  searched: Searched<SheetColumn>,
  sought: Sought,
  conventions: Conventions,
): Sliced<Matches> {
  const { sheet, slots } = searched;
  const mark = (column: Column, among: Slots): Sliced<Uint8Array> =>
    markMatches(searched, column, among, sought, conventions);
  // Nearly all rows are records of the main table, so all are scanned as such, and then the few others again.
  const main = mainTableOf(sheet);
  let others: Uint32Array | undefined;
  return matchesOf(searched, sought, conventions, function* (column) {
    others ??= yield* findingIndexes(slots, (slot) => !main.order.has(slot));
    const inMain = main.columns.find(({ key }) => key === column.key);
    const marks = inMain ? yield* mark(inMain, slots) : new Uint8Array(slots.length);
    const rest = inMain ? others : slotRange(0, slots.length);
    for (const run of splitByTable(sheet, sheetIndexOfColumn(sheet, column), pickSlots(slots, rest))) {
      const own = yield* mark(run.column, run.slots);
      own.forEach((isMarked, i) => (marks[rest[run.indexes?.[i] ?? i]] = isMarked));
    }
    return marks;
  });
}
