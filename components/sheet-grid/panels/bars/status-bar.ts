import { html, nothing } from 'lit';
import { isDateFormat } from 'numfmt';
import { isSameList } from '../../../../src/base/same.js';
import { rowCountOf } from '../../../../src/query/remote-table.js';
import { displayText, roundTo15Digits } from '../../../../src/values/text.js';
import type { GridFeature, Region } from '../../grid.js';
import { isOneCell } from '../../ranges.js';
import type { PanelContext } from '../panel-context.js';
import { activeLook } from '../menus/format-items.js';
import { totalsOf, type Totals } from './selection-totals.js';

/** How long adding up may hold the page at a time. */
const SLICE = 10;

/** The selection's count, sum and average, or else the number of rows. */
export class StatusBar implements GridFeature {
  readonly #context: PanelContext;
  #inputs: readonly unknown[] = [];
  #totals?: Totals;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(context: PanelContext) {
    this.#context = context;
  }

  hostDisconnected(): void {
    clearTimeout(this.#timer);
    this.#inputs = [];
  }

  render(region: Region): unknown {
    if (region !== 'footer') return nothing;
    const { strings, table, records } = this.#context;
    this.#follow();
    const [shown, all] = [records.total, rowCountOf(table)];
    const rows = html`<bdi>${shown < all ? strings.rowsShown(shown, all) : strings.rowCount(all)}</bdi>`;
    return html`<div class="sp-status" part="status-bar">
      ${this.#totals?.count ? this.#figures(this.#totals) : rows}
    </div>`;
  }

  #figures({ count, numbers, sum, hasError, formats }: Totals): unknown {
    const context = this.#context;
    const { locale } = context.screen;
    const { aggregates } = context.strings;
    const active = activeLook(context);
    // On a heading or a blank, the figures look like the numbers, if those agree.
    const shared = formats.size === 1 ? [...formats][0] : undefined;
    const format = typeof active.value === 'number' ? active.style.numberFormat : shared;
    const textOf = (value: number, digits: number): string =>
      format && !isDateFormat(format)
        ? displayText(value, { type: 'number', format, locale })
        : roundTo15Digits(value).toLocaleString(locale, {
            maximumSignificantDigits: digits,
            maximumFractionDigits: 2,
            roundingPriority: 'morePrecision',
          });
    const figure = (name: 'sum' | 'avg' | 'count', text: string): unknown =>
      html`<bdi class="sp-figure-${name}">${aggregates[name]} <b>${text}</b></bdi> `;
    const addsUp = numbers > 0 && !hasError;
    return [
      addsUp ? [figure('sum', textOf(sum, 10)), figure('avg', textOf(sum / numbers, 5))] : nothing,
      figure('count', context.count(count)),
    ];
  }

  /** Starts again when the selection or its cells have changed. A small selection is done before this returns. */
  #follow(): void {
    const { screen, grid } = this.#context;
    const { ranges } = screen.selection;
    const inputs = [ranges, screen.rows, screen.sheet, screen.columns];
    if (isSameList(inputs, this.#inputs)) return;
    clearTimeout(this.#timer);
    // While only the cells change, as under a feed, the last figures stay until the new ones are there.
    if (ranges !== this.#inputs[0]) this.#totals = undefined;
    this.#inputs = inputs;
    if (ranges.length === 1 && isOneCell(ranges[0])) return;
    const blocks = ranges.map((range) => screen.blockOf(range));
    const steps = totalsOf(screen.sheet, blocks.some(({ isPartial }) => isPartial) ? [] : blocks);
    const work = (isLater: boolean): void => {
      const until = performance.now() + SLICE;
      let step = steps.next();
      while (!step.done && performance.now() < until) step = steps.next();
      if (!step.done) return void (this.#timer = setTimeout(work, 0, true));
      this.#totals = step.value;
      if (isLater) grid.element.requestUpdate();
    };
    work(false);
  }
}
