import {
  ArcElement,
  BarController,
  BarElement,
  BubbleController,
  DoughnutController,
  LogarithmicScale,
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
  SubTitle,
  Title,
  Tooltip,
  type ChartConfiguration,
  type ChartDataset,
} from 'chart.js';
import { shortened } from '../../src/base/shortened.js';
import type { Series } from '../../src/operations/visuals/chart-data.js';
import type { ChartType } from '../../src/operations/visuals/objects.js';
import { cellChartConfiguration } from './cell-chart.js';
import { backdropOf, faded, textSizeOf, type ChartLook } from './look.js';
import type { Picture } from './picture.js';

Drawing.register(
  ArcElement,
  BarController,
  BarElement,
  BubbleController,
  DoughnutController,
  LogarithmicScale,
  CategoryScale,
  Filler,
  Legend,
  LineController,
  LineElement,
  LinearScale,
  PieController,
  PointElement,
  ScatterController,
  SubTitle,
  Title,
  Tooltip,
);

const LONGEST_TICK = 18;
const MOST_MARKED_POINTS = 40;
/** In CSS pixels, each of which is saved as two by two. */
const SAVED_SIZE = { width: 800, height: 450 };
const SAVED_ZOOM = 1.2;

function datasetOf(
  type: ChartType,
  { data }: Picture,
  { name, values }: Series,
  color: string,
  look: ChartLook,
): ChartDataset {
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
    // Areas lie over each other, and several strong ones would add up to grey.
    backgroundColor: faded(color, type === 'area' ? 24 / data.series.length : 100),
  };
}

/** A picture that `standsAlone` has a fixed size, and holds the title and the notes that the page would show round it. */
function configurationOf(picture: Picture, look: ChartLook, standsAlone: boolean): ChartConfiguration {
  const { source, title, notes, data, locale, labelOf } = picture;
  if ('content' in source) return cellChartConfiguration(source, picture, look, standsAlone);
  const { type, isStacked } = source;
  const font = { family: look.font, size: textSizeOf(look) };
  const axis = (name: string): object => ({
    title: { display: type === 'scatter', text: name, color: look.text, font },
    border: { color: look.line },
    stacked: isStacked,
  });
  const tick = (value: string | number): string =>
    shortened(labelOf(data.axis === 'category' ? data.xs[Number(value)] : value), LONGEST_TICK);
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
  const configuration = {
    type: ({ area: 'line', histogram: 'bar' } as Partial<Record<ChartType, string>>)[type] ?? type,
    data: {
      labels: data.axis === 'category' ? data.xs.map(labelOf) : undefined,
      datasets: data.series.map((series, i) =>
        datasetOf(type, picture, { ...series, name: labelOf(series.name) }, look.series[i], look),
      ),
    },
    options: {
      locale,
      animation: false,
      maintainAspectRatio: false,
      ...(standsAlone && { responsive: false, devicePixelRatio: 2 }),
      layout: { padding: standsAlone ? 20 : 4 },
      interaction: { mode: 'nearest', intersect: type === 'pie' },
      scales: type === 'pie' ? {} : scales,
      plugins: {
        title: {
          display: standsAlone,
          text: title,
          color: look.text,
          font: { ...font, size: 17 },
          padding: { bottom: 16 },
        },
        subtitle: { display: standsAlone && notes.length > 0, text: notes, position: 'bottom', color: look.text, font },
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
    plugins: [backdropOf(look)],
  };
  return configuration as ChartConfiguration;
}

/** Draws a picture, and follows the size of the canvas's parent until it is destroyed. */
export function draw(canvas: HTMLCanvasElement, picture: Picture, look: ChartLook): { destroy(): void } {
  return new Drawing(canvas, configurationOf(picture, look, false));
}

/** The picture as a file for a slide or a report, however small it is on the page. */
export async function toPng(picture: Picture, look: ChartLook): Promise<Blob | null> {
  const canvas = Object.assign(document.createElement('canvas'), SAVED_SIZE);
  const drawing = new Drawing(canvas, configurationOf(picture, { ...look, zoom: SAVED_ZOOM }, true));
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  drawing.destroy();
  return png;
}

/** Draws a picture once at a size, with its title, and lends the canvas to `use`. */
export function drawStill(
  picture: Picture,
  look: ChartLook,
  size: { width: number; height: number },
  use: (canvas: HTMLCanvasElement) => void,
): void {
  const canvas = Object.assign(document.createElement('canvas'), size);
  const drawing = new Drawing(canvas, configurationOf(picture, look, true));
  use(canvas);
  drawing.destroy();
}
