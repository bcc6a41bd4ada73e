import type { Plugin } from 'chart.js';

/** The theme, as colours that a canvas takes. */
export interface ChartLook {
  readonly font: string;
  readonly zoom: number;
  readonly background: string;
  readonly text: string;
  readonly line: string;
  readonly series: readonly string[];
}

export const textSizeOf = ({ zoom }: ChartLook): number => 11 * zoom;

export const faded = (color: string, percent: number): string =>
  `color-mix(in srgb, ${color} ${percent}%, transparent)`;

/** Black or white, whichever can be read on a colour. */
export const inkOn = (color: string): string => `lch(from ${color} calc((58 - l) * infinity) 0 0 / 1)`;

/** A saved picture would otherwise be transparent. */
export function backdropOf({ background }: ChartLook): Plugin {
  return {
    id: 'backdrop',
    beforeDraw({ ctx, width, height }) {
      ctx.fillStyle = background;
      ctx.fillRect(0, 0, width, height);
    },
  };
}
