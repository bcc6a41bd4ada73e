import type { ReactiveController } from 'lit';
import type { Grid, GridPart, Place } from './grid.js';

type PartModule = { createPart(grid: Grid): GridPart };

/** The features that stay out of the first download. Within a place they render in this order. */
const PART_MODULES: readonly (() => Promise<PartModule>)[] = [
  () => import('./panels/panels.js'),
  () => import('./files/part.js'),
];

/** Loads the parts, and speaks to all of them at once. */
export class Parts implements ReactiveController {
  readonly #grid: Grid;
  readonly #loaded: GridPart[];
  #loading?: Promise<unknown>;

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
    if (!this.#loading) requestAnimationFrame(() => setTimeout(() => void this.load()));
  }

  /** Resolves once every part has arrived or failed to. */
  load(): Promise<unknown> {
    const grid = this.#grid;
    return (this.#loading ??= Promise.all(
      PART_MODULES.map(async (load, index) => {
        try {
          this.#add((await load()).createPart(grid), index + 1);
        } catch (error) {
          grid.notify(grid.strings.partFailed);
          reportError(error);
        }
      }),
    ));
  }

  render(place: Place): unknown[] {
    return Array.from(this.#loaded, (part?: GridPart) => part?.render?.(place));
  }

  #add(part: GridPart, index: number): void {
    const { element } = this.#grid;
    this.#loaded[index] = part;
    if (part.styles?.styleSheet) element.shadowRoot?.adoptedStyleSheets.push(part.styles.styleSheet);
    element.addController(part);
    this.#grid.refresh();
  }
}
