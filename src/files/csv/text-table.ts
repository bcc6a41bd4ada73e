import { checkSheetSize } from '../../store/patches/apply.js';
import { nameColumns } from '../../store/tables/column-names.js';
import type { Sheet } from '../../store/workbook.js';
import { countOf } from '../../values/names.js';
import { withoutOuterSpaces } from '../../values/spaces.js';
import { repeatedHeaderNotes, surroundingNotes } from '../notes.js';
import { countFootnotes } from '../table/footnotes.js';
import { inferColumns, keepQuestions, type Inferred, type NamedText } from '../table/infer.js';
import { splitTop, type Top } from '../table/outline.js';
import { SpelledColumn, type RecordSlots } from '../table/spelled-column.js';
import { isTyped, kindOf } from '../../values/reading/spelling.js';
import { sheetAround } from '../table/table-sheet.js';
import { HEAD_ROWS, TAIL_ROWS, isBlankRow, type TextRow } from '../table/text-rows.js';
import { addsUp, keptTotalNotes, looksLikeTotal, sumOfVector } from '../table/totals.js';
import type { Note, ReadJob, Reading } from '../types.js';
import { unguarded } from './guard.js';
import { looseLine } from './loose-line.js';

interface ReadColumns {
  readonly texts: readonly NamedText[];
  readonly columns: readonly Inferred[];
  /** By position in the file. */
  readonly columnsAt: ReadonlyMap<number, Inferred>;
}

/** The rows that stay as cells over the header. Units go there too, since nothing but records lies under it. */
function rowsAbove({ above, units }: Top): readonly TextRow[] {
  return units ? [...above, units] : above;
}

/** Whether a column is lined up with spaces, or the file has a space after each delimiter. */
function isPadded({ header, data }: Top, at: number): boolean {
  const hasSpaces = ({ cells }: TextRow): boolean => withoutOuterSpaces(cells[at] ?? '') !== (cells[at] ?? '');
  return header ? hasSpaces(header) && data.some(hasSpaces) : data.length > 1 && data.every(hasSpaces);
}

/** Only among numbers or dates is a row that equals the header surely no data. */
function headerTest({ header, data }: Top): (row: TextRow) => boolean {
  const hasFigures = ({ cells }: TextRow): boolean => cells.some((cell) => isTyped(kindOf(cell)));
  const names = header?.cells ?? [];
  // A joined file's byte order mark stays in front of its header.
  const isSame = ({ cells }: TextRow): boolean =>
    cells.length === names.length && names.every((name, at) => cells[at] === name || cells[at].trim() === name);
  return header && data.some(hasFigures) && !hasFigures(header) ? isSame : () => false;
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
  /** Tells the header where it comes again, as it does in files that were joined or printed in pages. */
  #isHeader: (row: TextRow) => boolean = () => false;
  #headerRepeats = 0;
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
    const total = !keepFooter && rest.length > 1 && looksLikeTotal(rest[rest.length - 1]) ? rest.pop() : undefined;
    this.#store(rest);
    let read = await this.#read(top, hint);
    const sumAt = (at: number): number => {
      const column = read.columnsAt.get(at);
      return column?.field.type === 'number' ? sumOfVector(column.cells, this.#records) : 0;
    };
    const hasTotals = total && addsUp(total, sumAt, this.#rowCount);
    if (hasTotals) {
      below.unshift(total);
    } else if (total) {
      this.#store([total]);
      read = await this.#read(top, hint);
    }

    const { texts, columns, columnsAt } = read;
    const notes = this.#notesOn(top, below, columns);
    const sheet = sheetAround(this.#job.sheetName, columns, this.#rowCount, {
      above: rowsAbove(top).map((row) => looseLine(row, columnsAt)),
      below: below.map((row) => looseLine(row, columnsAt, row === total)),
      hasTotals,
    });
    keepQuestions(sheet.rowIds, texts, columns);
    return { sheet, notes };
  }

  get #records(): RecordSlots {
    return { firstRecord: rowsAbove(this.#findTop()).length + 1, rowCount: this.#rowCount };
  }

  #notesOn(top: Top, below: readonly TextRow[], columns: readonly Inferred[]): Note[] {
    const emptyColumns = this.#columns.length - columns.length;
    const firstRow = top.data[0]?.number ?? 0;
    const emptyRows = this.#lastStored
      ? this.#lastStored.number - firstRow + 1 - this.#rowCount - this.#headerRepeats
      : 0;
    const notes = [
      ...surroundingNotes({ ...top, below, emptyRows, emptyColumns }),
      ...repeatedHeaderNotes(columns.map(({ field }) => field)),
      ...columns.flatMap((column) => column.notes),
    ];
    if (!this.#job.options.keepFooter) notes.push(...keptTotalNotes(columns, this.#records));
    if (this.#headerRepeats > 0) {
      notes.push({ kind: 'left_out', message: `Left out ${countOf(this.#headerRepeats, 'repeat')} of the header.` });
    }
    const { count, first } = this.#overlong;
    if (count > 0) {
      const message = `The header has too few names for ${countOf(count, 'row')}, from row ${first} on. The extra values are in columns of their own; check that they didn't slip there from the left.`;
      notes.push({ kind: 'ambiguous', message });
    }
    return notes;
  }

  #findTop(): Top {
    if (this.#top) return this.#top;
    const { headerRow } = this.#job.options;
    const head = this.#waiting.splice(0, HEAD_ROWS + (headerRow ?? 0));
    this.#top = splitTop(head, headerRow);
    this.#isHeader = headerTest(this.#top);
    this.#waiting = [...this.#top.data, ...this.#waiting];
    return this.#top;
  }

  #store(given: readonly TextRow[]): void {
    const rows = given.filter((row) => !this.#isHeader(row));
    this.#headerRepeats += given.length - rows.length;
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
    const first = this.#records.firstRecord + this.#rowCount;
    for (const [at, column] of columns.entries()) {
      column.add(
        first,
        rows.map(({ cells }) => cells[at] ?? ''),
      );
    }
    this.#rowCount += rows.length;
    this.#lastStored = given.at(-1) ?? this.#lastStored;
  }

  async #read(top: Top, hint: Reading | undefined): Promise<ReadColumns> {
    const names = top.header?.cells ?? [];
    checkSheetSize(this.#rowCount, names.length, 0);
    while (this.#columns.length < names.length) this.#columns.push(new SpelledColumn());
    const used = [...this.#columns.keys()].filter((at) => names[at]?.trim() || !this.#columns[at].isBlank);
    const texts = nameColumns(used.map((at) => unguarded(names[at] ?? ''))).map((named, i) => ({
      ...named,
      spelled: this.#columns[used[i]],
      ...this.#records,
      isPadded: isPadded(top, used[i]),
    }));
    const columns = await inferColumns(texts, this.#job, hint);
    return { texts, columns, columnsAt: new Map(used.map((at, i) => [at, columns[i]])) };
  }
}
