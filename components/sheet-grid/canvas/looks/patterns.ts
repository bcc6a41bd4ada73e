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

export function paintPattern(draw: DrawingContext, type: string, color: string, rect: Rect): void {
  const [rows, key] = [TILES.get(type), `${type} ${color}`];
  if (!rows) return;
  if (!known.has(key)) {
    const tile = new OffscreenCanvas(4, 4).getContext('2d') as OffscreenCanvasRenderingContext2D;
    tile.fillStyle = color;
    for (let i = 0; i < 16; i++) if (parseInt(rows[i >> 2], 16) & (8 >> (i % 4))) tile.fillRect(i % 4, i >> 2, 1, 1);
    known.set(key, draw.context.createPattern(tile.canvas, 'repeat'));
  }
  draw.isolate(() => {
    draw.context.fillStyle = known.get(key) ?? color;
    draw.context.fillRect(draw.left(rect.x, rect.width), rect.y, rect.width, rect.height);
  });
}
