import { fail } from '../../base/failure.js';

/** A string, a whole number with more digits than a double holds, or what Python writes for numbers that JSON lacks. */
const STRING_OR_ODD_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])|NaN|-?Infinity/g;
/** The start of an array or an object, with its key if it has one. */
const OPENING = /^\s*(?:"[^"\\]*(?:\\.[^"\\]*)*"\s*:\s*)?[[{]/;
const [QUOTE, COMMA, BACKSLASH, NEWLINE, RETURN, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Array.from(
  '",\\\n\r[]{}',
  (character) => character.charCodeAt(0),
);
/** A longer value is parsed member by member, so that no parse holds up the page. */
const CHARACTERS_AT_ONCE = 2 ** 17;
const DEEPEST_CUT = 16;

type Container = unknown[] | Record<string, unknown>;

/** `JSON.parse` would round a 20-digit id, so such numbers are put in quotes first. */
function parseExactly(text: string): unknown {
  const spelled = (match: string): string => {
    if (match === 'NaN') return 'null';
    return match[0] === '"' || Number.isSafeInteger(+match) ? match : `"${match}"`;
  };
  return JSON.parse(/\d{16}|NaN|Infinity/.test(text) ? text.replace(STRING_OR_ODD_NUMBER, spelled) : text);
}

/** Cuts JSON text, given in pieces, into the items of one big array or into the values of JSON Lines, and parses each. */
export class RecordSplitter {
  /** How many containers lie around the records: 1 in an array, 0 in JSON Lines. */
  readonly #base: number;
  readonly #records: unknown[] = [];
  /** The containers that are being filled member by member, the outermost first. */
  readonly #open: Container[] = [];
  /** The member that isn't complete yet, the line that it starts on, and the brackets that are open within it. */
  #pending = '';
  #pendingLine = 1;
  #depth = 0;
  #isInString = false;
  #isEscaped = false;
  #line = 1;

  constructor(isArray: boolean) {
    this.#base = isArray ? 1 : 0;
  }

  /** The records that this piece completes. */
  push(piece: string): unknown[] {
    this.#scan(piece);
    while (this.#pending.length > CHARACTERS_AT_ONCE && this.#depth > 0 && this.#open.length < DEEPEST_CUT)
      this.#enter();
    const unfinished = this.#open.length > this.#base ? 1 : 0;
    return this.#records.splice(0, this.#records.length - unfinished);
  }

  finish(): unknown[] {
    if (this.#depth > 0 || this.#open.length > 0 || this.#isInString)
      this.#refuse('it ends in the middle of a value, so it may be cut short');
    this.#add(this.#pending);
    return this.#records;
  }

  #scan(piece: string): void {
    const open = this.#open;
    let start = 0;
    const cutAt = (end: number, next = end + 1): void => {
      this.#add(this.#pending + piece.slice(start, end));
      [this.#pending, this.#pendingLine, start] = ['', this.#line, next];
    };
    for (let i = 0; i < piece.length; i++) {
      const code = piece.charCodeAt(i);
      if (this.#isInString) {
        this.#isInString = this.#isEscaped || code !== QUOTE;
        this.#isEscaped = !this.#isEscaped && code === BACKSLASH;
      } else if (code === QUOTE) {
        this.#isInString = true;
      } else if (code === OPEN_ARRAY && open.length < this.#base && this.#depth === 0) {
        cutAt(i);
        open.push(this.#records);
      } else if (code === OPEN_ARRAY || code === OPEN_OBJECT) {
        this.#depth++;
      } else if ((code === CLOSE_ARRAY || code === CLOSE_OBJECT) && this.#depth > 0) {
        if (--this.#depth === 0 && open.length === 0) cutAt(i + 1, i + 1);
      } else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) {
        cutAt(i);
        const closed = open.pop();
        if (!closed || Array.isArray(closed) !== (code === CLOSE_ARRAY))
          this.#refuse('a bracket closes that was never opened');
      } else if (code === COMMA && this.#depth === 0) {
        cutAt(i);
      } else if (code === NEWLINE || (code === RETURN && piece.charCodeAt(i + 1) !== NEWLINE)) {
        const endsValue = this.#depth === 0 && open.length === 0;
        if (endsValue) cutAt(i);
        this.#line++;
        if (endsValue) this.#pendingLine++;
      }
    }
    this.#pending += piece.slice(start);
  }

  /** Adds the pending member as an empty container, and goes over its text again to fill that. */
  #enter(): void {
    const text = this.#pending;
    const opening = OPENING.exec(text)?.[0] ?? this.#refuse('a comma or a colon is missing');
    this.#open.push(this.#add(opening + (opening.endsWith('[') ? ']' : '}')) as Container);
    this.#line = this.#pendingLine += opening.split('\n').length - 1;
    [this.#pending, this.#depth, this.#isInString, this.#isEscaped] = ['', 0, false, false];
    this.#scan(text.slice(opening.length));
  }

  /** Parses a member into the innermost open container, and gives its value. */
  #add(text: string): unknown {
    if (text.trim() === '') return undefined;
    const parent = this.#open.at(-1) ?? this.#records;
    if (Array.isArray(parent)) return parent[parent.push(this.#parse(text)) - 1];
    const [[key, value]] = Object.entries(this.#parse(`{${text}}`) as object) as [string, unknown][];
    // Assigning would give the key `__proto__` its special meaning.
    Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
    return value;
  }

  #parse(text: string): unknown {
    try {
      return parseExactly(text);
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
