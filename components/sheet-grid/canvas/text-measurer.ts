import { firstIndexWhere } from '../../../src/base/search-sorted.js';

const ELLIPSIS = '…';
/** Below this code, a character is as wide alone as in a word, give or take ligatures. */
const SIMPLE_CHARACTERS = 0x300;
const REMEMBERED_TEXTS = 5000;
/** No script fits more code units than this into a pixel, so the rest of a long text is never measured. */
const UNITS_PER_PIXEL = 0.6;

let graphemes: Intl.Segmenter | undefined;

/** Measures, shortens and wraps text in one font. Latin text costs a table look-up for each character. */
export class TextMeasurer {
  readonly #context: OffscreenCanvasRenderingContext2D;
  readonly #advances = new Float32Array(SIMPLE_CHARACTERS).fill(-1);
  readonly #widths = new Map<string, number>();

  constructor(readonly font: string) {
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
    return rest < 0 ? '' : line.slice(0, this.#lengthWithin(line, rest)).trimEnd() + ELLIPSIS;
  }

  /** The text in at most `maxLines` lines, broken between words where it can be. */
  wrap(text: string, room: number, maxLines: number): string[] {
    const lines: string[] = [];
    let rest = text;
    while (lines.length < maxLines - 1) {
      const [paragraph] = rest.slice(0, Math.max(2, room * UNITS_PER_PIXEL)).split(/\r?\n/, 1);
      let length = this.width(paragraph) <= room ? paragraph.length : this.#lengthWithin(paragraph, room);
      if (length === rest.length) break;
      if (length < paragraph.length) length = paragraph.lastIndexOf(' ', length) + 1 || Math.max(1, length);
      lines.push(rest.slice(0, length).trimEnd());
      rest = rest.slice(length).replace(/^\r?\n/, '');
    }
    return [...lines, this.fit(rest, room)];
  }

  /** The length of the longest start of `text` that fits, never ending inside a character. */
  #lengthWithin(text: string, room: number): number {
    const length = firstIndexWhere(text.length, (last) => this.width(text.slice(0, last + 1)) > room);
    if (length === text.length || text.charCodeAt(length) < SIMPLE_CHARACTERS) return length;
    graphemes ??= new Intl.Segmenter();
    return graphemes.segment(text).containing(length)?.index ?? length;
  }
}
