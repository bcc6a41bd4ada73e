import { firstIndexWhere } from '../../../src/base/search-sorted.js';

export const ELLIPSIS = '…';
/** Below this code, a character is as wide alone as in a word, give or take ligatures. */
const SIMPLE_CHARACTERS = 0x300;
const REMEMBERED_TEXTS = 5000;
/** No script fits more code units than this into a pixel, so the rest of a long text is never measured. */
export const UNITS_PER_PIXEL = 0.6;

let graphemes: Intl.Segmenter | undefined;

/** Measures and shortens text in one font. Latin text costs a table look-up for each character. */
export class TextMeasurer {
  readonly #context: OffscreenCanvasRenderingContext2D;
  readonly #advances = new Float32Array(SIMPLE_CHARACTERS).fill(-1);
  readonly #widths = new Map<string, number>();

  /** `size` is the font's, in pixels. */
  constructor(
    readonly font: string,
    readonly size: number,
  ) {
    this.#context = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
    this.#context.font = font;
    // eslint-disable-next-line local/supported-browsers -- Safari ignores it, here and when painting.
    this.#context.fontKerning = 'none';
  }

  width(text: string): number {
    let sum = 0;
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (code >= SIMPLE_CHARACTERS) return this.exactWidth(text);
      if (this.#advances[code] < 0) this.#advances[code] = this.#context.measureText(text[i]).width;
      sum += this.#advances[code];
    }
    return sum;
  }

  /** The width as the text is shaped, for a line under or through the text. */
  exactWidth(text: string): number {
    if (this.#widths.size > REMEMBERED_TEXTS) this.#widths.clear();
    let width = this.#widths.get(text);
    if (width === undefined) this.#widths.set(text, (width = this.#context.measureText(text).width));
    return width;
  }

  /** The text on one line, cut with an ellipsis if it is wider than `room`. */
  fit(text: string, room: number): string {
    const head = text.slice(0, Math.max(1, room * UNITS_PER_PIXEL));
    const line = /[\n\r\t]/.test(head) ? head.replace(/\r\n?|\n/g, ' ↵ ').replaceAll('\t', ' ') : head;
    if (head.length === text.length && this.width(line) <= room) return line;
    const rest = room - this.exactWidth(ELLIPSIS);
    if (rest < 0) return '';
    const length = firstIndexWhere(line.length, (last) => this.width(line.slice(0, last + 1)) > rest);
    return line.slice(0, characterStart(line, length)).trimEnd() + ELLIPSIS;
  }
}

/** The start of the character that a code unit belongs to. */
export function characterStart(text: string, index: number): number {
  if (index >= text.length || text.charCodeAt(index) < SIMPLE_CHARACTERS) return index;
  graphemes ??= new Intl.Segmenter();
  return graphemes.segment(text).containing(index)?.index ?? index;
}
