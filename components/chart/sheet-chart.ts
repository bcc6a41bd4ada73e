import { LitElement, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { toOpError } from '../../src/base/failure.js';
import { StillLoading } from '../../src/base/loading.js';
import { isSameList } from '../../src/base/same.js';
import type { GridController } from '../../src/controller/types.js';
import { Screen } from '../../src/controller/view/screen.js';
import { COMMON_ICONS } from '../icons.js';
import { GridDownloadEvent } from '../sheet-grid/events.js';
import { download } from '../sheet-grid/files/download.js';
import { draw, toPng } from './draw.js';
import type { ChartLook } from './look.js';
import { renderValues, summaryOf } from './in-words.js';
import type { Picture } from './picture.js';
import { planChart } from './plan.js';
import { CHART_STRINGS, type ChartStrings } from './strings.js';
import { SERIES_COLORS, chartStyles } from '../../styles/chart.js';

/** Under a stream of edits, the query runs no more often than this. */
const REFRESH_MS = 150;

/**
 * One chart of a workbook, which follows the data. The grid and the chat both use it. With the attribute `fills`, it
 * fills a frame on the sheet.
 * @internal
 */
export class SheetChart extends LitElement {
  static override styles = chartStyles;

  @property({ attribute: false }) accessor controller: GridController | undefined;
  @property({ attribute: false }) accessor chartId = '';
  @property({ attribute: false }) accessor strings: ChartStrings = CHART_STRINGS;
  /** That of the sheet that it lies on. */
  @property({ attribute: false }) accessor zoom = 1;
  /** What to draw, or why there is nothing. */
  @state() private accessor picture: Picture | string = '';
  @query('canvas') private accessor canvas!: HTMLCanvasElement | null;

  #screen?: Screen;
  #unsubscribe?: () => void;
  #timer?: ReturnType<typeof setTimeout>;
  #computedFrom: readonly unknown[] = [];
  #drawing?: { destroy(): void };

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#release();
    this.#drawing?.destroy();
    this.#drawing = undefined;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('controller')) this.#release();
    if (!this.#screen && this.controller && this.isConnected) {
      this.#screen = new Screen(this.controller);
      this.#unsubscribe = this.#screen.subscribe(() => {
        this.#timer ??= setTimeout(() => this.#compute(), REFRESH_MS);
      });
      this.#compute();
    } else if (changed.has('chartId') || changed.has('strings')) this.#compute();
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has('picture') || changed.has('zoom') || !this.#drawing) this.#draw();
  }

  protected override render(): TemplateResult {
    const { picture, strings } = this;
    const isDrawn = typeof picture !== 'string';
    return html`<figure>
      <figcaption>
        <strong>${isDrawn && !('content' in picture.source) ? picture.title : nothing}</strong>
        ${
          isDrawn
            ? html`<button
                type="button"
                title=${strings.chartSave}
                aria-label=${strings.chartSave}
                @click=${() => this.#save(picture)}
              >
                <svg viewBox="0 0 16 16" aria-hidden="true"><path d=${COMMON_ICONS.download} /></svg>
              </button>`
            : nothing
        }
        <slot></slot>
      </figcaption>
      ${isDrawn ? this.#renderPicture(picture) : html`<p>${picture}</p>`}
      <span class="sentinel" @transitionend=${() => this.#draw()}></span>
    </figure>`;
  }

  #renderPicture(picture: Picture): TemplateResult {
    return html`<div class="picture"><canvas role="img" aria-label=${summaryOf(picture, this.strings)}></canvas></div>
      ${picture.notes.map((note) => html`<p>${note}</p>`)} ${renderValues(picture, this.strings)}`;
  }

  /** Works the chart out, unless nothing that it reads has changed. */
  #compute(): void {
    this.#timer = undefined;
    if (!this.#screen) return;
    const { chartId, strings } = this;
    const { drafted, committed } = this.#screen;
    // A chart that a draft removes stays on the sheet, marked, until that is accepted.
    const plan =
      planChart(drafted, chartId, strings) ??
      (this.hasAttribute('fills') ? planChart(committed, chartId, strings) : undefined);
    const inputs = [drafted.locale, this.strings, ...(plan?.inputs ?? [])];
    if (isSameList(inputs, this.#computedFrom)) return;
    this.#computedFrom = inputs;
    try {
      this.picture = plan?.compute() ?? this.strings.chartGone;
    } catch (thrown) {
      if (thrown instanceof StillLoading) void this.#computeAfter(thrown.ready);
      else this.picture = toOpError(thrown).message;
    }
  }

  async #computeAfter(loading: Promise<unknown>): Promise<void> {
    try {
      await loading;
      this.#computedFrom = [];
      this.#compute();
    } catch (thrown) {
      this.picture = toOpError(thrown).message;
    }
  }

  #look(canvas: HTMLCanvasElement): ChartLook {
    const resolved = (color: string): string => {
      canvas.style.color = color;
      return getComputedStyle(canvas).color;
    };
    return {
      font: getComputedStyle(this).fontFamily,
      zoom: this.zoom,
      background: resolved('var(--_background)'),
      text: resolved('var(--_muted)'),
      line: resolved('var(--_line)'),
      series: SERIES_COLORS.map((color, i) => resolved(`var(--sheet-chart-${i + 1}, ${color})`)),
    };
  }

  #draw(): void {
    const { canvas, picture } = this;
    this.#drawing?.destroy();
    this.#drawing =
      canvas && this.isConnected && typeof picture !== 'string' ? draw(canvas, picture, this.#look(canvas)) : undefined;
  }

  async #save(picture: Picture): Promise<void> {
    const file = this.canvas && (await toPng(picture, this.#look(this.canvas)));
    const name = `${picture.title}.png`;
    // A host that can't let the page download, such as a sandboxed frame's, takes the file from this event.
    if (file && this.dispatchEvent(new GridDownloadEvent({ file, name }))) download(file, name);
  }

  #release(): void {
    this.#unsubscribe?.();
    clearTimeout(this.#timer);
    [this.#screen, this.#timer, this.#computedFrom] = [undefined, undefined, []];
  }
}

if (!customElements.get('agent-sheet-chart')) customElements.define('agent-sheet-chart', SheetChart);
