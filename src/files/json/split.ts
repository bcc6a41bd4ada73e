import { fail } from '../../failure.js';

/** A string, or a whole number with more digits than a double holds. */
const STRING_OR_LONG_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;
const [QUOTE, COMMA, BACKSLASH, NEWLINE] = [0x22, 0x2c, 0x5c, 0x0a];
const OPENERS = [0x5b, 0x7b];
const CLOSERS = [0x5d, 0x7d];

/** `JSON.parse` would round a 20-digit id, so such numbers are put in quotes first. */
function parseExactly(text: string): unknown {
  const quoteLong = (match: string): string =>
    match[0] === '"' || Number.isSafeInteger(+match) ? match : `"${match}"`;
  return JSON.parse(/\d{16}/.test(text) ? text.replace(STRING_OR_LONG_NUMBER, quoteLong) : text);
}

/** Cuts JSON text, given in pieces, into the items of one big array or into the values of JSON Lines, and parses each. */
export class RecordSplitter {
  /** The depth at which records lie: 1 in an array, 0 in JSON Lines. */
  readonly #base: number;
  #depth = 0;
  #isInString = false;
  #isEscaped = false;
  #pending = '';
  #line = 1;

  constructor(isArray: boolean) {
    this.#base = isArray ? 1 : 0;
  }

  /** The records that this piece completes. */
  push(piece: string): unknown[] {
    const records: unknown[] = [];
    let start = 0;
    const cutAt = (end: number): void => {
      records.push(...this.#parse(this.#pending + piece.slice(start, end)));
      [this.#pending, start] = ['', end + 1];
    };
    for (let i = 0; i < piece.length; i++) {
      const code = piece.charCodeAt(i);
      if (this.#isInString) {
        this.#isInString = this.#isEscaped || code !== QUOTE;
        this.#isEscaped = !this.#isEscaped && code === BACKSLASH;
      } else if (code === QUOTE) this.#isInString = true;
      else if (OPENERS.includes(code)) {
        if (this.#depth++ < this.#base) cutAt(i);
      } else if (CLOSERS.includes(code)) {
        if (this.#depth-- === this.#base) cutAt(i);
        if (this.#depth < 0) this.#refuse('a bracket closes that was never opened');
      } else if (code === COMMA && this.#depth === this.#base) cutAt(i);
      else if (code === NEWLINE || (code === 0x0d && piece.charCodeAt(i + 1) !== NEWLINE)) {
        if (this.#depth === 0) cutAt(i);
        this.#line++;
      }
    }
    this.#pending += piece.slice(start);
    return records;
  }

  finish(): unknown[] {
    if (this.#depth > 0 || this.#isInString) this.#refuse('it ends in the middle of a value, so it may be cut short');
    return this.#parse(this.#pending);
  }

  #parse(text: string): unknown[] {
    try {
      return text.trim() === '' ? [] : [parseExactly(text)];
    } catch (error) {
      return this.#refuse(error instanceof Error ? error.message : String(error));
    }
  }

  #refuse(cause: string): never {
    return fail(
      'invalid_argument',
      `The file isn't valid JSON near line ${this.#line.toLocaleString('en')}: ${cause}.`,
    );
  }
}
