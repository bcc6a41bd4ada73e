import { isDark } from '../../../base/is-dark.js';
import { isSameData } from '../../../base/same.js';
import { isStyleSet } from '../../../store/cell-style.js';
import { NEUTRAL_STYLE, type CellStyle, type FontStyle, type Line } from '../../../store/looks/style.js';
import { NAMESPACES } from '../excel.js';
import { child, children, element, ensureChild, numberOf, parseXml, putChildren } from '../package/xml.js';
import { removeChildren, setAttributes, toXml, type XmlNode } from '../package/xml.js';
import { remembered } from '../plain.js';
import { wordsOf } from '../sheet-xml.js';
import { argbOf } from './colors.js';
import { builtInIdOf } from './number-formats.js';
import { STACKED_ROTATION, type StyleReader } from './style-reader.js';

type Field = keyof typeof NEUTRAL_STYLE;

const FIELDS = Object.keys(NEUTRAL_STYLE) as Field[];
const STYLES_ORDER = wordsOf(
  'numFmts fonts fills borders cellStyleXfs cellXfs cellStyles dxfs tableStyles colors extLst',
);
const FONT_ORDER = wordsOf(
  'b i strike condense extend outline shadow u vertAlign sz color name rFont family charset scheme',
);
const BORDER_ORDER = wordsOf('start left end right top bottom diagonal vertical horizontal');
const XF_ORDER = ['alignment', 'protection', 'extLst'];
const FONT_MARKS = { bold: 'b', italic: 'i', underline: 'u', strikethrough: 'strike' } as const;
/** Lower numbers name Excel's own formats. */
const FIRST_CUSTOM_FORMAT = 164;

/** The styles of a workbook in which nothing is styled. */
export function plainStyles(): XmlNode {
  const xf = '<xf numFmtId="0" fontId="0" fillId="0" borderId="0"';
  return parseXml(
    `<styleSheet xmlns="${NAMESPACES.main}">` +
      '<fonts count="1"><font><sz val="11"/><name val="Calibri"/><family val="2"/></font></fonts>' +
      '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>' +
      '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>' +
      `<cellStyleXfs count="1">${xf}/></cellStyleXfs><cellXfs count="1">${xf} xfId="0"/></cellXfs>` +
      '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
  );
}

const said = (style: CellStyle, field: Field): unknown => (isStyleSet(field, style[field]) ? style[field] : undefined);

/** On screen, text with no colour is white on a dark fill. Excel would show it black. */
function needsWhiteText({ background = '', color }: CellStyle): boolean {
  const channels = color ? undefined : argbOf(background)?.slice(2).match(/../g);
  return !!channels && isDark(channels.map((hex) => parseInt(hex, 16)));
}

/** Adds to the styles part of the file that is being written. What it had keeps its place. */
export class StyleWriter {
  /** Whether a colour was given in a way that a file can't hold. */
  hasLostColors = false;
  readonly #positions = new Map<string, Map<string, number>>();
  readonly #indexes = new Map<string, number>();

  /** `known` has read `xml`. `isNew` says that the workbook came from no file, whose fonts would have to stay as they are. */
  constructor(
    private readonly xml: XmlNode,
    readonly known: StyleReader,
    private readonly isNew: boolean,
  ) {}

  /** The index of the cell format for a resolved style: its source, or a copy of that with what has changed. */
  xfOf(given: CellStyle): number {
    const from = this.known.indexOf(given);
    const base = this.known.style(from ?? 0);
    const style = this.isNew && needsWhiteText(given) ? { ...given, color: '#ffffff' } : given;
    const changed = FIELDS.filter(
      (field) =>
        (from !== undefined || style[field] !== undefined) && !isSameData(said(style, field), said(base, field)),
    );
    if (changed.length === 0) return from ?? 0;
    const key = JSON.stringify([from, changed.map((field) => [field, said(style, field)])]);
    return remembered(this.#indexes, key, () => this.#add('cellXfs', this.#changedXf(from ?? 0, style, base, changed)));
  }

  /** The differential format that sets just the fields of a rule's style. */
  differential(style: CellStyle): XmlNode {
    const { background, border, numberFormat: formatCode } = style;
    const font = this.withFont(
      element('font'),
      style,
      FIELDS.filter((field) => said(style, field) !== undefined),
    );
    const fill = this.color('bgColor', background);
    return element('dxf', {}, [
      font.children.length > 0 && font,
      Boolean(formatCode) && element('numFmt', { numFmtId: this.formatId(formatCode), formatCode }),
      fill.length > 0 && element('fill', {}, [element('patternFill', { patternType: 'solid' }, fill)]),
      border !== undefined && this.#border(element('border'), style, {}),
    ]);
  }

  /** The index of a differential format. */
  dxfOf(dxf: XmlNode): number {
    return this.#add('dxfs', dxf);
  }

  color(name: string, css: string | undefined): XmlNode[] {
    const attributes = css && this.known.palette.attributesOf(css);
    this.hasLostColors ||= Boolean(css) && !attributes;
    return attributes ? [element(name, attributes)] : [];
  }

  /** Sets the listed fields on a font, or on the `rPr` of a run of text. */
  withFont(font: XmlNode, style: FontStyle, fields: readonly string[] = Object.keys(style)): XmlNode {
    const put = (field: string, name: string, items: () => XmlNode[]): void => {
      if (fields.includes(field)) putChildren(font, FONT_ORDER, name, items());
    };
    for (const [field, name] of Object.entries(FONT_MARKS)) {
      const mark = style[field as keyof typeof FONT_MARKS];
      put(field, name, () => (mark ? [element(name, { val: mark === true ? undefined : mark })] : []));
    }
    const { script = 'baseline' } = style;
    const typeface = font.name === 'rPr' ? 'rFont' : 'name';
    put('script', 'vertAlign', () => (script === 'baseline' ? [] : [element('vertAlign', { val: script })]));
    put('fontSize', 'sz', () => [element('sz', { val: style.fontSize || this.known.theme.fontSize })]);
    put('color', 'color', () => this.color('color', style.color));
    put('font', typeface, () => [element(typeface, { val: style.font || this.known.theme.font })]);
    // A font that is tied to the theme would show the theme's typeface.
    put('font', 'scheme', () => []);
    return font;
  }

  /** The position of an item in one of the part's lists, to which it is added if it is new. */
  #add(name: string, item: XmlNode): number {
    const list = ensureChild(this.xml, STYLES_ORDER, name);
    const positions = remembered(this.#positions, name, () => {
      setAttributes(list, { count: children(list).length });
      return new Map(children(list).map((known, at) => [this.known.fragment(known), at]));
    });
    return remembered(positions, toXml(item), () => {
      const position = Number(list.attributes.count);
      setAttributes(list, { count: position + 1 }).children.push(item);
      return position;
    });
  }

  #changedXf(from: number, style: CellStyle, base: CellStyle, changed: readonly Field[]): XmlNode {
    const xf = structuredClone(this.known.xf(from)) ?? element('xf');
    const has = (...fields: string[]): boolean => changed.some((field) => fields.includes(field));
    const copyOf = (kind: 'font' | 'border'): XmlNode => structuredClone(this.known.itemOf(xf, kind)) ?? element(kind);
    if (has(...Object.keys(FONT_MARKS), 'font', 'fontSize', 'script', 'color'))
      setAttributes(xf, { fontId: this.#add('fonts', this.withFont(copyOf('font'), style, changed)), applyFont: 1 });
    if (has('background', 'pattern'))
      setAttributes(xf, { fillId: this.#add('fills', this.#fill(style)), applyFill: 1 });
    if (has('border'))
      setAttributes(xf, {
        borderId: this.#add('borders', this.#border(copyOf('border'), style, base)),
        applyBorder: 1,
      });
    if (has('numberFormat')) setAttributes(xf, { numFmtId: this.formatId(style.numberFormat), applyNumberFormat: 1 });
    if (has('align', 'verticalAlign', 'wrap', 'indent', 'rotation', 'shrink'))
      setAlignment(ensureChild(setAttributes(xf, { applyAlignment: 1 }), XF_ORDER, 'alignment'), style, changed);
    if (has('locked')) {
      const protection = ensureChild(setAttributes(xf, { applyProtection: 1 }), XF_ORDER, 'protection');
      setAttributes(protection, { locked: style.locked ?? true });
    }
    return xf;
  }

  #fill({ background, pattern }: CellStyle): XmlNode {
    if (pattern?.stops) {
      const { type, angle: degree, origin: { x, y } = {} } = pattern;
      const stops = pattern.stops.map(({ position, color }) =>
        element('stop', { position }, this.color('color', color)),
      );
      return element('fill', {}, [
        element('gradientFill', { type, degree, left: x, right: x, top: y, bottom: y }, stops),
      ]);
    }
    const isPatterned = pattern && pattern.type !== 'none';
    const colors = isPatterned
      ? [...this.color('fgColor', pattern.color), ...this.color('bgColor', background)]
      : this.color('fgColor', background);
    const patternType = isPatterned ? pattern.type : colors.length > 0 ? 'solid' : 'none';
    return element('fill', {}, [element('patternFill', { patternType }, colors)]);
  }

  #border(node: XmlNode, { border = {} }: CellStyle, { border: old = {} }: CellStyle): XmlNode {
    const put = (name: string, line: Line | undefined, was: Line | undefined): void => {
      if (isSameData(line, was)) return;
      removeChildren(node, (side) => side.name === { left: 'start', right: 'end' }[name]);
      putChildren(node, BORDER_ORDER, name, [element(name, { style: line?.style }, this.color('color', line?.color))]);
    };
    for (const side of ['left', 'right', 'top', 'bottom'] as const) put(side, border[side], old[side]);
    put('diagonal', border.diagonalUp ?? border.diagonalDown, old.diagonalUp ?? old.diagonalDown);
    return setAttributes(node, { diagonalUp: border.diagonalUp && 1, diagonalDown: border.diagonalDown && 1 });
  }

  /** The number by which parts name a number format. */
  formatId(formatCode: string | undefined): number {
    if (!formatCode || formatCode.toLowerCase() === 'general') return 0;
    const formats = children(child(this.xml, 'numFmts'));
    const known = formats.find(({ attributes }) => attributes.formatCode === formatCode);
    const id = numberOf(known, 'numFmtId') ?? builtInIdOf(formatCode);
    if (id !== undefined) return id;
    const numFmtId = formats.reduce((next, node) => Math.max(next, +node.attributes.numFmtId + 1), FIRST_CUSTOM_FORMAT);
    this.#add('numFmts', element('numFmt', { numFmtId, formatCode }));
    return numFmtId;
  }
}

function setAlignment(node: XmlNode, style: CellStyle, changed: readonly Field[]): void {
  const now: CellStyle = Object.fromEntries(changed.map((field) => [field, said(style, field)]));
  const { verticalAlign, rotation = 0 } = now;
  const attributes = {
    align: { horizontal: now.align },
    verticalAlign: { vertical: verticalAlign === 'middle' ? 'center' : verticalAlign },
    wrap: { wrapText: now.wrap },
    indent: { indent: now.indent },
    rotation: { textRotation: rotation === 'stacked' ? STACKED_ROTATION : rotation < 0 ? 90 - rotation : rotation },
    shrink: { shrinkToFit: now.shrink },
  };
  for (const [field, values] of Object.entries(attributes)) if (field in now) setAttributes(node, values);
}
