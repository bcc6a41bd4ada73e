import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { downloaded } from '../../../src/base/loading.js';
import { connectPorts, type Screen } from '../../../src/controller/view/screen.js';
import { chartsOf } from '../../../src/operations/visuals/objects.js';
import type { Column, Table } from '../../../src/store/tables/table.js';
import type { CellDecorator, Grid, GridFeature, Region } from '../grid.js';
import { button } from '../panels/widgets/button.js';
import { ICONS } from '../panels/widgets/icons.js';
import { loadCharts } from './load-charts.js';
import { RuleLooks } from './rule-looks.js';
import { visualStyles } from '../../../styles/sheet-grid/visuals.js';

interface Run {
  readonly label: string;
  readonly cancel: () => void;
  fraction: number;
}

/** Shows what analysis leaves on a sheet: charts, highlights, and the progress of an AI column. */
class Visuals implements GridFeature {
  readonly styles = visualStyles;
  readonly #rules: RuleLooks;
  readonly #runs = new Set<Run>();
  /** The charts that were there when the person hid the panel. A new one opens it again. */
  #hidden = new Set<string>();
  #port?: { readonly screen: Screen; readonly disconnect: () => void };
  #hasAskedForCharts = false;

  constructor(private readonly grid: Grid) {
    this.#rules = new RuleLooks(grid, ({ ready }) => void ready.then(() => grid.refresh(), reportError));
  }

  hostConnected(): void {
    this.#connectPort();
  }

  hostUpdated(): void {
    if (this.#port && this.#port.screen !== this.grid.screen) this.#connectPort();
  }

  hostDisconnected(): void {
    this.#port?.disconnect();
    this.#port = undefined;
    for (const { cancel } of this.#runs) cancel();
  }

  decorate(column: Column, table: Table | undefined): CellDecorator | undefined {
    return this.#rules.decoratorFor(column, table);
  }

  render(region: Region): unknown {
    if (region === 'notices') return Array.from(this.#runs, (run) => this.#renderRun(run));
    const ids = chartsOf(this.grid.screen.sheet).flatMap(({ id, ranges }) => (ranges ? [] : id));
    const isOpen = ids.some((id) => !this.#hidden.has(id));
    if (region === 'side' && isOpen) return this.#renderCharts(ids);
    return region === 'footer' && !isOpen && ids.length > 0
      ? button(this.grid.strings.chartsShow(ids.length), () => this.#hide([]))
      : nothing;
  }

  #renderRun({ label, fraction, cancel }: Run): unknown {
    const { aiFilling, aiStop } = this.grid.strings;
    return html`<div class="sp-line sv-progress" part="progress">
      <span role="status">${aiFilling(label)}</span>
      <progress aria-label=${aiFilling(label)} .value=${fraction}></progress>
      ${button(aiStop, cancel, { className: 'sp-outlined' })}
    </div>`;
  }

  #renderCharts(ids: readonly string[]): unknown {
    const { grid } = this;
    const { strings, controller, screen } = grid;
    if (!this.#hasAskedForCharts) loadCharts();
    this.#hasAskedForCharts = true;
    const chart = (id: string): unknown =>
      html`<agent-sheet-chart part="chart" .controller=${controller} .chartId=${id} .strings=${strings}>
        ${screen.isReadOnly ? nothing : button(strings.chartRemove, () => this.#remove(id), { icon: ICONS.trash, isDisabled: !this.#isCommitted(id) })}
      </agent-sheet-chart>`;
    // Where the panel covers all the cells, a draft that changes them would be accepted unseen.
    const yields = screen.sheetMark(screen.sheet) === 'changed' && ids.every((id) => this.#isCommitted(id));
    return html`<section class="sv-charts ${yields ? 'sv-yields' : ''}" part="charts" aria-label=${strings.charts}>
      <div class="sp-line">
        <strong>${strings.charts}</strong>${button(strings.chartsHide, () => this.#hide(ids), { icon: ICONS.close })}
      </div>
      ${repeat(ids.toReversed(), (id) => id, chart)}
    </section>`;
  }

  #isCommitted(id: string): boolean {
    return this.grid.screen.committed.sheets.some(({ objects }) => objects.some((object) => object.id === id));
  }

  #remove(id: string): void {
    void this.grid.run('grid_remove_visual', { id });
    this.grid.focus();
  }

  #hide(ids: readonly string[]): void {
    this.#hidden = new Set(ids);
    this.grid.refresh();
    this.grid.focus();
  }

  #connectPort(): void {
    const { grid } = this;
    const { screen } = grid;
    this.#port?.disconnect();
    const disconnect = connectPorts(screen.controller, {
      async screenshot(request) {
        const { takeScreenshot } = await downloaded('The code for screenshots', import('../screenshot/screenshot.js'));
        return takeScreenshot(grid, request);
      },
      progress: (label, cancel) => {
        const run: Run = { label, cancel, fraction: 0 };
        const changing = (change: () => unknown): void => {
          change();
          grid.refresh();
        };
        changing(() => this.#runs.add(run));
        return {
          update: (fraction) => changing(() => (run.fraction = fraction)),
          finish: () => changing(() => this.#runs.delete(run)),
        };
      },
    });
    this.#port = { screen, disconnect };
  }
}

export function createFeature(grid: Grid): GridFeature {
  return new Visuals(grid);
}
