import type { ReactiveController } from 'lit';
import type { Grid, GridPart, Place } from './grid.js';

interface LazyPart {
  load(): Promise<{ createPart(grid: Grid): GridPart }>;
  /** It loads only once the element has one of these. */
  readonly attributes?: readonly string[];
  /** It loads only once the element has a value for this. */
  readonly property?: string;
}

/** The features that stay out of the first download. Within a place they render in this order. */
const PARTS: readonly LazyPart[] = [
  { load: () => import('./panels/panels.js') },
  { load: () => import('./files/part.js') },
  { load: () => import('./visuals/part.js') },
  { load: () => import('./agents/part.js'), attributes: ['webmcp', 'mcp'] },
  { load: () => import('./source/part.js'), property: 'source' },
];

/** Loads the parts, and speaks to all of them at once. */
export class Parts implements ReactiveController {
  readonly #grid: Grid;
  readonly #loaded: GridPart[];
  readonly #loading = new Map<number, Promise<void>>();

  /** `eager` is the one part that can't wait, and comes before the others. */
  constructor(grid: Grid, eager: GridPart) {
    this.#grid = grid;
    this.#loaded = [eager];
    grid.element.addController(eager);
    grid.element.addController(this);
  }

  /** Those that have arrived. */
  get all(): GridPart[] {
    return this.#loaded.filter(Boolean);
  }

  hostUpdated(): void {
    // A task after the next frame, so that no part delays the first paint.
    if (this.#loading.size > 0) void this.load();
    else requestAnimationFrame(() => setTimeout(() => void this.load()));
  }

  /** Resolves once every part that is wanted has arrived or failed to. */
  load(): Promise<unknown> {
    const { element } = this.#grid;
    for (const [index, { load, attributes, property }] of PARTS.entries()) {
      const isWanted =
        attributes?.some((name) => element.hasAttribute(name)) ?? (!property || Reflect.get(element, property));
      if (isWanted && !this.#loading.has(index)) this.#loading.set(index, this.#fetch(load, index + 1));
    }
    return Promise.all(this.#loading.values());
  }

  render(place: Place): unknown[] {
    return Array.from(this.#loaded, (part?: GridPart) => part?.render?.(place));
  }

  async #fetch(load: LazyPart['load'], index: number): Promise<void> {
    const grid = this.#grid;
    try {
      this.#add((await load()).createPart(grid), index);
    } catch (error) {
      grid.notify(grid.strings.partFailed);
      reportError(error);
    }
  }

  #add(part: GridPart, index: number): void {
    const { element } = this.#grid;
    this.#loaded[index] = part;
    if (part.styles?.styleSheet) element.shadowRoot?.adoptedStyleSheets.push(part.styles.styleSheet);
    element.addController(part);
    this.#grid.refresh();
  }
}
