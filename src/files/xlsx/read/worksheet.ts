import { fail } from '../../../base/failure.js';
import type { ColumnFormat } from '../../../store/looks/settings.js';
import { checkSheetSize } from '../../../store/patches/apply.js';
import { createSheet, createSheetColumn, type Sheet, type SheetColumn } from '../../../store/workbook.js';
import { columnLetters, type Area } from '../../../values/address.js';
import { COLUMN_COUNT } from '../excel.js';
import type { Part } from '../package/parts.js';
import { Tag, scan, type Step, type XmlScanner } from '../package/scanner.js';
import { parseXml, type XmlNode } from '../package/xml.js';
import type { Entry } from '../package/zip.js';
import { markedArea } from './annotations.js';
import { CellReader, type CellContext } from './cells.js';
import type { FormulaReader } from './formulas.js';
import { columnSpansOf, columnStyleOf, type ColumnSpan } from './line-formats.js';

const C = 'c'.charCodeAt(0);
/** A last span of more columns than this is the format of "all the rest", for which no columns are made. */
const FEW_COLUMNS = 32;
/** Hidden columns that reach as far as the old format did end the sheet. Fewer have visible ones after them. */
const OLD_COLUMN_COUNT = 256;

/** Takes a worksheet apart as it is unpacked: the cells go into columns, and the XML around them is kept. */
class WorksheetReader {
  cells?: CellReader;
  spans: readonly ColumnSpan[] = [];
  /** The XML without the cells. */
  frame = '';
  #isInCells = false;
  #rootName?: string;

  constructor(
    private readonly context: CellContext,
    private readonly formulas: FormulaReader,
  ) {}

  /** Gives how far it got. */
  read(scanner: XmlScanner): number {
    const { text } = scanner;
    if (!this.cells) {
      const done = this.#readHead(scanner);
      if (!this.cells) return done;
    }
    let from = scanner.end;
    if (this.#isInCells) {
      const done = this.#readCells(scanner, this.cells);
      if (this.#isInCells) return done;
      from = scanner.start;
    }
    this.frame += text.slice(from);
    return text.length;
  }

  #readHead(scanner: XmlScanner): number {
    const { text } = scanner;
    for (let done = 0; ; done = scanner.end) {
      const tag = scanner.next();
      if (tag === Tag.Cut) {
        this.frame += text.slice(0, done);
        return done;
      }
      this.#rootName ??= scanner.name;
      if (!scanner.is('sheetData')) continue;
      const head = parseXml(`${this.frame}${text.slice(0, scanner.start)}</${this.#rootName}>`);
      this.spans = columnSpansOf(head, this.context.styles);
      this.cells = new CellReader(this.context, this.formulas, this.spans);
      this.frame += text.slice(0, scanner.end);
      this.#isInCells = tag === Tag.Open;
      return scanner.end;
    }
  }

  #readCells(scanner: XmlScanner, cells: CellReader): number {
    for (;;) {
      cells.readPlain(scanner);
      const done = scanner.end;
      const tag = scanner.next();
      if (tag === Tag.Cut) return done;
      if (tag === Tag.Close) {
        this.#isInCells = !scanner.is('sheetData');
        if (!this.#isInCells) return done;
      } else if (scanner.letter === C) {
        if (!cells.readCell(scanner, tag)) return done;
      } else if (scanner.is('row')) {
        cells.startRow(scanner);
      }
    }
  }

  finish(rest: string): XmlNode {
    if (this.#isInCells) fail('invalid_argument', 'The workbook is damaged: a sheet is cut short.');
    return parseXml(this.frame + rest);
  }
}

function sheetOf(
  name: string,
  { cells, spans }: WorksheetReader,
  marked: Area | undefined,
  usual?: ColumnFormat,
): Sheet {
  const last = spans.at(-1);
  const isRest = ({ left, right, format }: ColumnSpan): boolean =>
    right - left > FEW_COLUMNS && (!format.isHidden || right >= OLD_COLUMN_COUNT);
  const further = last && isRest(last) ? last : undefined;
  const count = Math.max(cells?.columns.length ?? 0, marked?.right ?? 0, further?.left ?? last?.right ?? 0);
  const columns = Array.from({ length: count }, (_, index): SheetColumn => {
    const built = cells?.columns[index];
    const column = { ...createSheetColumn(columnLetters(index), built?.values.finish()), ...usual };
    return built ? { ...column, styles: built.styles.finish(), formulas: built.formulas.finish() } : column;
  });
  for (const { left, right, format } of spans) {
    for (let at = left; at < Math.min(right, count); at++) columns[at] = { ...columns[at], ...format };
  }
  const furtherColumns = further
    ? { format: further.format, end: further.right }
    : usual && { format: usual, end: COLUMN_COUNT };
  const sheet = createSheet(name, columns, Math.max(cells?.height ?? 0, marked?.bottom ?? 0));
  checkSheetSize(
    sheet.order.count,
    count,
    columns.reduce((sum, { input }) => sum + input.capacity, 0),
  );
  return {
    ...sheet,
    rowFormats: cells?.rowFormats.finish() ?? sheet.rowFormats,
    settings: furtherColumns ? { furtherColumns } : {},
  };
}

/** A sheet with its cells, whose formulas' results count as entered so far, and the rest of its XML. */
export async function readWorksheet(
  entry: Entry,
  name: string,
  context: CellContext & { readonly formulas: FormulaReader; readonly step: Step; readonly part: Part },
): Promise<{ sheet: Sheet; frame: XmlNode }> {
  const reader = new WorksheetReader(context, context.formulas);
  const frame = reader.finish(await scan(entry, (scanner) => reader.read(scanner), context.step));
  return { sheet: sheetOf(name, reader, markedArea(frame, context.part), columnStyleOf(0, context.styles)), frame };
}
