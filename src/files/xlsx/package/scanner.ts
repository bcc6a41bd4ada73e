import { fail } from '../../../base/failure.js';
import type { Entry } from './zip.js';

/** What {@link XmlScanner.next} found. `Cut` is the end of the text at hand, which may be in the middle of a tag. */
export const Tag = { Open: 0, Empty: 1, Close: 2, Cut: 3 } as const;
export type Tag = (typeof Tag)[keyof typeof Tag];

const codeOf = (character: string): number => character.charCodeAt(0);
const [SPACE, BANG, SLASH, COLON, LESS, EQUALS, GREATER, QUESTION] = [...' !/:<=>?'].map(codeOf);
const ENTITIES = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }));
const CDATA = '<![CDATA[';
/** No cell comes near this, and a longer one would be scanned again with each piece that arrives. */
const LONGEST_ITEM = 2 ** 24;
const LOOK_AHEAD = 16;

function characterOf(entity: string): string {
  const point = entity.startsWith('#') ? Number(`0${entity.slice(1)}`) : NaN;
  return point <= 0x10ffff ? String.fromCodePoint(point) : (ENTITIES.get(entity) ?? `&${entity};`);
}

/** Character data as XML defines it: with line ends made alike, and entities replaced. */
function decoded(raw: string): string {
  const text = raw.includes('\r') ? raw.replaceAll('\r\n', '\n').replaceAll('\r', '\n') : raw;
  let [result, from] = ['', 0];
  for (let at = text.indexOf('&'), end; at >= 0 && (end = text.indexOf(';', at)) >= 0; at = text.indexOf('&', from)) {
    result += text.slice(from, at) + characterOf(text.slice(at + 1, end));
    from = end + 1;
  }
  return from === 0 ? text : result + text.slice(from);
}

function asciiCodes(text: string): DataView {
  const bytes = new Uint8Array(text.length + LOOK_AHEAD);
  const encode = (ascii: string): number => new TextEncoder().encodeInto(ascii, bytes.subarray(0, text.length)).read;
  if (encode(text) < text.length) encode(text.replace(/[\u0080-\uffff]/g, '?'));
  return new DataView(bytes.buffer);
}

/**
 * Steps through the tags of some XML and makes no object for any, which is several times quicker than a general parser.
 * It is for the two lists that have an item for each cell: a sheet's cells and the shared strings.
 */
export class XmlScanner {
  /** Where the current tag starts, and where it ends. */
  start = 0;
  end = 0;
  attributeCount = 0;
  #nameStart = 0;
  #nameEnd = 0;
  /** For each attribute: where its name starts and ends, and where its value does. */
  readonly #spans: number[] = [];
  #codes?: DataView;

  constructor(readonly text: string) {}

  /** A byte for each character, which is quicker to read than the text. Zeros follow, so that it is safe to look ahead. */
  get codes(): DataView {
    return (this.#codes ??= asciiCodes(this.text));
  }

  /** Goes to the next tag, past any text, comment or instruction. */
  next(): Tag {
    const { text } = this;
    let at = this.end;
    for (;;) {
      if (text.charCodeAt(at) !== LESS) at = text.indexOf('<', at);
      if (at < 0) return Tag.Cut;
      const second = text.charCodeAt(at + 1);
      if (second !== BANG && second !== QUESTION) break;
      at = this.#endOfAside(at);
      if (at < 0) return Tag.Cut;
    }
    this.start = at++;
    const isClose = text.charCodeAt(at) === SLASH;
    if (isClose) at++;
    this.#nameStart = at;
    for (let code; (code = text.charCodeAt(at)) > SPACE && code !== GREATER && code !== SLASH; at++) {
      if (code === COLON) this.#nameStart = at + 1;
    }
    this.#nameEnd = at;
    at = this.#readAttributes(at);
    if (at < 0) return Tag.Cut;
    this.end = at + 1;
    return isClose ? Tag.Close : text.charCodeAt(at - 1) === SLASH ? Tag.Empty : Tag.Open;
  }

  /** Steps over what a sticky pattern matches after the current tag, if it does. */
  take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.end;
    const match = pattern.exec(this.text);
    if (match) this.end = pattern.lastIndex;
    return match;
  }

  /** The tag's name with its prefix. */
  get name(): string {
    return this.text.slice(this.start + 1, this.#nameEnd);
  }

  /** Whether the tag has this name, apart from any prefix. */
  is(name: string): boolean {
    return this.#nameEnd - this.#nameStart === name.length && this.text.startsWith(name, this.#nameStart);
  }

  /** The code of the tag's name if that is one letter, as the commonest are; else 0. */
  get letter(): number {
    return this.#nameEnd - this.#nameStart === 1 ? this.text.charCodeAt(this.#nameStart) : 0;
  }

  /** The same for an attribute's name. */
  keyLetter(index: number): number {
    const start = this.#spans[index * 4];
    return this.#spans[index * 4 + 1] - start === 1 ? this.text.charCodeAt(start) : 0;
  }

  key(index: number): string {
    return this.text.slice(this.#spans[index * 4], this.#spans[index * 4 + 1]);
  }

  valueStart(index: number): number {
    return this.#spans[index * 4 + 2];
  }

  valueEnd(index: number): number {
    return this.#spans[index * 4 + 3];
  }

  value(index: number): string {
    return decoded(this.text.slice(this.valueStart(index), this.valueEnd(index)));
  }

  attributes(): Record<string, string> {
    const attributes: Record<string, string> = {};
    for (let index = 0; index < this.attributeCount; index++) attributes[this.key(index)] = this.value(index);
    return attributes;
  }

  /** The text from the current tag to the next. */
  content(): string {
    const { text } = this;
    let content = '';
    for (let from = this.end; from >= 0;) {
      const to = text.indexOf('<', from);
      if (to < 0) break;
      content += decoded(text.slice(from, to));
      if (text.charCodeAt(to + 1) !== BANG) break;
      from = this.#endOfAside(to);
      if (text.startsWith(CDATA, to)) content += text.slice(to + CDATA.length, from - 3);
    }
    return content;
  }

  /** The end of a comment, an instruction or a CDATA section, or -1. */
  #endOfAside(at: number): number {
    const { text } = this;
    const closing = text.startsWith(CDATA, at) ? ']]>' : text.startsWith('<!--', at) ? '-->' : '>';
    const end = text.indexOf(closing, at);
    return end < 0 ? -1 : end + closing.length;
  }

  /** Gives the position of the tag's `>`, or -1. */
  #readAttributes(from: number): number {
    const { text } = this;
    const { length } = text;
    const spans = this.#spans;
    let count = 0;
    for (let at = from; at < length; at++) {
      let code = text.charCodeAt(at);
      if (code === GREATER) {
        this.attributeCount = count >> 2;
        return at;
      }
      if (code <= SPACE || code === SLASH) continue;
      spans[count++] = at;
      while ((code = text.charCodeAt(at)) > SPACE && code !== EQUALS) at++;
      spans[count++] = at;
      while ((code = text.charCodeAt(at)) <= SPACE || code === EQUALS) at++;
      spans[count++] = ++at;
      while (at < length && text.charCodeAt(at) !== code) at++;
      spans[count++] = at;
    }
    return -1;
  }
}

/** Is told of each stretch of characters that was read, and may pause or cancel. */
export type Step = (characters: number) => Promise<void>;

/** Scans an entry as it is unpacked. `read` says how far it got, and sees the rest again with the next piece. */
export async function scan(entry: Entry, read: (scanner: XmlScanner) => number, step: Step): Promise<string> {
  let rest = '';
  await entry.stream((piece) => {
    if (rest.length > LONGEST_ITEM) fail('invalid_argument', 'The workbook is damaged: a cell has no end.');
    // Joining gives one flat string, which is read more quickly than the pair that `+` gives.
    const text = [rest, piece].join('');
    rest = text.slice(read(new XmlScanner(text)));
    return step(piece.length);
  });
  return rest;
}
