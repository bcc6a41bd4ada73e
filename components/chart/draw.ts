import {
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Chart as Drawing,
  Filler,
  Legend,
  LineController,
  LineElement,
  LinearScale,
  PieController,
  PointElement,
  ScatterController,
  Tooltip,
  type ChartConfiguration,
  type ChartDataset,
  type Plugin,
} from 'chart.js';
import type { ChartData, Series } from '../../src/operations/visuals/chart-data.js';
import type { ChartType } from '../../src/operations/visuals/objects.js';

Drawing.register(
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Filler,
  Legend,
  LineController,
  LineElement,
  LinearScale,
  PieController,
  PointElement,
  ScatterController,
  Tooltip,
);

/** The theme, as colours that a canvas takes. */
export interface ChartLook {
  readonly font: string;
  readonly background: string;
  readonly text: string;
  readonly line: string;
  readonly series: readonly string[];
}

export interface Picture {
  readonly type: ChartType;
  readonly data: ChartData;
  readonly locale: string;
  labelOf(x: string | number): string;
}

const LONGEST_TICK = 18;
const MOST_MARKED_POINTS = 40;

const faded = (color: string, percent: number): string => `color-mix(in srgb, ${color} ${percent}%, transparent)`;

function datasetOf({ type, data }: Picture, { name, values }: Series, color: string, look: ChartLook): ChartDataset {
  const points =
    data.axis === 'category' ? values : values.flatMap((y, i) => (y === null ? [] : { x: data.xs[i] as number, y }));
  const shared = {
    label: name,
    data: points,
    backgroundColor: color,
    borderColor: color,
    hoverBackgroundColor: color,
    hoverBorderColor: color,
  };
  if (type === 'pie') {
    const slices = values.map((_, i) => look.series[i] ?? look.text);
    return {
      ...shared,
      backgroundColor: slices,
      hoverBackgroundColor: slices,
      borderColor: look.background,
      hoverBorderColor: look.text,
    };
  }
  if (type === 'scatter')
    return {
      ...shared,
      backgroundColor: faded(color, 55),
      borderWidth: 0,
      pointRadius: points.length > 1000 ? 1.5 : 3,
    };
  if (type === 'histogram') return { ...shared, categoryPercentage: 1, barPercentage: 0.96 };
  if (type === 'bar') return { ...shared, borderRadius: 3, maxBarThickness: 48 };
  const pointRadius = points.length > MOST_MARKED_POINTS ? 0 : 2.5;
  return {
    ...shared,
    borderWidth: 2,
    pointRadius,
    fill: type === 'area',
    pointBackgroundColor: color,
    backgroundColor: faded(color, type === 'area' ? 22 : 100),
  };
}

/** Draws a picture, and follows the size of the canvas's parent until it is destroyed. */
export function draw(canvas: HTMLCanvasElement, picture: Picture, look: ChartLook): { destroy(): void } {
  const { type, data, locale, labelOf } = picture;
  const font = { family: look.font, size: 11 };
  const axis = (name: string): object => ({
    title: { display: type === 'scatter', text: name, color: look.text, font },
    border: { color: look.line },
  });
  const tick = (value: string | number): string => {
    const label = labelOf(data.axis === 'category' ? data.xs[Number(value)] : value);
    return label.length > LONGEST_TICK ? `${label.slice(0, LONGEST_TICK - 1)}…` : label;
  };
  const scales = {
    x: {
      ...axis(data.xName),
      type: data.axis === 'category' ? 'category' : 'linear',
      bounds: type === 'scatter' ? 'ticks' : 'data',
      grid: { display: type === 'scatter', color: look.line },
      ticks: {
        color: look.text,
        font,
        callback: tick,
        maxRotation: type === 'bar' ? 50 : 0,
        autoSkipPadding: type === 'bar' ? 2 : 14,
      },
    },
    y: {
      ...axis(data.yName),
      beginAtZero: type !== 'scatter' && type !== 'line',
      grid: { color: look.line },
      ticks: { color: look.text, font, format: { notation: 'compact', maximumSignificantDigits: 4 } },
    },
  };
  // A saved picture would otherwise be transparent.
  const backdrop: Plugin = {
    id: 'backdrop',
    beforeDraw({ ctx, width, height }) {
      ctx.fillStyle = look.background;
      ctx.fillRect(0, 0, width, height);
    },
  };
  const configuration = {
    type: ({ area: 'line', histogram: 'bar' } as Partial<Record<ChartType, string>>)[type] ?? type,
    data: {
      labels: data.axis === 'category' ? data.xs.map(labelOf) : undefined,
      datasets: data.series.map((series, i) =>
        datasetOf(picture, { ...series, name: labelOf(series.name) }, look.series[i], look),
      ),
    },
    options: {
      locale,
      animation: false,
      maintainAspectRatio: false,
      layout: { padding: 4 },
      interaction: { mode: 'nearest', intersect: type === 'pie' },
      scales: type === 'pie' ? {} : scales,
      plugins: {
        legend: {
          display: type === 'pie' || data.series.length > 1,
          position: 'bottom',
          labels: { color: look.text, font, boxWidth: 10, boxHeight: 10 },
        },
        tooltip: {
          callbacks:
            data.axis === 'date' ? { title: ([{ parsed }]: { parsed: { x: number } }[]) => labelOf(parsed.x) } : {},
        },
      },
    },
    plugins: [backdrop],
  };
  return new Drawing(canvas, configuration as ChartConfiguration);
}
