import type { SheetScope } from '../../../src/formula/scope.js';
import { Grid } from '../../../src/formula/grid.js';
import { anchorOf, formulasOf } from '../../../src/rules/anchors.js';
import type { Sparkline } from '../../../src/store/looks/drawings.js';
import type { DrawingContext } from '../canvas/drawing-context.js';
import type { Rect } from '../canvas/layout.js';

const MARGIN = 3;
const MOST_POINTS = 10_000;

/** A sparkline's numbers, with NaN for each gap. */
export function pointsOf(sparkline: Sparkline, scope: SheetScope): number[] {
  const points: number[] = [];
  formulasOf(sparkline, scope)
    .at(0)
    ?.readAt(anchorOf(sparkline), (data) => {
      const count = data instanceof Grid ? Math.min(data.finiteHeight * data.width, MOST_POINTS) : 0;
      for (let at = 0; data instanceof Grid && at < count; at++) {
        const value = data.at(at);
        points.push(typeof value === 'number' ? value : NaN);
      }
    });
  return points;
}

export function paintSparkline(draw: DrawingContext, rect: Rect, sparkline: Sparkline, given: readonly number[]): void {
  const { type, color = draw.theme.colors.accent, negativeColor = color, hasMarkers } = sparkline;
  const points = type === 'stacked' ? given.map(Math.sign) : given;
  const numbers = points.filter((point) => !Number.isNaN(point));
  const [low, high] = type === 'stacked' ? [-1, 1] : [Math.min(...numbers), Math.max(...numbers)];
  const [step, height] = [(rect.width - 2 * MARGIN) / points.length, rect.height - 2 * MARGIN];
  const xOf = (at: number): number => rect.x + MARGIN + step * at;
  const yOf = (value: number): number => rect.y + MARGIN + height * (high > low ? (high - value) / (high - low) : 0.5);
  const inkOf = (value: number): string => draw.theme.inkFor(value < 0 ? negativeColor : color, undefined);
  const { context } = draw;
  if (type === 'line') {
    context.beginPath();
    points.forEach((point, at) => {
      const startsStretch = at === 0 || Number.isNaN(points[at - 1]);
      if (!Number.isNaN(point)) context[startsStretch ? 'moveTo' : 'lineTo'](draw.left(xOf(at + 0.5), 0), yOf(point));
    });
    Object.assign(context, { strokeStyle: inkOf(0), lineWidth: 1 });
    context.stroke();
  }
  const base = high > low ? yOf(Math.min(high, Math.max(low, 0))) : rect.y + MARGIN + height;
  points.forEach((point, at) => {
    if (Number.isNaN(point) || (type === 'stacked' && point === 0)) return;
    const y = yOf(point);
    const column = { x: xOf(at), y: Math.min(y, base), width: step * 0.8, height: Math.max(1, Math.abs(y - base)) };
    if (type !== 'line') draw.fill(inkOf(point), column);
    else if (hasMarkers) draw.fill(inkOf(point), { x: xOf(at + 0.5) - 1.5, y: y - 1.5, width: 3, height: 3 });
  });
}
