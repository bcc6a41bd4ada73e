import type { FontStyle } from '../../../src/store/looks/style.js';
import type { Rect } from './layout.js';
import type { Face, Theme } from './theme.js';

/** Icon paths, stroked in a box of 16 by 16. */
const ICONS = {
  ascending: 'M8 12.5v-9M4.5 7 8 3.5 11.5 7',
  descending: 'M8 3.5v9M4.5 9 8 12.5 11.5 9',
  filter: 'M3 4.5h10M5 8h6M7 11.5h2',
  down: 'M4.5 6.5 8 10l3.5-3.5',
  right: 'M6.5 4.5 10 8l-3.5 3.5',
  left: 'M9.5 4.5 6 8l3.5 3.5',
  check: 'M4.5 8.5 7 11l4.5-5.5',
  cross: 'M5 5l6 6M11 5l-6 6',
  toRight: 'M4 8h8M9 5l3 3-3 3',
  toLeft: 'M12 8H4M7 5 4 8l3 3',
  locked: 'M4 7.5h8V13H4zM5.5 7.5v-2a2.5 2.5 0 0 1 5 0v2',
  private: 'M2.5 8S4.5 4.5 8 4.5 13.5 8 13.5 8 11.5 11.5 8 11.5 2.5 8 2.5 8zM3.5 12.5l9-9',
  warning: 'M8 2.5 14 13H2zM8 6.5v3M8 11.2v.1',
} as const;

export type Icon = keyof typeof ICONS;
export const ICON_SIZE = 16;

/** Physical sides: they don't swap on a right-to-left page. */
export type Align = 'left' | 'center' | 'right';

/** How much of a box's spare width lies to the left of its text. */
export const ALIGN_SHARES: Readonly<Record<Align, number>> = { left: 0, center: 0.5, right: 1 };
/** How far the baseline lies below the middle of a line, as a share of the font's size. */
export const BASELINE = 0.34;

export interface Lettering {
  readonly face: Face;
  readonly color: string;
  readonly align: Align;
  readonly underline?: FontStyle['underline'];
  readonly strikethrough?: boolean;
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const paths = new Map<Icon, Path2D>();
const stamps = new WeakMap<Theme, Map<string, HTMLCanvasElement>>();

/**
 * Draws on the canvas for one frame. It mirrors for right-to-left, keeps edges on device pixels, and skips setting
 * what is set already, since the canvas parses each colour and font anew.
 */
export class DrawingContext {
  /** The thinnest line that is sharp. */
  readonly hairline: number;
  /** The side on which a line of the page begins. */
  readonly startSide: Align;
  #state: { fill?: string; face?: Face; align?: Align; direction?: CanvasDirection } = {};

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly theme: Theme,
    readonly width: number,
    readonly pixelRatio: number,
  ) {
    this.hairline = Math.max(1, Math.floor(pixelRatio)) / pixelRatio;
    this.startSide = theme.isRtl ? 'right' : 'left';
    context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
    context.lineCap = context.lineJoin = 'round';
    // The canvas shapes text that it hasn't cached much faster without kerning.
    // eslint-disable-next-line local/supported-browsers -- Safari ignores it, here and when measuring.
    context.fontKerning = 'none';
  }

  /** The left edge on the canvas of something that starts at `x`. */
  left(x: number, width: number): number {
    return this.theme.isRtl ? this.width - x - width : x;
  }

  snap(pixels: number): number {
    return Math.round(pixels * this.pixelRatio) / this.pixelRatio;
  }

  fill(color: string, { x, y, width, height }: Rect, radius = 0): void {
    this.#setFill(color);
    if (radius === 0) return this.context.fillRect(this.left(x, width), y, width, height);
    this.context.beginPath();
    this.context.roundRect(this.snap(this.left(x, width)), this.snap(y), this.snap(width), this.snap(height), radius);
    this.context.fill();
  }

  polygon(color: string, corners: readonly (readonly [x: number, y: number])[]): void {
    this.#setFill(color);
    this.context.beginPath();
    for (const [x, y] of corners) this.context.lineTo(this.left(x, 0), y);
    this.context.fill();
  }

  /** A hairline that ends at `y`. */
  rule(color: string, y: number, from: number, to: number): void {
    this.fill(color, { x: from, y: y - this.hairline, width: to - from, height: this.hairline });
  }

  /** An upright hairline that ends at `x`. */
  upright(color: string, x: number, from: number, to: number): void {
    this.fill(color, { x: x - this.hairline, y: from, width: this.hairline, height: to - from });
  }

  /** A line along the inside of a rectangle. */
  outline(color: string, rect: Rect, { weight = 1, radius = 0, isDashed = false } = {}): void {
    const { context } = this;
    const line = (context.lineWidth = Math.max(this.hairline, Math.floor(weight * this.pixelRatio) / this.pixelRatio));
    const [x, y] = [this.snap(this.left(rect.x, rect.width)), this.snap(rect.y)];
    context.strokeStyle = color;
    context.setLineDash(isDashed ? [3, 5] : []);
    context.beginPath();
    context.roundRect(x + line / 2, y + line / 2, this.snap(rect.width) - line, this.snap(rect.height) - line, radius);
    context.stroke();
    context.setLineDash([]);
  }

  /** One line of text that is known to fit, in the middle of the box's height. */
  text(text: string, box: Rect, lettering: Lettering): void {
    if (text === '') return;
    const x = this.left(box.x, box.width) + box.width * ALIGN_SHARES[lettering.align];
    this.write(text, x, box.y + box.height / 2 + this.theme.measurer(lettering.face).size * BASELINE, lettering);
  }

  /** Text at a point of the canvas that is never mirrored. With `room`, wider text is squeezed into it. */
  write(text: string, x: number, y: number, lettering: Lettering, room?: number): void {
    const { context } = this;
    const { color, align, underline, strikethrough } = lettering;
    const state = this.#state;
    const face = this.theme.measurer(lettering.face);
    const isRtlText = RIGHT_TO_LEFT.test(text) && RIGHT_TO_LEFT.test(/\p{L}/u.exec(text)?.[0] ?? '');
    const direction = isRtlText ? 'rtl' : 'ltr';
    if (state.face !== face) context.font = (state.face = face).font;
    if (state.align !== align) context.textAlign = state.align = align;
    if (state.direction !== direction) context.direction = state.direction = direction;
    this.#setFill(color);
    const baseline = this.snap(y);
    context.fillText(text, x, baseline, room);
    if (!underline && !strikethrough) return;
    const width = Math.min(face.exactWidth(text), room ?? Infinity);
    const left = x - width * ALIGN_SHARES[align];
    if (underline) this.underline(lettering, left, baseline + face.size / 7, width);
    if (strikethrough) context.fillRect(left, this.snap(baseline - face.size * 0.36), width, this.hairline);
  }

  /** The line, or two, under text. Like the text, it is never mirrored. */
  underline({ underline, color }: Lettering, x: number, y: number, width: number): void {
    const { context, hairline } = this;
    const top = this.snap(y);
    this.#setFill(color);
    for (const offset of /^double/.test(String(underline)) ? [-hairline, hairline] : [0])
      context.fillRect(x, top + offset, width, hairline);
  }

  /** An icon in the middle of a box. */
  icon(icon: Icon, color: string, { x, y, width, height }: Rect, size = ICON_SIZE): void {
    const { context } = this;
    const [left, top] = [this.left(x, width) + (width - size) / 2, y + (height - size) / 2];
    const path = paths.get(icon) ?? new Path2D(ICONS[icon]);
    paths.set(icon, path);
    context.save();
    context.translate(this.snap(left), this.snap(top));
    context.scale(size / ICON_SIZE, size / ICON_SIZE);
    context.strokeStyle = color;
    context.lineWidth = size < ICON_SIZE ? 2 : 1.5;
    context.stroke(path);
    context.restore();
  }

  /** A small picture that many cells repeat. It is drawn once for the theme, since a copy costs far less than curves. */
  stamp(name: string, { x, y, width, height }: Rect, draw: (draw: DrawingContext, box: Rect) => void): void {
    const { theme, pixelRatio } = this;
    const known = stamps.get(theme) ?? new Map<string, HTMLCanvasElement>();
    const key = `${name} ${pixelRatio}`;
    let picture = known.get(key);
    if (!picture) {
      const size = { width: Math.ceil(width * pixelRatio), height: Math.ceil(height * pixelRatio) };
      picture = Object.assign(document.createElement('canvas'), size);
      const context = picture.getContext('2d') as CanvasRenderingContext2D;
      draw(new DrawingContext(context, theme, width, pixelRatio), { x: 0, y: 0, width, height });
      stamps.set(theme, known.set(key, picture));
    }
    const [left, top] = [this.snap(this.left(x, width)), this.snap(y)];
    this.context.drawImage(picture, left, top, picture.width / pixelRatio, picture.height / pixelRatio);
  }

  /** Keeps what `draw` paints inside a rectangle. */
  clip({ x, y, width, height }: Rect, draw: () => void): void {
    if (width <= 0 || height <= 0) return;
    const { context } = this;
    this.isolate(() => {
      context.beginPath();
      context.rect(this.left(x, width), y, width, height);
      context.clip();
      draw();
    });
  }

  /** Undoes whatever `draw` sets on the context. */
  isolate(draw: () => void): void {
    const state = { ...this.#state };
    this.context.save();
    try {
      draw();
    } finally {
      this.context.restore();
      this.#state = state;
    }
  }

  #setFill(color: string): void {
    if (this.#state.fill !== color) this.context.fillStyle = this.#state.fill = color;
  }
}
