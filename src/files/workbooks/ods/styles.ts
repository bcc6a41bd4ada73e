import type { CellStyle, Line } from '../../../store/looks/style.js';
import { children, type XmlNode } from '../../xlsx/package/xml.js';
import { defined, ifSet, remembered } from '../../xlsx/plain.js';
import { numberFormatOf } from './number-formats.js';

type Properties = Readonly<Partial<Record<string, string>>>;

const PIXELS_PER_UNIT = new Map(Object.entries({ in: 96, cm: 96 / 2.54, mm: 96 / 25.4, pt: 96 / 72, pc: 16, px: 1 }));
const ALIGNMENTS = new Map<unknown, CellStyle['align']>([
  ['start', 'left'],
  ['left', 'left'],
  ['center', 'center'],
  ['end', 'right'],
  ['right', 'right'],
  ['justify', 'justify'],
]);
const SIDES = ['top', 'bottom', 'left', 'right'] as const;
/** Styles that inherit from further up than this are in a loop. */
const MOST_ANCESTORS = 16;

export function pixelsOf(length = ''): number | undefined {
  return Math.round(parseFloat(length) * (PIXELS_PER_UNIT.get(length.slice(-2)) ?? NaN)) || undefined;
}

const colorOf = (text?: string): string | undefined => /#[\da-f]{6}/i.exec(text ?? '')?.[0].toLowerCase();
const isOn = (line?: string): true | undefined => ifSet(line && line !== 'none');

function lineOf(text = 'none'): Line | undefined {
  if (/none|hidden/.test(text)) return undefined;
  const broken = (['double', 'dotted', 'dashed'] as const).find((style) => text.includes(style));
  const width = pixelsOf(text.split(' ')[0]) ?? 1;
  return defined<Line>({
    style: broken ?? (width > 2 ? 'thick' : width > 1 ? 'medium' : 'thin'),
    color: colorOf(text),
  });
}

function looksOf(properties: Properties): CellStyle {
  const lines = SIDES.map(
    (side) => [side, lineOf(properties[`fo:border-${side}`] ?? properties['fo:border'])] as const,
  );
  const isAligned = properties['style:text-align-source'] !== 'value-type';
  return {
    font: properties['style:font-name']?.replace(/(?<=[a-z])\d+$/, ''),
    fontSize: properties['fo:font-size']?.endsWith('pt') ? parseFloat(properties['fo:font-size']) : undefined,
    bold: ifSet(/bold|[6-9]00/.test(properties['fo:font-weight'] ?? '')),
    italic: ifSet(properties['fo:font-style'] === 'italic'),
    underline: isOn(properties['style:text-underline-style']),
    strikethrough: isOn(properties['style:text-line-through-style']),
    color: colorOf(properties['fo:color']),
    background: colorOf(properties['fo:background-color']),
    border: lines.some(([, line]) => line) ? defined(Object.fromEntries(lines)) : undefined,
    align: isAligned ? ALIGNMENTS.get(properties['fo:text-align']) : undefined,
    verticalAlign: (['top', 'middle'] as const).find((place) => place === properties['style:vertical-align']),
    wrap: ifSet(properties['fo:wrap-option'] === 'wrap'),
  };
}

/** The styles of a document, by name. */
export class OdsStyles {
  readonly #styles = new Map<string, XmlNode>();
  readonly #dataStyles = new Map<string, XmlNode>();
  readonly #cellStyles = new Map<string | undefined, CellStyle | undefined>();

  add(list: XmlNode | undefined): void {
    for (const node of children(list))
      (node.name === 'style:style' ? this.#styles : this.#dataStyles).set(node.attributes['style:name'], node);
  }

  /** All that a style sets or inherits. What the default style sets is the workbook's usual look. */
  properties(name: string | undefined, depth = 0): Properties {
    const style = name === 'Default' || depth > MOST_ANCESTORS ? undefined : this.#styles.get(name ?? '');
    if (!style) return {};
    return [style, ...children(style)].reduce<Properties>(
      (all, { attributes }) => ({ ...all, ...attributes }),
      this.properties(style.attributes['style:parent-style-name'], depth + 1),
    );
  }

  cell(name: string | undefined): CellStyle | undefined {
    return remembered(this.#cellStyles, name, () => {
      const properties = this.properties(name);
      const data = this.#dataStyles.get(properties['style:data-style-name'] ?? '');
      const style = defined({ ...looksOf(properties), numberFormat: data && numberFormatOf(data, this.#dataStyles) });
      return Object.keys(style).length > 0 ? style : undefined;
    });
  }
}
