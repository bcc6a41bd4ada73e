import { cellNear } from '../canvas/hit-test.js';
import { clamp, type Point } from '../canvas/layout.js';
import type { Surface } from '../canvas/surface.js';
import type { ScreenCell } from '../../../src/operations/view/selection.js';

/** Handles the drag or click that follows a press. */
export interface Gesture {
  /** The directions in which the cells scroll while the pointer is past their edge. */
  readonly scrolls?: 'x' | 'y' | 'both';
  move?(cell: ScreenCell, point: Point): void;
  /** The pointer was let go. `hasMoved` tells a drag from a click. */
  finish?(hasMoved: boolean): void;
  /** Runs last, also when Escape or the browser cancels the drag. */
  cleanUp?(): void;
}

/** A hand that moves less than this between press and release meant to click. */
const SLACK = 4;
const MAX_SCROLL_SPEED = 400;

/** Pixels per frame, faster the further the pointer is outside `from` to `to`. */
function scrollSpeed(at: number, from: number, to: number): number {
  const outside = at - clamp(at, from, to);
  return Math.sign(outside) * Math.min(MAX_SCROLL_SPEED, Math.abs(outside) ** 1.3 / 4 + 2);
}

/** Follows a pointer from its press to its release. Its listeners exist only for that long. */
export function drag(surface: Surface, press: PointerEvent, gesture: Gesture): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const start = surface.pointOf(press);
  let [point, hasMoved, frame] = [start, false, 0];

  const report = (): void => surface.layout && gesture.move?.(cellNear(surface.layout, point), point);
  const stop = (isFinished: boolean): void => {
    listening.abort();
    cancelAnimationFrame(frame);
    if (isFinished) gesture.finish?.(hasMoved);
    gesture.cleanUp?.();
  };
  const autoScroll = (): void => {
    if (!surface.canvas.isConnected) return stop(false);
    frame = requestAnimationFrame(autoScroll);
    const { top, left, bottom, right } = surface.geometry.body;
    // A drag that began on pinned cells scrolls back only from outside them.
    const x =
      gesture.scrolls === 'y' ? 0 : scrollSpeed(point.x, start.x < left ? 0 : left, Math.max(right - 8, start.x));
    const y =
      gesture.scrolls === 'x' ? 0 : scrollSpeed(point.y, start.y < top ? 0 : top, Math.max(bottom - 8, start.y));
    if (x === 0 && y === 0) return;
    surface.scrollBy(x, y);
    surface.flush();
    report();
  };
  const moved = (event: PointerEvent): void => {
    if (event.pointerId !== press.pointerId) return;
    if (event.buttons === 0) return stop(true);
    point = surface.pointOf(event);
    hasMoved ||= Math.hypot(point.x - start.x, point.y - start.y) > SLACK;
    if (!hasMoved) return;
    if (gesture.scrolls) frame ||= requestAnimationFrame(autoScroll);
    report();
  };
  const escaped = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    stop(false);
  };
  addEventListener('pointermove', moved, options);
  addEventListener('pointerup', (event) => event.pointerId === press.pointerId && stop(true), options);
  addEventListener('pointercancel', () => stop(false), options);
  addEventListener('keydown', escaped, options);
}
