import Papa from 'papaparse';
import { fail } from '../../base/failure.js';
import { LIMITS } from '../../base/limits.js';

/** A row that hasn't ended after this many characters never will. */
const LONGEST_ROW = 8 * LIMITS.charactersInCell;
const LONE_LINE_END = /\r(?!\n)|(?<!\r)\n/;

interface Parsed {
  data: string[][];
  errors: Papa.ParseError[];
  meta: { cursor: number };
}

/** Papa's own streaming splits characters between chunks, so its core parser is fed decoded text instead. */
function parse(text: string, delimiter: string, newline: '\n' | '\r\n'): Parsed {
  return new Papa.Parser({ delimiter, newline, fastMode: false }).parse(text, 0, true) as Parsed;
}

/** Matches, at the start of a field, a sound quoted one, one with bare quotes inside, or a stray quote; or a line end. */
function untidyPattern(delimiter: string): RegExp {
  const mark = delimiter.replace(/[\\^$.*+?()[\]{}|-]/g, '\\$&');
  const end = `(?=[${mark}\\r\\n])`;
  const sound = ` *("[^"]*(?:""[^"]*)*(?:" *${end}|$))`;
  const bareInside = `"([^"\\r\\n]*(?:"[^"\\r\\n]*(?<![${mark}])"[^"\\r\\n]*)*?)"${end}`;
  return new RegExp(`(?<=^|[${mark}\\r\\n])(?:${sound}|${bareInside}|("[^${mark}\\r\\n]*))|\\r\\n?`, 'g');
}

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Whether each line of a row would be a whole row without the quotes. In prose a space follows a comma. */
function isSeveralRows(cells: readonly string[], delimiter: string, width: number): boolean {
  const fields = cells.map((cell) => (cell.includes('\n') ? cell.replaceAll(`${delimiter} `, '') : ''));
  const lines = fields.join(delimiter).split('\n');
  return width > 1 && lines.every((line) => line.split(delimiter).length === width);
}

/** Splits CSV text, given in pieces that end anywhere, into rows of fields. */
export class RowSplitter {
  /** Fields whose quotes break the rules of CSV. They are read with the quotes as ordinary characters. */
  readonly misquoted = new Set<string>();
  /** The numbers of the rows in which a pair of quotes takes in what look like whole rows. */
  readonly merged: number[] = [];
  readonly #delimiter: string;
  readonly #untidy: RegExp;
  #rest = '';
  #rowCount = 0;
  /** How many fields the last row on one line had. */
  #width = 0;

  constructor(delimiter: string) {
    this.#delimiter = delimiter;
    this.#untidy = untidyPattern(delimiter);
  }

  /** The rows that this piece completes. */
  push(piece: string): string[][] {
    const text = this.#rest + piece;
    // A final \r may be half of a line end.
    const cut = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r', text.length - 2)) + 1;
    let lines = text.slice(0, cut);
    const hasReturns = lines.includes('\r');
    const isUntidy =
      (hasReturns && LONE_LINE_END.test(lines)) || (lines.includes('"') && lines.includes(`${this.#delimiter} `));
    let parsed = isUntidy ? undefined : parse(lines, this.#delimiter, hasReturns ? '\r\n' : '\n');
    if (!parsed || parsed.errors.length > 0) parsed = parse((lines = this.#tidied(lines)), this.#delimiter, '\n');
    this.#rest = lines.slice(parsed.meta.cursor) + text.slice(cut);
    if (lines.includes('"') && countLines(lines) > parsed.data.length) this.#findMerged(parsed.data);
    else this.#width = parsed.data.at(-1)?.length ?? this.#width;
    this.#rowCount += parsed.data.length;
    if (this.#rest.length > LONGEST_ROW) this.#refuseRest();
    return parsed.data;
  }

  /** The last row, if no line end followed it. */
  finish(): string[][] {
    // Old programs end a file with Ctrl+Z.
    if (this.#rest.endsWith('\x1A')) this.#rest = this.#rest.slice(0, -1);
    const rows = this.#rest === '' ? [] : this.push('\n');
    if (this.#rest !== '') this.#refuseRest();
    return rows;
  }

  #findMerged(rows: readonly string[][]): void {
    rows.forEach((cells, at) => {
      if (!cells.some((cell) => cell.includes('\n'))) this.#width = cells.length > 1 ? cells.length : this.#width;
      else if (isSeveralRows(cells, this.#delimiter, this.#width)) this.merged.push(this.#rowCount + at + 1);
    });
  }

  #tidied(lines: string): string {
    return lines.replace(this.#untidy, (match, sound?: string, inside?: string, stray?: string) => {
      const literal = inside?.replaceAll('""', '"') ?? stray;
      if (literal === undefined) return sound ?? '\n';
      this.misquoted.add(match);
      return `"${literal.replaceAll('"', '""')}"`;
    });
  }

  #refuseRest(): never {
    const row = `Row ${(this.#rowCount + 1).toLocaleString('en')}`;
    if (!this.#rest.includes('"'))
      fail('limit_exceeded', `${row} is longer than ${LONGEST_ROW.toLocaleString('en')} characters.`);
    return fail(
      'invalid_argument',
      `${row} opens a quotation mark (") that is never closed. The file may be cut short; if not, close or remove the mark.`,
    );
  }
}

const CHARACTERS_PER_PIECE = 4096;

/** The first whole rows of a text, without splitting all the rest of it. */
export function firstRows(text: string, splitter: RowSplitter, count: number): string[][] {
  const rows: string[][] = [];
  for (let at = 0; at < text.length && rows.length < count; at += CHARACTERS_PER_PIECE) {
    rows.push(...splitter.push(text.slice(at, at + CHARACTERS_PER_PIECE)));
  }
  return rows.slice(0, count);
}
