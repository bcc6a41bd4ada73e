// What is pasted: text from elsewhere, or cells of the workbook.

import { recalculate } from '../../formula/recalculate.js';
import { cellText } from '../../store/cell-style.js';
import type { Edit } from '../../store/edit.js';
import type { CellStyle } from '../../store/looks/style.js';
import type { Slot } from '../../store/rows/slots.js';
import { holdsEntries } from '../../store/tables/table.js';
import type { SheetColumn } from '../../store/workbook.js';
import type { Area } from '../../values/address.js';
import { toScalar } from '../../values/convert.js';
import { showsDay } from '../../values/number-format.js';
import type { EntryValue } from '../../values/reading/entry.js';
import { Formatted } from '../../values/reading/formatted.js';
import { isDateType } from '../../values/scalar.js';
import type { Context, WriteContext } from '../define.js';
import { rulesOf, type CellRules } from '../cells/cell-rules.js';
import { Copier } from '../cells/copier.js';
import { writeEntries, writeStyles, type Entry } from '../cells/entries.js';
import type { SheetCells, Size } from '../cells/targets.js';
import { mergesAmong } from '../layout/merges.js';
import type { Source } from './source.js';
import { unguardText } from './tsv.js';
import { blockReader } from '../cells/typed-text.js';

export type ExactValues = readonly (readonly (string | number | null)[])[];

/** Each function gives the reader of one of the clip's columns. */
export interface Clip extends Size {
  entries(column: number): (row: number, to: CellRules, slot: Slot) => Entry | undefined;
  styles?(column: number): (row: number, to: CellRules, slot: Slot) => CellStyle | undefined;
  /** Counted from its first cell. They take the place of the merges that it lands on. */
  readonly merges?: readonly Area[];
}

/** The value of pasted text, given what the program that it came from says it holds. */
function refined(read: EntryValue, exact: string | number | null | undefined, rules: CellRules): Entry {
  if (exact === null || exact === undefined) return read;
  const type = rules.isTyped || isDateType(rules.column.type) ? rules.column.type : 'any';
  if (typeof exact === 'string') return !rules.isTyped || type === 'any' || typeof read === 'string' ? exact : read;
  if (read instanceof Formatted) return showsDay(read.format) ? read : new Formatted(exact, read.format);
  const isNumber = type === 'number' || (typeof read === 'number' && !isDateType(type));
  return isNumber ? toScalar(exact, type) : read;
}

export function textClip(context: WriteContext, rows: readonly string[][], values: ExactValues = []): Clip {
  const readerOf = blockReader(rows, context);
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  return {
    height: rows.length,
    width,
    entries(column) {
      const read = readerOf(column);
      return (row, to, slot) => {
        const text = rows[row].at(column) ?? '';
        // Whole records can be pasted over a computed column, as long as no value is lost by passing it over.
        if (width > 1 && !holdsEntries(to.column) && ['', cellText(to.column, slot, context.workbook)].includes(text))
          return undefined;
        const exact = values.at(row)?.at(column);
        // Pasted text isn't typed text: an apostrophe is part of it, unless it guards a formula.
        if (text.startsWith("'")) return typeof exact === 'string' ? exact : (unguardText(text) ?? text);
        return refined(read(row, to, slot), exact, to);
      };
    },
  };
}

/** `part` is what is taken of each cell: all that was entered in it, or only its value. */
export function cellClip(context: Context, source: Source, part: 'entry' | 'value' = 'entry'): Clip {
  const { sheet, slots, height, width } = source;
  const copier = new Copier(context, source);
  const rules = source.columns.map((column) => rulesOf(sheet, column));
  const isOnSheet = (row: number, column: number): boolean => row < slots.length && column < rules.length;
  return {
    height,
    width,
    merges: mergesAmong(source),
    entries: (column) => (row, to) => {
      if (!isOnSheet(row, column)) return null;
      const from = rules[column](slots[row]);
      // Among other cells of a record, a computed one is worked out anew where it lands.
      const isComputed = width > 1 && !holdsEntries(to.column) && !holdsEntries(from.column);
      return isComputed ? undefined : copier[part](from, slots[row], to);
    },
    styles: (column) => (row, to) =>
      isOnSheet(row, column) ? copier.style(rules[column](slots[row]), slots[row], to) : undefined,
  };
}

/** Puts a clip in cells, again and again if they are more. */
export function writeClip(edit: Edit, clip: Clip, { sheet, slots, columns }: SheetCells): void {
  const write = (column: SheetColumn, index: number): void => {
    const entryAt = clip.entries(index % clip.width);
    const styleAt = clip.styles?.(index % clip.width);
    // Styles go first, since text is read by its cell's format.
    if (styleAt) writeStyles(edit, { sheet, column, slots }, (i, to) => styleAt(i % clip.height, to, slots[i]));
    writeEntries(edit, { sheet, column, slots }, (i, to) => entryAt(i % clip.height, to, slots[i]));
  };
  const isComputed = ({ fields }: SheetColumn): boolean => !Object.values(fields).every(holdsEntries);
  columns.forEach((column, index) => isComputed(column) || write(column, index));
  if (!columns.some(isComputed)) return;
  // What lands on a computed column is compared with its new results.
  recalculate(edit);
  columns.forEach((column, index) => isComputed(column) && write(column, index));
}
