import { html, nothing } from 'lit';
import { createGridController } from '../../../src/controller/controller.js';
import type { GridController } from '../../../src/controller/types.js';
import { toOpError } from '../../../src/base/failure.js';
import { activityOf, createSourceController } from '../../../src/sources/sheet/connect.js';
import type { TableSource } from '../../../src/sources/source.js';
import { sourceStyles } from '../../../styles/sheet-grid/source.js';
import type { Grid, GridFeature, Region } from '../grid.js';
import { button } from '../panels/widgets/button.js';

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15_000;

type Host = Grid['element'] & { readonly source?: TableSource; controller: GridController };

/** Shows the element's `source`, says when rows are on their way or can't be had, and keeps trying. */
class SourceFeature implements GridFeature {
  readonly styles = sourceStyles;

  readonly #grid: Grid;
  readonly #host: Host;
  #source?: TableSource;
  #connecting?: AbortController;
  /** Why the source couldn't be opened at all. */
  #refusal?: string;
  #timer?: ReturnType<typeof setTimeout>;
  #delay = FIRST_RETRY_MS;

  constructor(grid: Grid) {
    this.#grid = grid;
    this.#host = grid.element as Host;
  }

  hostUpdate(): void {
    if (this.#host.source !== this.#source) void this.#connect();
    // An element still updates after it has left the page, and would go on asking for ever.
    if (!this.#problem || !this.#host.isConnected) return;
    this.#timer ??= setTimeout(() => {
      this.#delay = Math.min(this.#delay * 2, LONGEST_RETRY_MS);
      this.#retry();
    }, this.#delay);
  }

  hostDisconnected(): void {
    this.#stopTimer();
  }

  render(region: Region): unknown {
    const { strings } = this.#grid;
    const problem = this.#problem;
    if (region === 'overlay' && !problem && activityOf(this.#host.controller)?.isLoading)
      return html`<div class="source-loading" part="fetching">${strings.loading}</div>`;
    if (region !== 'notices' || !problem) return nothing;
    return html`<div class="source-problem" part="notice" role="alert">
      <span dir="auto">${problem}</span>
      ${button(strings.retry, () => this.#retry(), { className: 'sp-outlined' })}
    </div>`;
  }

  get #problem(): string | undefined {
    return this.#refusal ?? activityOf(this.#host.controller)?.problem;
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #retry(): void {
    this.#stopTimer();
    if (this.#refusal) void this.#connect();
    else activityOf(this.#host.controller)?.retry();
  }

  async #connect(): Promise<void> {
    const [grid, host] = [this.#grid, this.#host];
    const source = (this.#source = host.source);
    this.#connecting?.abort();
    const { signal } = (this.#connecting = new AbortController());
    const { policy } = host.controller;
    this.#refusal = undefined;
    // The rows of the table before mustn't pass for those of this one, nor take edits meant for it.
    if (activityOf(host.controller)) host.controller = createGridController(policy);
    grid.status = source && { kind: 'loading' };
    if (!source) return;
    try {
      const controller = await createSourceController(source, { ...policy, signal });
      if (signal.aborted) return;
      controller.setPolicy(host.controller.policy);
      host.controller = controller;
      grid.status = undefined;
      this.#delay = FIRST_RETRY_MS;
    } catch (thrown) {
      if (signal.aborted) return;
      this.#refusal = toOpError(thrown).message;
      grid.status = { kind: 'error' };
    }
  }
}

export function createFeature(grid: Grid): GridFeature {
  return new SourceFeature(grid);
}
