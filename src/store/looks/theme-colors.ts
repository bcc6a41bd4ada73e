// A workbook's palette, and Excel's way of making its colours lighter and darker.

import type { Theme } from './settings.js';

/** The colours of a workbook that has no theme, in the order of {@link Theme.colors}. */
export const OFFICE_COLORS: readonly string[] =
  '#ffffff #000000 #e7e6e6 #44546a #4472c4 #ed7d31 #a5a5a5 #ffc000 #5b9bd5 #70ad47 #0563c1 #954f72'.split(' ');

export const colorsOf = (theme: Theme | undefined): readonly string[] => theme?.colors ?? OFFICE_COLORS;

export const accentsOf = (theme: Theme | undefined): readonly string[] => colorsOf(theme).slice(4, 10);

export const hexOf = (channels: readonly number[]): string =>
  channels
    .map((channel) =>
      Math.round(Math.min(255, Math.max(0, channel)))
        .toString(16)
        .padStart(2, '0'),
    )
    .join('');

/** The colour of the same hue and saturation whose lightness is `scale` times as much, plus `offset`. */
export function relit(css: string, scale: number, offset: number): string {
  const channels = [1, 3, 5].map((at) => parseInt(css.slice(at, at + 2), 16) / 255);
  const lightness = (Math.max(...channels) + Math.min(...channels)) / 2;
  const wanted = Math.min(1, Math.max(0, lightness * scale + offset));
  const roomAt = (level: number): number => 1 - Math.abs(2 * level - 1);
  const spread = roomAt(lightness) === 0 ? 0 : roomAt(wanted) / roomAt(lightness);
  return `#${hexOf(channels.map((channel) => (wanted + (channel - lightness) * spread) * 255))}`;
}

/** A tint runs from -1, which is black, to 1, which is white. */
export const tinted = (css: string, tint: number): string => relit(css, 1 - Math.abs(tint), Math.max(0, tint));

/** The shades that are offered of each theme colour, in percent lighter or, below zero, darker. */
export const TINTS: readonly number[] = [0, 80, 60, 40, -5, -15, -25, -50];
