import { isDark } from '../../../src/base/is-dark.js';
import { TextMeasurer } from './text-measurer.js';

const COLOR_TOKENS = [
  'background',
  'surface',
  'hover',
  'text',
  'muted',
  'line',
  'border',
  'accent',
  'on-accent',
  'accent-soft',
  'added',
  'added-soft',
  'removed',
  'removed-soft',
  'warning',
  'warning-soft',
  'reference-1',
  'reference-2',
  'reference-3',
  'reference-4',
  'reference-5',
] as const;

/** A colour with no channel above this was meant as plain text. */
const NEARLY_BLACK = 72;

/** A colour with no channel below this is a tint of white. */
const PALE = 176;

export type ColorToken = (typeof COLOR_TOKENS)[number];

/** A way to set text. Each is a size and weight of the theme's one font. */
type ThemeFace = 'regular' | 'bold' | 'italic' | 'boldItalic' | 'header' | 'small';

/** One of the theme's ways to set text, or a cell's own font. */
export type Face = ThemeFace | TextMeasurer;

/**
 * Fills a container with one element for each token, because a canvas can't resolve `var()` or `light-dark()`.
 * The style sheet gives them a transition, so the container hears `transitionend` whenever a token changes.
 */
export function addProbes(container: HTMLElement): void {
  for (const token of COLOR_TOKENS) {
    container.appendChild(document.createElement('i')).style.color = `var(--_${token})`;
  }
}

/** The design tokens as they are at one moment, in the forms that a canvas takes. */
export class Theme {
  readonly colors: Readonly<Record<ColorToken, string>>;
  readonly fontSize: number;
  readonly lineHeight: number;
  readonly isRtl: boolean;
  /** Forced-colours mode: the system chooses every colour, so cells' own colours are ignored. */
  readonly isForced = matchMedia('(forced-colors: active)').matches;
  readonly family: string;
  readonly #rulers: Partial<Record<ThemeFace, TextMeasurer>> = {};
  readonly #channels = new Map<string, readonly number[] | undefined>();
  #swatch?: OffscreenCanvasRenderingContext2D;

  constructor(probes: HTMLElement) {
    const { fontFamily, fontSize, direction } = getComputedStyle(probes);
    const colors = COLOR_TOKENS.map((token, i) => [token, getComputedStyle(probes.children[i]).color]);
    this.colors = Object.fromEntries(colors) as Record<ColorToken, string>;
    this.fontSize = parseFloat(fontSize);
    this.lineHeight = Math.round(this.fontSize * 1.4);
    this.isRtl = direction === 'rtl';
    this.family = fontFamily;
  }

  measurer(face: Face): TextMeasurer {
    if (typeof face !== 'string') return face;
    const size = this.fontSize * (face === 'small' ? 0.85 : 1);
    return (this.#rulers[face] ??= new TextMeasurer(`${this.#fontOf(face)}px ${this.family}`, size));
  }

  /** A cell's own background, if it is a colour and may be shown. `isPaper` lets a pale one turn deep in a dark theme. */
  fillFor(background: string | undefined, isPaper: boolean): string | undefined {
    const channels = background && !this.isForced ? this.#channelsOf(background) : undefined;
    if (!channels) return undefined;
    const [least, most] = [Math.min(...channels), Math.max(...channels)];
    if (!isPaper || least < PALE || !this.#isDark(this.colors.background)) return background;
    // White becomes the theme's background, and a tint stays as far from it as it was from white.
    const base = this.#channelsOf(this.colors.background) ?? channels;
    return `rgb(${channels.map((level, i) => Math.round(base[i] + level - least + (255 - most) / 2)).join(' ')})`;
  }

  /** The colour of text that stays readable on a cell's fill, and on a dark theme. */
  inkFor(color: string | undefined, fill: string | undefined): string {
    const isDarkInk = color && !this.isForced ? this.#isDark(color) : undefined;
    if (color === undefined || isDarkInk === undefined) {
      const isDarkFill = fill ? this.#isDark(fill) : undefined;
      if (isDarkFill === undefined || isDarkFill === this.#isDark(this.colors.background)) return this.colors.text;
      return isDarkFill ? '#ffffff' : '#1b1f27';
    }
    const isLost = isDarkInk && this.#isDark(fill ?? this.colors.background) && this.#isDark(this.colors.background);
    if (!isLost) return color;
    return Math.max(...(this.#channelsOf(color) ?? [])) < NEARLY_BLACK
      ? this.colors.text
      : `color-mix(in oklab, ${color} 45%, white)`;
  }

  #fontOf(face: ThemeFace): string {
    const size = this.fontSize;
    const small = Math.round(size * 0.85);
    return {
      regular: `${size}`,
      bold: `700 ${size}`,
      italic: `italic ${size}`,
      boldItalic: `italic 700 ${size}`,
      header: `600 ${size}`,
      small: `${small}`,
    }[face];
  }

  /** Whether white reads better than black on a colour, laid over the background; `undefined` if it isn't one. */
  #isDark(color: string): boolean | undefined {
    const channels = this.#channelsOf(color);
    return channels && isDark(channels);
  }

  #channelsOf(color: string): readonly number[] | undefined {
    if (this.#channels.has(color)) return this.#channels.get(color);
    const swatch = (this.#swatch ??= new OffscreenCanvas(1, 1).getContext('2d', {
      willReadFrequently: true,
    }) as OffscreenCanvasRenderingContext2D);
    for (swatch.fillStyle of [this.colors.background, color]) swatch.fillRect(0, 0, 1, 1);
    const channels = CSS.supports('color', color)
      ? [...swatch.getImageData(0, 0, 1, 1).data.subarray(0, 3)]
      : undefined;
    this.#channels.set(color, channels);
    return channels;
  }
}
