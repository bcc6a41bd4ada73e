import { ArcElement, BarElement, type Element, type Plugin } from 'chart.js';
import { isRound, type Figure, type FigureSeries } from '../../src/operations/visuals/figure.js';
import { displayText } from '../../src/values/text.js';
import { inkOn, textSizeOf, type ChartLook } from './look.js';

const GAP = 4;

/** Names are too long for a slice. */
export function hasLabelsOutside({ look }: FigureSeries): boolean {
  return look.hasLabels === true && (look.labelParts ?? []).some((part) => part === 'category' || part === 'series');
}

/** `whole` is the sum of the series' sizes. */
function labelOf(
  { categories }: Figure,
  { look, name, values, notation }: FigureSeries,
  at: number,
  whole: number,
): string {
  const value = values[at] ?? 0;
  const { labelParts = ['value'], labelFormat } = look;
  const isShare = labelParts.includes('percent');
  const share = Math.abs(value) / (whole || 1);
  const parts = {
    series: () => name,
    category: () => categories[at],
    value: () => displayText(value, { ...notation, format: (isShare ? undefined : labelFormat) ?? notation.format }),
    percent: () => displayText(share, { ...notation, format: labelFormat?.includes('%') ? labelFormat : '0%' }),
  };
  return labelParts.map((part) => parts[part]()).join(', ');
}

/** The middle of a label: in or beside a slice, in a stacked bar, past the end of any other bar, and over a point. */
function middleOf(mark: Element, isInside: boolean, width: number, size: number): { x: number; y: number } {
  const { x, y, base, horizontal } = mark as unknown as { x: number; y: number; base: number; horizontal: boolean };
  if (mark instanceof ArcElement) {
    const angle = (mark.startAngle + mark.endAngle) / 2;
    const past = mark.outerRadius + size;
    if (!isInside)
      return {
        x: x + Math.cos(angle) * past + (Math.sign(Math.cos(angle)) * width) / 2,
        y: y + Math.sin(angle) * past,
      };
    const radius = mark.innerRadius > 0 ? (mark.innerRadius + mark.outerRadius) / 2 : mark.outerRadius * 0.68;
    return { x: x + Math.cos(angle) * radius, y: y + Math.sin(angle) * radius };
  }
  if (!(mark instanceof BarElement)) return { x, y: y - size };
  if (isInside) return horizontal ? { x: (x + base) / 2, y } : { x, y: (y + base) / 2 };
  return horizontal
    ? { x: x + (x < base ? -1 : 1) * (GAP + width / 2), y }
    : { x, y: y + (y > base ? 1 : -1) * (GAP + size / 2) };
}

/** Writes the labels of a figure whose series are the chart's first datasets. One that would cover another is left out. */
export function dataLabels(figure: Figure, look: ChartLook): Plugin {
  return {
    id: 'labels',
    afterDatasetsDraw(chart) {
      const { ctx } = chart;
      const size = textSizeOf(look);
      const written: { x: number; y: number; width: number }[] = [];
      ctx.save();
      Object.assign(ctx, { font: `${size}px ${look.font}`, textAlign: 'center', textBaseline: 'middle' });
      for (const [index, series] of figure.series.entries()) {
        if (!series.look.hasLabels || !chart.isDatasetVisible(index)) continue;
        const whole = series.values.reduce<number>((sum, value) => sum + Math.abs(value ?? 0), 0);
        for (const [at, mark] of chart.getDatasetMeta(index).data.entries()) {
          if (series.values[at] === null || !chart.getDataVisibility(at)) continue;
          const text = labelOf(figure, series, at, whole);
          const { width } = ctx.measureText(text);
          const isInside = isRound(series.plot.type)
            ? !hasLabelsOutside(series)
            : mark instanceof BarElement && !!series.plot.stacking;
          const middle = middleOf(mark, isInside, width, size);
          const [x, y] = [Math.max(width / 2, Math.min(middle.x, chart.width - width / 2)), middle.y];
          if (
            !text ||
            written.some((other) => Math.abs(other.y - y) < size && Math.abs(other.x - x) * 2 < other.width + width)
          )
            continue;
          const fill = String(mark.options.backgroundColor);
          ctx.fillStyle = isInside && fill !== 'transparent' ? inkOn(fill) : look.text;
          ctx.fillText(text, x, y);
          written.push({ x, y, width });
        }
      }
      ctx.restore();
    },
  };
}
