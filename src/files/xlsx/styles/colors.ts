import { OFFICE_COLORS, TINTS, hexOf, relit, tinted } from '../../../store/looks/theme-colors.js';
import { child, children, numberOf, localName, valOf, type Attributes, type XmlNode } from '../package/xml.js';
import { remembered } from '../plain.js';

/** The colours of the oldest format, which files still name by number. */
const INDEXED =
  `000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF 000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF
  00FFFF 800000 008000 000080 808000 800080 008080 C0C0C0 808080 9999FF 993366 FFFFCC CCFFFF 660066 FF8080 0066CC CCCCFF
  000080 FF00FF FFFF00 00FFFF 800080 800000 008080 0000FF 00CCFF CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99 3366FF
  33CCCC 99CC00 FFCC00 FF9900 FF6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333`.split(
    /\s+/,
  );
/** In the order in which cells number them. */
const THEME_NAMES = 'lt1 dk1 lt2 dk2 accent1 accent2 accent3 accent4 accent5 accent6 hlink folHlink'.split(' ');
const THEME_ALIASES = ['bg1', 'tx1', 'bg2', 'tx2'];

function cssOf(hex: string | undefined): string | undefined {
  return hex && /^[\da-f]{6,8}$/i.test(hex) ? `#${hex.slice(-6).toLowerCase()}` : undefined;
}

/** Plain white and black are asked for as such, whatever the theme. */
const PLAIN = ['#ffffff', '#000000'];

/** Turns the ways in which a workbook names colours into CSS, and back. */
export class Palette {
  readonly theme: readonly string[];
  readonly #indexed: readonly string[];
  /** By CSS. Empty for a file with no theme, as each version of Excel would lend it another. */
  readonly #offered = new Map<string, Attributes>();

  constructor(theme: XmlNode | undefined, styles: XmlNode | undefined) {
    const scheme = child(theme, 'themeElements', 'clrScheme');
    this.theme = THEME_NAMES.map((name, at) => {
      const { lastClr, val } = children(child(scheme, name)).at(0)?.attributes ?? {};
      return cssOf(lastClr ?? val) ?? OFFICE_COLORS[at];
    });
    const own = children(child(styles, 'colors', 'indexedColors')).map(({ attributes }) => attributes.rgb);
    this.#indexed = own.length > 0 ? own : INDEXED;
    for (const percent of scheme ? TINTS : []) {
      for (const [at, color] of this.theme.slice(0, THEME_NAMES.indexOf('hlink')).entries())
        remembered(this.#offered, tinted(color, percent / 100), () => ({
          theme: at,
          tint: percent / 100 || undefined,
        }));
    }
  }

  /** The attributes that name a colour in a cell's format: by its place in the theme if it has one. */
  attributesOf(css: string): Attributes | undefined {
    const rgb = argbOf(css);
    const shown = cssOf(rgb);
    if (!shown) return undefined;
    return PLAIN.includes(shown) ? { rgb } : (this.#offered.get(shown) ?? { rgb });
  }

  /** The colour of a cell, a line or a rule. None if it is automatic. */
  color(node: XmlNode | undefined): string | undefined {
    const [theme, indexed, tint] = ['theme', 'indexed', 'tint'].map((key) => numberOf(node, key));
    const css = theme === undefined ? cssOf(node?.attributes.rgb ?? this.#indexed[indexed ?? -1]) : this.theme[theme];
    return css && tint ? tinted(css, tint) : css;
  }

  /** The solid fill of a drawing's shape or line. */
  fill(owner: XmlNode | undefined): string | undefined {
    return this.drawingColor(child(owner, 'solidFill'));
  }

  /** The colour that an element of a drawing holds. */
  drawingColor(holder: XmlNode | undefined): string | undefined {
    const node = children(holder).at(0);
    if (!node) return undefined;
    const { val, lastClr } = node.attributes;
    const inTheme = Math.max(THEME_NAMES.indexOf(val), THEME_ALIASES.indexOf(val));
    const css = localName(node.name) === 'schemeClr' ? this.theme[inTheme] : cssOf(lastClr ?? val);
    const share = (name: string, usual: number): number => parseFloat(valOf(node, name) ?? `${usual * 1e5}`) / 1e5;
    return css && relit(css, share('lumMod', 1), share('lumOff', 0));
  }
}

/** `#rgb`, `#rrggbb` or `rgb(…)` as a file spells it. Excel has no other way to name a colour. */
export function argbOf(css: string): string | undefined {
  const hex = /^#([\da-f]{3}|[\da-f]{6})(?:[\da-f]{2})?$/i.exec(css)?.[1];
  const channels = /^rgba?\((\d+)[, ]+(\d+)[, ]+(\d+)/.exec(css)?.slice(1);
  const rgb = hex?.length === 3 ? hex.replace(/./g, '$&$&') : (hex ?? (channels && hexOf(channels.map(Number))));
  return rgb && `FF${rgb.toUpperCase()}`;
}
