// Moving and resizing a drawing, by pointer and by keys.

import type { Edges, SheetSpace } from './sheet-space.js';

/** The edges that a handle moves. Dragging the drawing itself moves them all. */
export type Grip = readonly (keyof Edges)[];

export const WHOLE: Grip = ['top', 'bottom', 'left', 'right'];
export const HANDLES: readonly Grip[] = [
  ['top'],
  ['bottom'],
  ['left'],
  ['right'],
  ['top', 'left'],
  ['top', 'right'],
  ['bottom', 'left'],
  ['bottom', 'right'],
];

const SMALLEST = 16;
const DRAG_THRESHOLD = 4;
const KEY_STEP = 10;
const ARROWS: Readonly<Record<string, readonly [x: number, y: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The edges after a pull of some pixels. The drawing stays on the sheet, and can't be turned inside out. */
export function pulled(space: SheetSpace, edges: Edges, grip: Grip, x: number, y: number): Edges {
  const { top, bottom, left, right } = edges;
  const height = space.distance(top, bottom);
  if (grip === WHOLE) {
    const [down, across] = [space.advance(top, y), Math.max(0, left + x)];
    return { top: down, bottom: space.advance(down, height), left: across, right: across + right - left };
  }
  return {
    top: grip.includes('top') ? space.advance(top, Math.min(y, height - SMALLEST)) : top,
    bottom: grip.includes('bottom') ? space.advance(top, Math.max(height + y, SMALLEST)) : bottom,
    left: grip.includes('left') ? Math.max(0, Math.min(left + x, right - SMALLEST)) : left,
    right: grip.includes('right') ? Math.max(right + x, left + SMALLEST) : right,
  };
}

/** What an arrow key does: it moves, with Shift it resizes, and with Alt it goes by single pixels. */
export function pullOfKey({ key, shiftKey, altKey }: KeyboardEvent): { grip: Grip; x: number; y: number } | undefined {
  if (!(key in ARROWS)) return undefined;
  const [x, y] = ARROWS[key].map((way) => way * (altKey ? 1 : KEY_STEP));
  return { grip: shiftKey ? ['bottom', 'right'] : WHOLE, x, y };
}

/** Follows a press until it ends. `end` is told whether to keep the result, which Escape and a mere click don't. */
export function followDrag(
  start: PointerEvent,
  move: (x: number, y: number) => void,
  end: (keeps: boolean) => void,
): void {
  const stop = new AbortController();
  const options = { signal: stop.signal, capture: true };
  let hasMoved = false;
  const finish = (keeps: boolean): void => {
    stop.abort();
    end(keeps);
  };
  const moved = ({ pointerId, clientX, clientY }: PointerEvent): void => {
    if (pointerId !== start.pointerId) return;
    const [x, y] = [clientX - start.clientX, clientY - start.clientY];
    hasMoved ||= Math.hypot(x, y) >= DRAG_THRESHOLD;
    if (hasMoved) move(x, y);
  };
  const pressed = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    finish(false);
  };
  addEventListener('pointermove', moved, options);
  addEventListener('pointerup', () => finish(hasMoved), options);
  addEventListener('pointercancel', () => finish(false), options);
  addEventListener('keydown', pressed, options);
}
