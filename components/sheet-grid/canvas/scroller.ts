import type { Geometry, ScrollPosition } from './geometry.js';
import { clamp } from './layout.js';

/** Browsers cap an element's height, Chromium at 16.8 million pixels on a dense screen. */
const MAX_SCROLL_RANGE = 5_000_000;
/** Within this distance of either end, scrollbar and rows move pixel for pixel, so both reach the end together. */
const TRUE_SCALE_ZONE = 100_000;
/** A larger step comes from dragging the scrollbar. */
const LARGEST_STEP = 2500;

/** Maps an offset on one length to another length, at true scale near both ends. */
function rescale(offset: number, from: number, to: number): number {
  if (from === to || offset <= TRUE_SCALE_ZONE) return offset;
  if (offset >= from - TRUE_SCALE_ZONE) return to - (from - offset);
  return TRUE_SCALE_ZONE + ((offset - TRUE_SCALE_ZONE) * (to - 2 * TRUE_SCALE_ZONE)) / (from - 2 * TRUE_SCALE_ZONE);
}

const nativeRange = ({ scrollRange }: Geometry): number => Math.min(scrollRange, MAX_SCROLL_RANGE);

/**
 * Joins the browser's own scrolling to a position in any number of rows. The position is the truth: wheel and touch
 * move it by their own pixels, the scrollbar's thumb moves it in proportion, and the thumb is put right at rest.
 */
export class Scroller {
  position: ScrollPosition = { top: 0, left: 0 };
  readonly #element: HTMLElement;
  readonly #spacer: HTMLElement;
  #seen = { top: 0, left: 0 };
  #size = '';

  constructor(element: HTMLElement, spacer: HTMLElement) {
    this.#element = element;
    this.#spacer = spacer;
  }

  /** Sizes the scrollbars, and says whether they changed. */
  fit(geometry: Geometry): boolean {
    const [width, height] = [Math.ceil(geometry.limit.left), Math.ceil(nativeRange(geometry))];
    if (this.#size === `${width} ${height}`) return false;
    this.#size = `${width} ${height}`;
    this.#element.style.setProperty('--_scroll-width', `${width}px`);
    this.#spacer.style.height = `calc(100% + ${height}px)`;
    return true;
  }

  /** Updates the position by how far the person has scrolled since the last call. */
  pull(geometry: Geometry): void {
    const { scrollTop, scrollLeft } = this.#element;
    const { top, left } = this.position;
    this.position = geometry.clamp({
      top: scrollTop === this.#seen.top ? top : this.#topAfter(geometry, scrollTop),
      left: scrollLeft === this.#seen.left ? left : Math.abs(scrollLeft),
    });
    this.#seen = { top: scrollTop, left: scrollLeft };
  }

  /** Goes to a position, and moves the scrollbars there. */
  push(geometry: Geometry, isRtl: boolean, position = this.position): void {
    const element = this.#element;
    const { top, left } = (this.position = geometry.clamp(position));
    const { scrollRange, limit } = geometry;
    const scrollTop = top === 0 ? 0 : rescale((top / limit.top) * scrollRange, scrollRange, nativeRange(geometry));
    const scrollLeft = isRtl ? -left : left;
    // Setting the scroll offset, even to the same value, would stop momentum scrolling.
    if (Math.abs(element.scrollTop - scrollTop) >= 1) element.scrollTop = scrollTop;
    if (Math.abs(element.scrollLeft - scrollLeft) >= 1) element.scrollLeft = scrollLeft;
    this.#seen = { top: element.scrollTop, left: element.scrollLeft };
  }

  #topAfter(geometry: Geometry, scrollTop: number): number {
    const { scrollRange, limit, shape } = geometry;
    const { top } = this.position;
    const native = nativeRange(geometry);
    if (scrollTop <= 0) return 0;
    if (scrollTop >= native - 1) return limit.top;
    const step = scrollTop - this.#seen.top;
    if (Math.abs(step) > LARGEST_STEP) return (rescale(scrollTop, native, scrollRange) / scrollRange) * limit.top;
    const [remaining, end] = step < 0 ? [this.#seen.top, 0] : [native - this.#seen.top, limit.top];
    // Where the rows' height is an estimate, the last screenful makes up the difference.
    if (remaining < shape.height) return top + (end - top) * clamp(Math.abs(step) / remaining, 0, 1);
    return geometry.advance(top, step);
  }
}
