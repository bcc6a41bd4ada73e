import { html, nothing, type ReactiveController } from 'lit';
import { downloadWatchers, failedDownloads } from '../../src/base/loading.js';
import { isFloating } from '../../src/operations/visuals/objects.js';
import type { Sheet } from '../../src/store/workbook.js';
import { adoptStyles } from '../adopt-styles.js';
import { CELL_STRINGS, type CellStrings } from './cell-strings.js';
import type { BareGrid, Grid, GridFeature, Region } from './grid.js';

interface LazyModule {
  load(): Promise<{ createFeature(grid: Grid): GridFeature }>;
  /** It loads only once the element has one of these. */
  readonly attributes?: readonly string[];
  /** It loads only once the element has a value for this. */
  readonly property?: string;
  /** It loads only once the sheet that is shown is such a one. */
  readonly isFor?: (sheet: Sheet) => boolean;
}

/** The features that stay out of the first download. Within a region they render in this order. */
const FEATURES: readonly LazyModule[] = [
  { load: () => import('./canvas/looks/looks-feature.js') },
  { load: () => import('./panels/review/review-feature.js') },
  { load: () => import('./panels/panels-feature.js') },
  { load: () => import('./files/files-feature.js') },
  { load: () => import('./visuals/visuals-feature.js') },
  { load: () => import('./rules/rules-feature.js') },
  { load: () => import('./records/records-feature.js') },
  { load: () => import('./clipboard/html-feature.js') },
  {
    load: () => import('./drawings/drawings-feature.js'),
    isFor: ({ objects }) => objects.some(isFloating),
  },
  { load: () => import('./cell-types/cell-types-feature.js') },
  { load: () => import('./agents/agents-feature.js'), attributes: ['webmcp', 'mcp'] },
  { load: () => import('./source/source-feature.js'), property: 'source' },
];

/** A failed download is retried on these events, which show that the person is using the grid. */
const SIGNS_OF_USE = ['pointerdown', 'focusin'];

/** Loads the lazy features after the first paint, and renders them. It says so for as long as any download has failed. */
export class FeatureLoader implements ReactiveController {
  /** Only the cells' strings until the first feature has loaded, then all strings. */
  strings: CellStrings = CELL_STRINGS;
  readonly #grid: BareGrid;
  readonly #loaded: GridFeature[] = [];
  readonly #loading = new Map<number, Promise<void>>();
  readonly #failed = new Set<number>();
  /** The same, with those that are being tried again. */
  readonly #lacking = new Set<number>();
  readonly #refresh = (): void => this.#grid.refresh();

  constructor(grid: BareGrid) {
    this.#grid = grid;
    grid.element.addController(this);
    for (const type of SIGNS_OF_USE) grid.element.addEventListener(type, () => this.#retry());
  }

  /** The features that have loaded. */
  get all(): GridFeature[] {
    return this.#loaded.filter(Boolean);
  }

  hostConnected(): void {
    downloadWatchers.add(this.#refresh);
    addEventListener('beforeunload', this.#warnOfUnsavedWork);
  }

  hostDisconnected(): void {
    downloadWatchers.delete(this.#refresh);
    removeEventListener('beforeunload', this.#warnOfUnsavedWork);
  }

  hostUpdated(): void {
    // A task after the next frame, so that no feature delays the first paint.
    if (this.#loading.size > 0) this.#fetchWanted();
    else requestAnimationFrame(() => setTimeout(() => this.#fetchWanted()));
  }

  /** Resolves once every feature that is wanted has arrived or failed to. Those that failed before are tried again. */
  load(): Promise<unknown> {
    for (const index of this.#failed) this.#loading.delete(index);
    this.#failed.clear();
    this.#fetchWanted();
    return Promise.all(this.#loading.values());
  }

  render(region: Region): unknown[] {
    return Array.from(this.#loaded, (feature?: GridFeature) => feature?.render?.(region));
  }

  renderFailure(): unknown {
    if (this.#lacking.size + failedDownloads.size === 0) return nothing;
    return html`<div class="sg-failed" part="notice" role="alert">${this.#grid.strings.partFailed}</div>`;
  }

  /** Without the files feature nothing is saved, and nothing else is there to say so. */
  readonly #warnOfUnsavedWork = (event: Event): void => {
    const { element, files, controller } = this.#grid;
    if (!files && element.hasAttribute('persist') && controller.canUndo()) event.preventDefault();
  };

  #retry(): void {
    if (this.#failed.size > 0) void this.load();
    for (const retry of failedDownloads.values()) retry();
  }

  #fetchWanted(): void {
    const { element } = this.#grid;
    for (const [index, { load, attributes, property, isFor }] of FEATURES.entries()) {
      if (this.#loading.has(index) || (isFor && !isFor(this.#grid.screen.sheet))) continue;
      const isWanted =
        attributes?.some((name) => element.hasAttribute(name)) ?? (!property || Reflect.get(element, property));
      if (isWanted) this.#loading.set(index, this.#fetch(load, index));
    }
  }

  async #fetch(load: LazyModule['load'], index: number): Promise<void> {
    const grid = this.#grid;
    try {
      const [{ createFeature }, common] = await Promise.all([load(), import('./feature-assets.js')]);
      this.strings = common.strings;
      adoptStyles(this.#grid.element, common.styles);
      this.#add(createFeature(grid as Grid), index);
    } catch (error) {
      this.#failed.add(index);
      this.#lacking.add(index);
      grid.refresh();
      reportError(error);
    }
  }

  #add(feature: GridFeature, index: number): void {
    this.#loaded[index] = feature;
    this.#lacking.delete(index);
    adoptStyles(this.#grid.element, feature.styles);
    this.#grid.element.addController(feature);
    this.#grid.refresh();
  }
}
