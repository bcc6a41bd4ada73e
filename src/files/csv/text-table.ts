import { checkSheetSize } from '../../store/apply.js';
import { createSheet } from '../../store/load.js';
import { RowIds } from '../../store/row-ids.js';
import type { Column, Sheet } from '../../store/workbook.js';
import { countOf } from '../../values/names.js';
import { repeatedHeaderNotes, surroundingNotes } from '../notes.js';
import { nameColumns } from '../table/column-names.js';
import { inferColumns, keepQuestions } from '../table/infer.js';
import {
  HEAD_ROWS,
  TAIL_ROWS,
  countFootnotes,
  isBlankRow,
  looksLikeTotal,
  splitTop,
  type TextRow,
  type Top,
} from '../table/outline.js';
import { SpelledColumn } from '../table/spelled-column.js';
import { withoutOuterSpaces } from '../table/spelling.js';
import { addsUp } from '../table/totals.js';
import type { Note, ReadJob, Reading } from '../types.js';
import { unguarded } from './guard.js';

interface BuiltTable {
  readonly sheet: Sheet;
  readonly notes: Note[];
  /** By position in the file. */
  readonly columnsAt: ReadonlyMap<number, Column>;
  readonly emptyColumns: number;
}

/** Whether a column is lined up with spaces, or the file has a space after each delimiter. */
function isPadded({ header, data }: Top, at: number): boolean {
  const hasSpaces = ({ cells }: TextRow): boolean => withoutOuterSpaces(cells[at] ?? '') !== (cells[at] ?? '');
  return header ? hasSpaces(header) && data.some(hasSpaces) : data.length > 1 && data.every(hasSpaces);
}

/** Collects the rows of a text file, and makes a sheet of the table among them. */
export class TextTable {
  readonly #job: ReadJob;
  readonly #columns: SpelledColumn[] = [];
  /** Rows wait here while they might still be a title or a footnote. */
  #waiting: TextRow[] = [];
  #top?: Top;
  #rowsSeen: number;
  #rowCount = 0;
  #lastStored?: TextRow;
  /** The rows with more values than the header has names. */
  readonly #overlong = { count: 0, first: 0 };

  constructor(job: ReadJob, rowsSkipped: number) {
    this.#job = job;
    this.#rowsSeen = rowsSkipped;
  }

  add(rows: readonly string[][]): void {
    for (const cells of rows) {
      const number = ++this.#rowsSeen;
      if (!isBlankRow(cells)) this.#waiting.push({ number, cells });
    }
    if (!this.#top && this.#waiting.length < HEAD_ROWS + (this.#job.options.headerRow ?? 0)) return;
    this.#findTop();
    this.#store(this.#waiting.splice(0, this.#waiting.length - TAIL_ROWS));
  }

  /** `hint` is the decimal mark that the file's delimiter suggests. */
  async finish(hint: Reading | undefined): Promise<{ sheet: Sheet; notes: Note[] }> {
    const { keepFooter } = this.#job.options;
    const top = this.#findTop();
    const rest = this.#waiting;
    const below = keepFooter ? [] : rest.splice(rest.length - countFootnotes(top.data, rest.slice(-TAIL_ROWS)));
    const total = !keepFooter && rest.length > 2 && looksLikeTotal(rest[rest.length - 1]) ? rest.pop() : undefined;
    this.#store(rest);
    let table = await this.#build(top, hint);
    if (total && addsUp(total, table.columnsAt, this.#rowCount)) {
      below.unshift(total);
    } else if (total) {
      this.#store([total]);
      table = await this.#build(top, hint);
    }

    const { sheet, notes, emptyColumns } = table;
    const firstRow = top.data[0]?.number ?? 0;
    const emptyRows = this.#lastStored ? this.#lastStored.number - firstRow + 1 - this.#rowCount : 0;
    notes.unshift(
      ...surroundingNotes({ ...top, below, emptyRows, emptyColumns }),
      ...repeatedHeaderNotes(sheet.columns),
    );
    const { count, first } = this.#overlong;
    if (count > 0) {
      const message = `The header has too few names for ${countOf(count, 'row')}, from row ${first} on. The extra values are in columns of their own; check that they didn't slip there from the left.`;
      notes.push({ kind: 'ambiguous', message });
    }
    return { sheet, notes };
  }

  #findTop(): Top {
    if (this.#top) return this.#top;
    const { headerRow } = this.#job.options;
    const head = this.#waiting.splice(0, HEAD_ROWS + (headerRow ?? 0));
    this.#top = splitTop(head, headerRow);
    this.#waiting = [...this.#top.data, ...this.#waiting];
    return this.#top;
  }

  #store(rows: readonly TextRow[]): void {
    const columns = this.#columns;
    const named = this.#top?.header?.cells.length ?? Infinity;
    let width = columns.length;
    for (const { cells, number } of rows) {
      width = Math.max(width, cells.length);
      if (cells.length > named && !isBlankRow(cells.slice(named)) && this.#overlong.count++ === 0)
        this.#overlong.first = number;
    }
    checkSheetSize(this.#rowCount + rows.length, width, width);
    while (columns.length < width) columns.push(new SpelledColumn());
    // A column at a time, so that its dictionary stays in the processor's cache.
    const first = this.#rowCount;
    columns.forEach((column, at) => {
      for (let i = 0; i < rows.length; i++) if (at < rows[i].cells.length) column.set(first + i, rows[i].cells[at]);
    });
    this.#rowCount += rows.length;
    this.#lastStored = rows.at(-1) ?? this.#lastStored;
  }

  async #build(top: Top, hint: Reading | undefined): Promise<BuiltTable> {
    const rowCount = this.#rowCount;
    const names = top.header?.cells ?? [];
    checkSheetSize(rowCount, names.length, 0);
    while (this.#columns.length < names.length) this.#columns.push(new SpelledColumn());
    const used = [...this.#columns.keys()].filter((at) => names[at]?.trim() || !this.#columns[at].isBlank);
    const texts = nameColumns(used.map((at) => unguarded(names[at] ?? ''))).map((named, i) => ({
      ...named,
      spelled: this.#columns[used[i]],
      rowCount,
      isPadded: isPadded(top, used[i]),
    }));
    const inferred = await inferColumns(texts, this.#job, hint);
    const columns = inferred.map(({ column }) => column);
    const rowIds = new RowIds(rowCount);
    keepQuestions(rowIds, texts, inferred);
    return {
      sheet: createSheet(this.#job.sheetName, columns, rowCount, rowIds),
      notes: inferred.flatMap(({ notes }) => notes),
      columnsAt: new Map(used.map((at, i) => [at, columns[i]])),
      emptyColumns: this.#columns.length - used.length,
    };
  }
}
