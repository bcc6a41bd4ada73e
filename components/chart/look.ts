import type { Plugin } from 'chart.js';

/** The theme, as colours that a canvas takes. */
export interface ChartLook {
  readonly font: string;
  readonly zoom: number;
  /** In pixels at full size, if it isn't the usual one. */
  readonly textSize?: number;
  readonly background: string;
  readonly text: string;
  readonly line: string;
  readonly series: readonly string[];
}

export const textSizeOf = ({ zoom, textSize = 11 }: ChartLook): number => textSize * zoom;

export const faded = (color: string, percent: number): string =>
  `color-mix(in srgb, ${color} ${percent}%, transparent)`;

/** Black or white, whichever can be read on a colour. */
export const inkOn = (color: string): string => `lch(from ${color} calc((58 - l) * infinity) 0 0 / 1)`;

/** A saved picture would otherwise be transparent. */
export function backdropOf({ background }: ChartLook, plotBackground = 'transparent'): Plugin {
  return {
    id: 'backdrop',
    beforeDraw({ ctx, width, height, chartArea }) {
      ctx.fillStyle = background;
      ctx.fillRect(0, 0, width, height);
      ctx.fillStyle = plotBackground;
      ctx.fillRect(chartArea.left, chartArea.top, chartArea.width, chartArea.height);
    },
  };
}
