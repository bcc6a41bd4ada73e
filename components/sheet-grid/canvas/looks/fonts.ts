import type { Theme as FileTheme } from '../../../../src/store/looks/settings.js';
import type { FontStyle } from '../../../../src/store/looks/style.js';
import { familyOf } from '../../../font-family.js';
import { TextMeasurer } from '../text-measurer.js';
import type { Theme } from '../theme.js';

const PIXELS_PER_POINT = 4 / 3;
/** The width of a digit in the font that stored column widths assume. */
const STORED_DIGIT_WIDTH = 7;
const USUAL_DIGIT = 0.556;

/** The width of a digit, as a share of the size, in office fonts that many computers lack and that are narrower than Arial. */
const DIGITS = new Map([
  ['calibri', 0.507],
  ['calibri light', 0.507],
  ['aptos narrow', 0.507],
  ['arial narrow', 0.456],
  ['candara', 0.52],
  ['corbel', 0.52],
  ['garamond', 0.469],
  ['gill sans mt', 0.5],
  ['segoe ui', 0.539],
  ['times new roman', 0.5],
  ['trebuchet ms', 0.524],
  ['tw cen mt', 0.52],
]);

const facesOfThemes = new WeakMap<Theme, Map<string, TextMeasurer>>();

/** The fonts of a sheet's cells. Without a file's theme, the page's font is the default. */
export class Fonts {
  /** The size of text that names none, in pixels on screen. */
  readonly size: number;
  /** A file counts widths in digits of its default font, so they are wider than stored if that is. */
  readonly columnScale: number;
  readonly #faces: Map<string, TextMeasurer>;

  constructor(
    private readonly theme: Theme,
    private readonly file: FileTheme | undefined,
    private readonly zoom: number,
  ) {
    const size = file ? file.fontSize * PIXELS_PER_POINT : theme.fontSize;
    const digit = Math.round(size * (DIGITS.get(file?.font.toLowerCase() ?? '') ?? USUAL_DIGIT));
    this.size = size * zoom;
    this.columnScale = file ? Math.max(1, digit) / STORED_DIGIT_WIDTH : 1;
    facesOfThemes.set(theme, (this.#faces = facesOfThemes.get(theme) ?? new Map<string, TextMeasurer>()));
  }

  /** In pixels on screen. */
  sizeOf({ fontSize }: FontStyle): number {
    return fontSize ? fontSize * PIXELS_PER_POINT * this.zoom : this.size;
  }

  of(style: FontStyle, scale = 1): TextMeasurer {
    const font = style.font || this.file?.font;
    const size = Math.max(1, Math.floor(this.sizeOf(style) * scale * 3) / 3);
    const manner = `${style.italic ? 'italic ' : ''}${style.bold ? '700 ' : ''}`;
    const key = `${manner}${size} ${font}`;
    let face = this.#faces.get(key);
    if (face) return face;
    const family = font ? familyOf(font) : this.theme.family;
    face = new TextMeasurer(`${manner}${size}px ${family}`, size);
    // A stand-in that is wider than the file's font is made smaller, so that what fitted there fits here.
    const share = ((DIGITS.get(font?.toLowerCase() ?? '') ?? Infinity) * size) / face.width('0');
    if (share < 0.97) face = new TextMeasurer(`${manner}${size * share}px ${family}`, size);
    this.#faces.set(key, face);
    return face;
  }
}
