import type { TextRun } from '../../../store/looks/style.js';
import { NAMESPACES } from '../excel.js';
import { toFileText } from '../package/text.js';
import { DECLARATION, children, element, escapeText, parseXml, toXml, type XmlNode } from '../package/xml.js';
import { remembered } from '../plain.js';
import { textOfItem } from '../read/strings.js';
import type { StyleWriter } from '../styles/style-writer.js';

const CHARACTERS_PER_PIECE = 2 ** 18;
/** Most text needs no escape, and has no spaces at its ends that a parser could drop. */
const PLAIN = /^[!-%(-;?-^a-~](?:[ -%(-;?-^a-~]*[!-%(-;?-^a-~])?$/;

/** Text as the content of an element. */
export const textXml = (text: string): string => (PLAIN.test(text) ? text : escapeText(toFileText(text)));

const tXml = (text: string): string =>
  PLAIN.test(text) ? `<t>${text}</t>` : `<t xml:space="preserve">${textXml(text)}</t>`;

/** The shared strings of the file that is being written. It holds only what some cell has asked for. */
export class StringTable {
  readonly #indexes = new Map<string, number>();
  /** By their XML. */
  readonly #richIndexes = new Map<string, number>();
  readonly #items: (string | { readonly xml: string })[] = [];
  readonly #readings: ReadonlyMap<string, string>;

  /** `kept` has the strings that came with phonetic readings. */
  constructor(
    private readonly styles: StyleWriter,
    kept: XmlNode | undefined,
  ) {
    const readingsOf = (item: XmlNode): string =>
      [...children(item, 'rPh'), ...children(item, 'phoneticPr')].map(toXml).join('');
    this.#readings = new Map(children(kept).map((item) => [textOfItem(item), readingsOf(item)]));
  }

  indexOf(text: string): number {
    let index = this.#indexes.get(text);
    if (index === undefined) this.#indexes.set(text, (index = this.#items.push(text) - 1));
    return index;
  }

  indexOfRich(text: string, runs: readonly TextRun[]): number {
    let at = 0;
    const pieces = runs.map(({ length, font, source }) => {
      // A run takes nothing from its cell, so it names even the default typeface and size.
      const look = source
        ? parseXml(source)
        : font && this.styles.withFont(element('rPr'), { font: '', fontSize: 0, ...font });
      return `<r>${look ? toXml(look) : ''}${tXml(text.slice(at, (at += length)))}</r>`;
    });
    const xml = pieces.join('') + (this.#readings.get(text) ?? '');
    return remembered(this.#richIndexes, xml, () => this.#items.push({ xml }) - 1);
  }

  /** The part's XML, once all cells are written. */
  *pieces(): Generator<string> {
    let xml = `${DECLARATION}<sst xmlns="${NAMESPACES.main}" uniqueCount="${this.#items.length}">`;
    const readings = this.#readings.size > 0 ? this.#readings : undefined;
    for (const item of this.#items) {
      xml += `<si>${typeof item === 'string' ? tXml(item) + (readings?.get(item) ?? '') : item.xml}</si>`;
      if (xml.length < CHARACTERS_PER_PIECE) continue;
      yield xml;
      xml = '';
    }
    yield `${xml}</sst>`;
  }
}
