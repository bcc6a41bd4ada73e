import { LitElement, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { Screen } from '../../src/controller/screen.js';
import type { GridController } from '../../src/controller/types.js';
import { toOpError } from '../../src/failure.js';
import { StillLoading } from '../../src/loading.js';
import { chartData, type ChartData } from '../../src/operations/visuals/chart-data.js';
import { chartsOf, type Chart } from '../../src/operations/visuals/objects.js';
import { columnById } from '../../src/store/lookup.js';
import { isoFromSerial } from '../../src/values/dates.js';
import { SERIES_COLORS, chartStyles } from '../../styles/chart.js';
import { download } from '../sheet-grid/files/download.js';
import { draw, type ChartLook, type Picture } from './draw.js';
import { CHART_STRINGS, type ChartStrings } from './strings.js';

/** Under a stream of edits, the query runs no more often than this. */
const REFRESH_MS = 150;
const ROWS_IN_TABLE = 100;
const SAVE_ICON = 'M8 2.5v8M4.5 7.5 8 11l3.5-3.5M3 13.5h10';

/**
 * One chart of a workbook, which follows the data. The grid's panel and the chat both use it.
 * @internal
 */
export class SheetChart extends LitElement {
  static override styles = chartStyles;

  @property({ attribute: false }) accessor controller: GridController | undefined;
  @property({ attribute: false }) accessor chartId = '';
  @property({ attribute: false }) accessor strings: ChartStrings = CHART_STRINGS;
  /** What to draw, or why there is nothing. */
  @state() private accessor picture: (Picture & { readonly title: string }) | string = '';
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
    } else if (changed.has('chartId')) this.#compute();
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has('picture')) this.#draw();
  }

  protected override render(): TemplateResult {
    const { picture, strings } = this;
    const isDrawn = typeof picture !== 'string';
    return html`<figure>
      <figcaption>
        <strong>${isDrawn ? picture.title : nothing}</strong>
        ${
          isDrawn
            ? html`<button
                type="button"
                title=${strings.chartSave}
                aria-label=${strings.chartSave}
                @click=${() => this.#save(picture.title)}
              >
                <svg viewBox="0 0 16 16" aria-hidden="true"><path d=${SAVE_ICON} /></svg>
              </button>`
            : nothing
        }
        <slot></slot>
      </figcaption>
      ${isDrawn ? this.#renderPicture(picture) : html`<p>${picture}</p>`}
      <span class="sentinel" @transitionend=${() => this.#draw()}></span>
    </figure>`;
  }

  #renderPicture({ type, data, title, locale, labelOf }: Picture & { readonly title: string }): TemplateResult {
    const { strings } = this;
    const number = (value: number | null): string => value?.toLocaleString(locale) ?? '';
    const points = data.series
      .flatMap(({ values }) => values.flatMap((value, i) => (value === null ? [] : { value, x: data.xs[i] })))
      .sort((a, b) => a.value - b.value);
    const [lowest, highest] = [points[0], points[points.length - 1]].map(
      ({ value, x }) => `${number(value)} (${labelOf(x)})`,
    );
    return html`<div class="picture">
        <canvas
          role="img"
          aria-label=${strings.chartSummary(strings.chartTypes[type], title, lowest, highest)}
        ></canvas>
      </div>
      ${data.cut.map(({ what, shown, total }) => html`<p>${strings.chartCut(what, number(shown), number(total))}</p>`)}
      <details>
        <summary>${strings.chartTable}</summary>
        <div class="values" tabindex="0">
          <table>
            <thead>
              <tr>
                ${[data.xName, ...data.series.map(({ name }) => labelOf(name))].map((name) => html`<th scope="col">${name}</th>`)}
              </tr>
            </thead>
            <tbody>
              ${data.xs.slice(0, ROWS_IN_TABLE).map(
                (x, i) =>
                  html`<tr>
                    <th scope="row">${labelOf(x)}</th>
                    ${data.series.map(({ values }) => html`<td>${number(values[i])}</td>`)}
                  </tr>`,
              )}
            </tbody>
          </table>
        </div>
        ${data.xs.length > ROWS_IN_TABLE ? html`<p>${strings.chartTableCut(number(ROWS_IN_TABLE), number(data.xs.length))}</p>` : nothing}
      </details>`;
  }

  /** Runs the chart's query, unless nothing that it reads has changed. */
  #compute(): void {
    this.#timer = undefined;
    if (!this.#screen) return;
    const { staged: workbook } = this.#screen;
    const sheet = workbook.sheets.find(({ objects }) => objects.some(({ id }) => id === this.chartId));
    const chart = sheet && chartsOf(sheet).find(({ id }) => id === this.chartId);
    const columns = chart?.columnIds.map((id) => sheet && columnById(sheet, id)) ?? [];
    const inputs = [chart, sheet?.order, workbook.locale, ...columns];
    if (inputs.every((input, i) => input === this.#computedFrom[i])) return;
    this.#computedFrom = inputs;
    try {
      this.picture = chart
        ? this.#pictureOf(chart, chartData({ workbook, sheet }, chart), workbook.locale)
        : this.strings.chartGone;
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

  #pictureOf({ type, title }: Chart, computed: ChartData, locale: string): SheetChart['picture'] {
    const { strings } = this;
    const { xs, series, rest, axis, xName, yName } = computed;
    if (series.every(({ values }) => values.every((value) => value === null))) return strings.chartEmpty;
    const data =
      rest === undefined
        ? computed
        : {
            ...computed,
            xs: [...xs, strings.chartOther],
            series: [{ ...series[0], values: [...series[0].values, rest] }],
          };
    const labelOf = (x: string | number): string => {
      if (typeof x === 'string') return x || strings.chartBlank;
      return axis === 'date'
        ? isoFromSerial(Math.floor(x))
        : x.toLocaleString(locale, { useGrouping: Math.abs(x) >= 10_000 });
    };
    return { type, data, locale, labelOf, title: title ?? strings.chartTitle(yName, xName) };
  }

  #look(canvas: HTMLCanvasElement): ChartLook {
    const resolved = (color: string): string => {
      canvas.style.color = color;
      return getComputedStyle(canvas).color;
    };
    return {
      font: getComputedStyle(this).fontFamily,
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

  #save(title: string): void {
    this.canvas?.toBlob((png) => png && download(png, `${title}.png`));
  }

  #release(): void {
    this.#unsubscribe?.();
    clearTimeout(this.#timer);
    [this.#screen, this.#timer, this.#computedFrom] = [undefined, undefined, []];
  }
}

if (!customElements.get('agent-sheet-chart')) customElements.define('agent-sheet-chart', SheetChart);
