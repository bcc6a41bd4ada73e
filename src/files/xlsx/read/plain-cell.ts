// Nearly every cell reads `<c r="B7" s="2" t="s"><v>12</v></c>`, with or without `s` and `t`, and takes a short cut.
import type { XmlScanner } from '../package/scanner.js';

const [A, Z, ZERO, NINE, POINT, QUOTE, LESS] = [...'AZ09."<'].map((letter) => letter.charCodeAt(0));
/** A number of more digits may not be exact. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

/** Four characters make one number, and so are compared at once. */
const [CELL, STYLE, TYPE, VALUE, VALUE_END, CELL_END] = ['<c r', ' s="', ' t="', '><v>', '</v>', '</c>'].map((word) =>
  new DataView(new TextEncoder().encode(word).buffer).getInt32(0),
);

/** The number that a few digits spell, perhaps with a point among them; NaN if there is anything else. */
export function digitsAt(codes: DataView, from: number, to: number): number {
  if (to <= from || to - from > EXACT_DIGITS) return NaN;
  let number = 0;
  let decimals = 0;
  for (let at = from; at < to; at++) {
    const code = codes.getUint8(at);
    if (code >= ZERO && code <= NINE) number = number * 10 + (code - ZERO);
    else if (code === POINT && decimals === 0 && at < to - 1) decimals = to - at - 1;
    else return NaN;
  }
  // Both are exact, so their quotient is rounded as parsing the text would round it.
  return decimals === 0 ? number : number / POWERS_OF_TEN[decimals];
}

/** The cell that was last read. One object serves for all. */
export class PlainCell {
  row = 0;
  column = 0;
  xf = 0;
  /** The code of the type's letter, or 0. */
  type = 0;
  figure = 0;

  /** Reads the cell that comes next and gives its end, or -1 if anything else is there. */
  read({ text, codes, end: from }: XmlScanner): number {
    if (codes.getInt32(from) !== CELL || codes.getUint8(from + 5) !== QUOTE) return -1;
    let at = from + 6;
    let code = codes.getUint8(at);
    let column = 0;
    let row = 0;
    let xf = 0;
    for (; code >= A && code <= Z; code = codes.getUint8(++at)) column = column * 26 + (code - A + 1);
    for (; code >= ZERO && code <= NINE; code = codes.getUint8(++at)) row = row * 10 + (code - ZERO);
    if (code !== QUOTE) return -1;
    let word = codes.getInt32(++at);
    this.type = 0;
    for (; word === STYLE || word === TYPE; word = codes.getInt32(++at)) {
      code = codes.getUint8((at += 4));
      if (word === STYLE) {
        for (; code >= ZERO && code <= NINE; code = codes.getUint8(++at)) xf = xf * 10 + (code - ZERO);
      } else {
        this.type = code;
        code = codes.getUint8(++at);
      }
      if (code !== QUOTE) return -1;
    }
    if (word !== VALUE) return -1;
    const start = (at += 4);
    while ((code = codes.getUint8(at)) !== LESS && code !== 0) at++;
    if (codes.getInt32(at) !== VALUE_END || codes.getInt32(at + 4) !== CELL_END) return -1;
    let figure = digitsAt(codes, start, at);
    if (Number.isNaN(figure)) figure = codes.getUint8(start) > QUOTE ? +text.slice(start, at) + 0 : NaN;
    if (!Number.isFinite(figure)) return -1;
    this.row = row - 1;
    this.column = column - 1;
    this.xf = xf;
    this.figure = figure;
    return at + 8;
  }
}
