import type { Pattern } from '../../../../src/store/looks/style.js';
import type { DrawingContext } from '../drawing-context.js';
import type { Rect } from '../layout.js';

/** Excel's fill patterns as tiles of 4 by 4 pixels, a hexadecimal digit for each row. */
const TILES = new Map(
  Object.entries({
    darkGray: '7d7d',
    mediumGray: 'a5a5',
    lightGray: '8282',
    gray125: '8020',
    gray0625: '8000',
    darkHorizontal: 'ff00',
    darkVertical: 'cccc',
    darkDown: 'c639',
    darkUp: '36c9',
    darkGrid: 'cc33',
    darkTrellis: 'f6f9',
    lightHorizontal: 'f000',
    lightVertical: '8888',
    lightDown: '8421',
    lightUp: '1248',
    lightGrid: 'f888',
    lightTrellis: 'a4a1',
  }),
);

const known = new Map<string, CanvasPattern | null>();

function tileOf({ context }: DrawingContext, rows: string, color: string): CanvasPattern | null {
  const key = `${rows} ${color}`;
  if (!known.has(key)) {
    const tile = new OffscreenCanvas(4, 4).getContext('2d') as OffscreenCanvasRenderingContext2D;
    tile.fillStyle = color;
    for (let i = 0; i < 16; i++) if (parseInt(rows[i >> 2], 16) & (8 >> (i % 4))) tile.fillRect(i % 4, i >> 2, 1, 1);
    known.set(key, context.createPattern(tile.canvas, 'repeat'));
  }
  return known.get(key) ?? null;
}

/** A gradient over a square of 1 by 1. */
function gradientOf({ context, theme }: DrawingContext, { stops = [], angle = 0, origin }: Pattern): CanvasGradient {
  const [cosine, sine] = [Math.cos, Math.sin].map((part) => part((angle * Math.PI) / 180));
  const [across, down] = [cosine, sine].map((part) => (part * (Math.abs(cosine) + Math.abs(sine))) / 2);
  const { x, y } = origin ?? { x: 0, y: 0 };
  const gradient = origin
    ? context.createRadialGradient(x, y, 0, x, y, Math.hypot(Math.max(x, 1 - x), Math.max(y, 1 - y)))
    : context.createLinearGradient(0.5 - across, 0.5 - down, 0.5 + across, 0.5 + down);
  for (const { position, color } of stops) gradient.addColorStop(position, theme.fillFor(color, true) ?? 'transparent');
  return gradient;
}

export function paintPattern(
  draw: DrawingContext,
  { pattern, fill }: { pattern?: Pattern; fill?: string },
  rect: Rect,
): void {
  const { context, theme } = draw;
  const rows = pattern && TILES.get(pattern.type);
  if (!pattern || !(rows ?? pattern.stops) || theme.isForced) return;
  const { y, width, height } = rect;
  const x = draw.left(rect.x, width);
  draw.isolate(() => {
    if (rows) {
      context.fillStyle = tileOf(draw, rows, theme.inkFor(pattern.color, fill)) ?? 'transparent';
      return context.fillRect(x, y, width, height);
    }
    context.transform(width, 0, 0, height, x, y);
    context.fillStyle = gradientOf(draw, pattern);
    context.fillRect(0, 0, 1, 1);
  });
}
