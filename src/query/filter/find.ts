import { firstIndexWhere } from '../../base/search-sorted.js';
import { slotRange, type Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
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

  constructor(columns: readonly Column[], slots: Slots, sought: TextSought, locale: string) {
    this.#height = slots.length;
    this.#rows = columns.map((column) => {
      const marks = markShown(column, slots, sought, locale);
      return markedSlots(slotRange(0, slots.length), marks);
    });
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
export function findCells(columns: readonly Column[], slots: Slots, sought: TextSought, locale: string): Matches {
  return lastMatches.get(
    [JSON.stringify(sought), locale, ...columns, slots],
    () => new Matches(columns, slots, sought, locale),
  );
}
