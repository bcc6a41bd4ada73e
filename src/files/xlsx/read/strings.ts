import type { TextRun } from '../../../store/looks/style.js';
import type { Dictionary } from '../../../store/vectors/dictionary.js';
import { Tag, scan, type Step, type XmlScanner } from '../package/scanner.js';
import { fromFileText } from '../package/text.js';
import { child, children, descendants, localName, parseXml, textOf, toXml, type XmlNode } from '../package/xml.js';
import type { Entry } from '../package/zip.js';
import type { StyleReader } from '../styles/style-reader.js';

/** An item whose text needs no decoding, as nearly all are. */
const PLAIN_ITEM = /<si><t>([^<&\r_]*)<\/t><\/si>/y;

/** A line break is one character, also where Windows has left a carriage return before it. */
export function cellText(raw: string): string {
  return raw.includes('_x') ? fromFileText(raw.replaceAll('_x000D_\n', '\n')) : raw;
}

/** The text of a string item: all of its runs, without the readings that Japanese text carries. */
export function textOfItem(item: XmlNode | undefined): string {
  return [item, ...children(item, 'r')].map((run) => cellText(textOf(child(run, 't')))).join('');
}

/** A string that is more than its text. */
export interface RichString {
  readonly text: string;
  readonly item: XmlNode;
}

/** Reads the string item that the scanner has just opened, up to the tag `name` that closes it. None if it is cut off. */
export function readString(scanner: XmlScanner, name: string): string | RichString | undefined {
  const { start } = scanner;
  let [text, isRich] = ['', false];
  for (let tag; (tag = scanner.next()) !== Tag.Cut;) {
    if (tag === Tag.Close) {
      if (!scanner.is(name)) continue;
      if (!isRich) return cellText(text);
      const item = parseXml(scanner.text.slice(start, scanner.end));
      for (const node of [item, ...descendants(item)]) node.name = localName(node.name);
      return { text: textOfItem(item), item };
    }
    if (!scanner.is('t')) isRich ||= !scanner.is('phoneticPr');
    else if (tag === Tag.Open) text += scanner.content();
  }
  return undefined;
}

export function runsIn({ item }: RichString, styles: StyleReader): TextRun[] | undefined {
  const runs = [item, ...children(item, 'r')].flatMap((run) => {
    const [{ length }, font] = [cellText(textOf(child(run, 't'))), child(run, 'rPr')];
    return length === 0 ? [] : { length, ...(font && { font: styles.font(font), source: toXml(font) }) };
  });
  return runs.some(({ font }) => font) ? runs : undefined;
}

/** The workbook's texts, by the positions that cells name. */
export class SharedStrings {
  readonly texts: string[] = [];
  readonly runs = new Map<number, TextRun[]>();
  /** The items that have phonetic readings, which saving gives back to the same text. */
  readonly withReadings: XmlNode[] = [];
  #dictionaries?: (Dictionary | undefined)[];
  #codes?: Uint32Array;

  /** The code of a text in a column's dictionary. A text mostly recurs in one column, so its latest code is kept. */
  codeIn(dictionary: Dictionary, position: number): number {
    const dictionaries = (this.#dictionaries ??= new Array<Dictionary | undefined>(this.texts.length));
    const codes = (this.#codes ??= new Uint32Array(this.texts.length));
    if (dictionaries[position] !== dictionary) {
      dictionaries[position] = dictionary;
      codes[position] = dictionary.codeOf(this.texts[position]);
    }
    return codes[position];
  }
}

export async function readSharedStrings(
  entry: Entry | undefined,
  styles: StyleReader,
  step: Step,
): Promise<SharedStrings> {
  const strings = new SharedStrings();
  const addRich = (rich: RichString): void => {
    const runs = runsIn(rich, styles);
    if (runs) strings.runs.set(strings.texts.length, runs);
    if (child(rich.item, 'rPh')) strings.withReadings.push(rich.item);
    strings.texts.push(rich.text);
  };
  const read = (scanner: XmlScanner): number => {
    for (;;) {
      for (let plain; (plain = scanner.take(PLAIN_ITEM));) strings.texts.push(plain[1]);
      const done = scanner.end;
      const tag = scanner.next();
      if (tag === Tag.Cut) return done;
      if (tag === Tag.Close || !scanner.is('si')) continue;
      const item = tag === Tag.Empty ? '' : readString(scanner, 'si');
      if (item === undefined) return done;
      if (typeof item === 'string') strings.texts.push(item);
      else addRich(item);
    }
  };
  if (entry) await scan(entry, read, step);
  return strings;
}
