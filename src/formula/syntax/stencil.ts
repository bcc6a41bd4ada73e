import { LIMITS } from '../../base/limits.js';
import type { Anchor } from './area-reference.js';
import { tokenize } from './tokenize.js';

const RELATIVE_ROW = /(?<![$\d])\d+/g;
const ZERO = 48;

/** A formula's text with holes where its relative row numbers are. It tells a filled-down copy without parsing it. */
export class Stencil {
  /** The text around the holes. */
  readonly #pieces: string[] = [];
  /** What each hole holds, less the formula's own row. */
  readonly #offsets: number[] = [];

  constructor(text: string, anchor: Anchor) {
    let from = 0;
    for (const token of tokenize(text, anchor)) {
      if (token.kind !== 'area') continue;
      const afterSheet = token.text.lastIndexOf('!') + 1;
      for (const { 0: digits, index } of token.text.slice(afterSheet).matchAll(RELATIVE_ROW)) {
        const start = token.start + afterSheet + index;
        this.#pieces.push(text.slice(from, start));
        this.#offsets.push(+digits - anchor.row);
        from = start + digits.length;
      }
    }
    this.#pieces.push(text.slice(from));
  }

  /** Whether `text` is what filling the formula into `row` of its column gives. */
  fits(text: string, row: number): boolean {
    let at = 0;
    for (let hole = 0; ; hole++) {
      const piece = this.#pieces[hole];
      for (let i = 0; i < piece.length; i++) if (text.charCodeAt(at++) !== piece.charCodeAt(i)) return false;
      if (hole === this.#offsets.length) return at === text.length;
      if (text.charCodeAt(at) === ZERO) return false;
      let number = 0;
      for (let digit; (digit = text.charCodeAt(at) - ZERO) >= 0 && digit <= 9; at++) number = number * 10 + digit;
      if (number === 0 || number > LIMITS.rowsInSheet || number !== row + this.#offsets[hole]) return false;
    }
  }
}
