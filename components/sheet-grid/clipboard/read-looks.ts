import type { CellStyle, Line } from '../../../src/store/looks/style.js';
import { SIDES, type Dialect } from './dialects.js';
import { cssText, type Declarations } from './styled-document.js';

const [BLACK, WHITE] = ['#000000', '#ffffff'];
const PIXELS_PER_POINT = 4 / 3;
const COLOUR = /#[\da-f]+|(?:rgb|hsl)a?\([^)]*\)|[a-z]+/gi;

let pen: OffscreenCanvasRenderingContext2D | null | undefined;

/** The first opaque colour in a CSS value, as `#rrggbb`. A canvas knows every way to write one. */
function colourIn(value = ''): string | undefined {
  for (const word of value.match(COLOUR) ?? []) {
    pen ??= new OffscreenCanvas(1, 1).getContext('2d');
    if (!pen) return undefined;
    pen.fillStyle = 'transparent';
    pen.fillStyle = /^(?:windowtext|currentcolor)$/i.test(word) ? BLACK : word;
    if (pen.fillStyle.startsWith('#')) return pen.fillStyle;
  }
  return undefined;
}

function lineOf(value = ''): Line | undefined {
  const [, size, unit, kind] = /([\d.]+)(px|pt)\s+(solid|double|dotted|dashed)/.exec(value) ?? [];
  const color = colourIn(value);
  if (!kind || !color) return undefined;
  // Excel's three weights are half a point apart.
  const weight = Math.round(unit === 'pt' ? +size * 2 : +size);
  const style = kind !== 'solid' ? (kind as Line['style']) : weight > 2 ? 'thick' : weight > 1 ? 'medium' : 'thin';
  return color === BLACK ? { style } : { style, color };
}

/** What only a spreadsheet's cells bring along. A web page's type and lines belong to its design. */
function sheetLooks(css: Declarations, defaults: Declarations): CellStyle {
  const own = (property: string): string => (css[property] === defaults[property] ? '' : (css[property] ?? ''));
  const font = cssText(own('font-family').split(',')[0].trim());
  const size = parseFloat(own('font-size')) / (own('font-size').endsWith('px') ? PIXELS_PER_POINT : 1);
  const lines = SIDES.flatMap((side) => {
    const line = lineOf(css[`border-${side}`] ?? css.border);
    return line ? [[side, line] as const] : [];
  });
  return {
    font: /^[^\p{C}"\\]{1,31}$/u.test(font) ? font : undefined,
    fontSize: size >= 1 && size <= 409 ? size : undefined,
    verticalAlign: (['top', 'middle'] as const).find((place) => place === own('vertical-align')),
    wrap: css['white-space'] === 'normal',
    border: lines.length > 0 ? Object.fromEntries(lines) : undefined,
  };
}

/**
 * The style that a cell's CSS stands for. Black on white is left out, so that the cell follows the grid's theme, and so is
 * the side on which its value would lie anyway.
 */
export function looksOf(css: Declarations, defaults: Declarations, dialect: Dialect, isFigure: boolean): CellStyle {
  const decoration = `${css['text-decoration']} ${css['text-decoration-line']}`;
  const [color, fill] = [colourIn(css.color), colourIn(css['background-color'] ?? css.background)];
  const background = fill === WHITE ? undefined : fill;
  // Without what lies behind them on their page, letters of its colour may not show.
  const isColoured = background !== undefined || dialect !== 'web';
  const looks: CellStyle = {
    bold: /^(?:bold|[6-9]00)/.test(css['font-weight'] ?? ''),
    italic: css['font-style'] === 'italic',
    underline: decoration.includes('underline'),
    strikethrough: decoration.includes('line-through'),
    color: isColoured && color !== BLACK ? color : undefined,
    background,
    align: (['center', isFigure ? 'left' : 'right'] as const).find((side) => side === css['text-align']),
    ...(dialect !== 'web' && sheetLooks(css, defaults)),
  };
  return Object.fromEntries(Object.entries(looks).filter(([, value]) => value));
}
