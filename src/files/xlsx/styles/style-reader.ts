import { isValidFormat } from 'numfmt';
import type { TableLook, Theme } from '../../../store/looks/settings.js';
import {
  LINE_STYLES,
  NEUTRAL_STYLE,
  UNDERLINES,
  type Border,
  type CellStyle,
  type FontStyle,
  type Line,
} from '../../../store/looks/style.js';
import { child, children, element, flagOf, fragmentsOf, numberOf, valOf, type XmlNode } from '../package/xml.js';
import { defined, ifSet, remembered } from '../plain.js';
import { Palette } from './colors.js';
import { builtInFormats } from './number-formats.js';

const ALIGNS = ['left', 'center', 'right', 'fill', 'justify', 'centerContinuous', 'distributed'] as const;
const VERTICAL_ALIGNS = ['top', 'middle', 'justify', 'distributed'] as const;
export const STACKED_ROTATION = 255;

function alignmentOf(node: XmlNode | undefined): CellStyle {
  const { horizontal, vertical } = node?.attributes ?? {};
  const angle = numberOf(node, 'textRotation') ?? 0;
  return {
    align: ALIGNS.find((align) => align === horizontal),
    verticalAlign: VERTICAL_ALIGNS.find((align) => align === (vertical === 'center' ? 'middle' : vertical)),
    wrap: ifSet(flagOf(node, 'wrapText')),
    indent: numberOf(node, 'indent') || undefined,
    rotation: angle === STACKED_ROTATION ? 'stacked' : angle > 90 ? 90 - angle : angle || undefined,
    shrink: ifSet(flagOf(node, 'shrinkToFit')),
  };
}

/** Reads the styles part of one package. Equal requests give the same object. */
export class StyleReader {
  readonly palette: Palette;
  readonly theme: Theme;
  /** Whether the first cell format, which all cells have that name no other, says nothing. */
  readonly isPlain: boolean;
  /** The XML of one of the part's nodes, able to stand by itself. */
  readonly fragment: (node: XmlNode) => string;
  readonly #lists: Readonly<Record<'cellXfs' | 'fonts' | 'fills' | 'borders' | 'dxfs' | 'tableStyles', XmlNode[]>>;
  readonly #formats: Map<number, string>;
  readonly #styles = new Map<number, CellStyle>();
  readonly #overriding = new Map<string, CellStyle>();

  constructor(
    private readonly packageId: string,
    parts: { readonly styles?: XmlNode; readonly theme?: XmlNode },
    locale: string,
  ) {
    const { styles } = parts;
    // An item that has a fallback counts once.
    const listOf = (name: string): XmlNode[] =>
      children(child(styles, name)).map((item) => children(child(item, 'Fallback')).at(0) ?? item);
    const [cellXfs, fonts, fills, borders, dxfs] = ['cellXfs', 'fonts', 'fills', 'borders', 'dxfs'].map(listOf);
    this.#lists = { cellXfs, fonts, fills, borders, dxfs, tableStyles: listOf('tableStyles') };
    this.#formats = builtInFormats(locale);
    for (const { attributes } of listOf('numFmts')) this.#formats.set(+attributes.numFmtId, attributes.formatCode);
    this.fragment = fragmentsOf(styles ?? element('styleSheet'));
    this.palette = new Palette(parts.theme, styles);
    const { font = 'Calibri', fontSize = 11 } = this.font(this.itemOf(cellXfs[0], 'font'));
    this.theme = { font, fontSize, colors: this.palette.theme };
    this.isPlain = Object.keys(this.style(0)).every((field) => field === 'source');
  }

  /** A cell format, by its index. One that is missing counts as the first. */
  xf(index: number): XmlNode | undefined {
    return this.#lists.cellXfs[index] ?? this.#lists.cellXfs[0];
  }

  /** The font, fill or border of a cell format. */
  itemOf(xf: XmlNode | undefined, kind: 'font' | 'fill' | 'border'): XmlNode | undefined {
    return this.#lists[`${kind}s`][numberOf(xf, `${kind}Id`) ?? 0];
  }

  /** A differential format, which is what rules, tables and pivots name. */
  dxf(index: number | undefined): XmlNode | undefined {
    return this.#lists.dxfs[index ?? -1];
  }

  /** The index of the cell format that a style was read from, if that was here. */
  indexOf({ source }: CellStyle): number | undefined {
    const [packageId, index] = source?.split(':') ?? [];
    return packageId === this.packageId ? Number(index) : undefined;
  }

  /** All that a cell format says. */
  style(index: number): CellStyle {
    return remembered(this.#styles, index, () => {
      const xf = this.xf(index);
      const font = this.font(this.itemOf(xf, 'font'));
      const look: CellStyle = {
        ...Object.fromEntries(Object.entries(font).filter(([, value]) => value)),
        font: font.font === this.theme.font ? undefined : font.font,
        fontSize: font.fontSize === this.theme.fontSize ? undefined : font.fontSize,
        // Black is only the default, and has to give way to a dark theme.
        color: font.color === '#000000' ? undefined : font.color,
        ...this.#fill(this.itemOf(xf, 'fill')),
        border: this.#border(this.itemOf(xf, 'border')),
        ...alignmentOf(child(xf, 'alignment')),
        locked: flagOf(child(xf, 'protection'), 'locked') === false ? false : undefined,
        numberFormat: usable(this.#formats.get(numberOf(xf, 'numFmtId') ?? 0)),
        source: `${this.packageId}:${this.#lists.cellXfs[index] ? index : 0}`,
      };
      return defined(look);
    });
  }

  /** The style of a cell in a styled column and row. In a file it inherits nothing from them, so it undoes theirs. */
  styleWithin(index: number, column: number, row: number): CellStyle {
    if (column === 0 && row === 0 && this.isPlain) return this.style(index);
    return remembered(this.#overriding, `${index} ${column} ${row}`, () => {
      const [own, inherited] = [this.style(index), { ...this.style(column), ...(row > 0 && this.style(row)) }];
      const undone = Object.entries(NEUTRAL_STYLE).filter(([field]) => field in inherited && !(field in own));
      return undone.length === 0 ? own : { ...Object.fromEntries(undone), ...own };
    });
  }

  /** The fields that a font sets, be it a cell's, a rule's or that of a run of text. */
  font(node: XmlNode | undefined): FontStyle {
    const isOn = (name: string): boolean | undefined =>
      child(node, name) && !['0', 'false', 'none'].includes(valOf(node, name) ?? '');
    return defined({
      font: valOf(node, 'name') ?? valOf(node, 'rFont'),
      fontSize: numberOf(child(node, 'sz'), 'val'),
      bold: isOn('b'),
      italic: isOn('i'),
      underline: UNDERLINES.find((kind) => kind === valOf(node, 'u')) ?? isOn('u'),
      strikethrough: isOn('strike'),
      script: (['superscript', 'subscript'] as const).find((script) => script === valOf(node, 'vertAlign')),
      color: this.palette.color(child(node, 'color')),
    });
  }

  /** The fields that a differential format sets. */
  differential(dxf: XmlNode): CellStyle {
    const fill = child(dxf, 'fill', 'patternFill');
    const paint =
      fill?.attributes.patternType === 'none' ? undefined : (child(fill, 'bgColor') ?? child(fill, 'fgColor'));
    return defined({
      ...this.font(child(dxf, 'font')),
      background: this.palette.color(paint),
      border: this.#border(child(dxf, 'border')),
      numberFormat: usable(child(dxf, 'numFmt')?.attributes.formatCode),
    });
  }

  /** The parts of a table's or a pivot's style, if it is one that the file defines. */
  tableStyle(name: string | undefined): TableLook['elements'] {
    const style = this.#lists.tableStyles.find(({ attributes }) => attributes.name === name);
    const elements = children(style).flatMap((node) => {
      const dxf = this.dxf(numberOf(node, 'dxfId'));
      const [rows, columns] = ['horizontal', 'vertical'].map((side) => this.#line(child(dxf, 'border', side)));
      return dxf ? [[node.attributes.type, defined({ style: this.differential(dxf), rows, columns })] as const] : [];
    });
    return style && Object.fromEntries(elements);
  }

  #fill(node: XmlNode | undefined): CellStyle {
    const fill = child(node, 'patternFill');
    if (!fill) return this.#gradient(child(node, 'gradientFill'));
    const { patternType: type = 'none' } = fill.attributes;
    const [color, background] = ['fgColor', 'bgColor'].map((name) => this.palette.color(child(fill, name)));
    if (type === 'none') return {};
    return type === 'solid' ? { background: color } : { background, pattern: defined({ type, color }) };
  }

  /** Its first colour is the background, for whatever can show only one. */
  #gradient(node: XmlNode | undefined): CellStyle {
    const stops = children(node, 'stop').flatMap((stop) => {
      const color = this.palette.color(child(stop, 'color'));
      return color ? { position: Math.min(1, Math.max(0, numberOf(stop, 'position') ?? 0)), color } : [];
    });
    if (stops.length === 0) return {};
    const [x, y, angle] = ['left', 'top', 'degree'].map((key) => numberOf(node, key) ?? 0);
    const course = node?.attributes.type === 'path' ? { type: 'path', origin: { x, y } } : { type: 'linear', angle };
    return { background: stops[0].color, pattern: { ...course, stops } };
  }

  #line(side: XmlNode | undefined): Line | undefined {
    const style = LINE_STYLES.find((known) => known === side?.attributes.style);
    return style && defined({ style, color: this.palette.color(child(side, 'color')) });
  }

  #border(node: XmlNode | undefined): Border | undefined {
    const lineOf = (name: string): Line | undefined => this.#line(child(node, name));
    const border = defined({
      top: lineOf('top'),
      bottom: lineOf('bottom'),
      left: lineOf('left') ?? lineOf('start'),
      right: lineOf('right') ?? lineOf('end'),
      diagonalUp: flagOf(node, 'diagonalUp') ? lineOf('diagonal') : undefined,
      diagonalDown: flagOf(node, 'diagonalDown') ? lineOf('diagonal') : undefined,
    });
    return Object.keys(border).length > 0 ? border : undefined;
  }
}

function usable(format: string | undefined): string | undefined {
  return format && format.toLowerCase() !== 'general' && isValidFormat(format) ? format : undefined;
}
