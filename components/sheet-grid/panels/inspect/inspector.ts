import { html, nothing, render } from 'lit';
import type { OpResult } from '../../../../src/base/failure.js';
import { valueAt } from '../../../../src/formula/cell-values.js';
import { regionAddress } from '../../../../src/formula/graph/trace.js';
import type { AuditAnswer } from '../../../../src/operations/inspect/reports.js';
import type { Workbook } from '../../../../src/store/workbook.js';
import { areaAddress, cellCountOf, parseArea } from '../../../../src/values/address.js';
import { displayText } from '../../../../src/values/text.js';
import { create } from '../../dom.js';
import type { GridFeature, PaintedCells, Region } from '../../grid.js';
import type { PanelContext } from '../panel-context.js';
import { bringIntoView } from '../show-cell.js';
import { button } from '../widgets/button.js';
import { cellList, sidePanel, type CellEntry } from '../widgets/cell-list.js';
import { note } from '../widgets/fields.js';
import { renderArrows } from './arrows.js';
import { labelAt, notationIn } from './cell-words.js';
import type { ShownTrace } from './inspection.js';

const MOST_LISTED = 200;
/** The findings are looked for again once the cells have been still for this long. */
const AUDIT_DELAY = 400;

/** The panel that lists a trace or the audit's findings, and the trace's arrows. Both follow edits. */
export class Inspector implements GridFeature {
  readonly #context: PanelContext;
  readonly #arrows = create('div', 'sp-arrows');
  #audit?: { readonly workbook: Workbook; result?: OpResult<AuditAnswer> };
  #timer?: ReturnType<typeof setTimeout>;

  constructor(context: PanelContext) {
    this.#context = context;
  }

  hostUpdate(): void {
    const { inspection, screen, grid } = this.#context;
    const last = this.#audit;
    if (inspection.subject !== 'mistakes') return this.hostDisconnected();
    if (last?.workbook === screen.workbook) return;
    const audit = (this.#audit = { workbook: screen.workbook, result: last?.result });
    const look = async (): Promise<void> => {
      audit.result = await grid.controller.execute<AuditAnswer>('grid_audit', { sheet: audit.workbook.sheets[0].name });
      grid.refresh();
    };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void look(), last ? AUDIT_DELAY : 0);
  }

  hostDisconnected(): void {
    clearTimeout(this.#timer);
    this.#audit = undefined;
  }

  painted({ geometry: { shape } }: PaintedCells): void {
    const { grid, inspection, screen } = this.#context;
    const trace = inspection.traceIn(screen.workbook);
    if (!trace) return;
    const [start, end] = grid.element.matches(':dir(rtl)') ? [0, shape.gutter] : [shape.gutter, 0];
    this.#arrows.style.clipPath = `inset(${shape.headerHeight}px ${end}px 0 ${start}px)`;
    render(renderArrows(grid, trace.links), this.#arrows);
  }

  render(region: Region): unknown {
    const { inspection, screen, strings, grid } = this.#context;
    const trace = inspection.traceIn(screen.workbook);
    if (region === 'overlay') return trace ? this.#arrows : nothing;
    if (region !== 'side') return nothing;
    const close = (): void => (inspection.subject = undefined);
    if (inspection.subject === 'mistakes') return sidePanel(grid, strings.findMistakes, this.#findings(), close);
    if (!trace) return nothing;
    const title = strings[`${trace.request.direction}Of`](areaAddress(trace.start));
    return sidePanel(grid, title, this.#tracedCells(trace), close);
  }

  #findings(): unknown {
    const { strings } = this.#context;
    const result = this.#audit?.result;
    if (!result?.ok) return note(result ? strings.refusal(result) : strings.loading);
    const { findings, total } = result.value;
    if (findings.length === 0) return html`<p class="sp-hint" role="status">${strings.noFindings}</p>`;
    const entries = findings.map(({ kind, range, first = range, message }) => ({
      address: range,
      label: strings.findingKinds[kind],
      detail: message,
      show: () => this.#show(first),
    }));
    return [cellList(entries), total ? note(strings.notListed(total - findings.length)) : nothing];
  }

  #tracedCells({ links, request, hasMore, indirect }: ShownTrace): unknown {
    const { strings, screen, inspection, grid } = this.#context;
    const { workbook } = screen;
    const regions = links.map((link) => (request.direction === 'precedents' ? link.source : link.reader));
    const distinct = [...new Map(regions.map((region) => [regionAddress(workbook, region), region]))];
    const entries = distinct.slice(0, MOST_LISTED).map(([address, region]): CellEntry => {
      const [sheet, { top, left }] = [workbook.sheets[region.sheet], region];
      const show = (): Promise<void> => this.#show(address);
      if (cellCountOf(region) > 1) return { address, show };
      const detail = displayText(valueAt(sheet, top, left), notationIn(workbook, sheet, top, left));
      return { address, show, detail, label: labelAt(sheet, top, left) };
    });
    const deepen = (label: string, depth: number): unknown => {
      const act = (): void => {
        inspection.subject = { ...request, depth };
        grid.refresh();
      };
      return button(label, act, { className: 'sp-outlined', isDisabled: !hasMore });
    };
    return [
      links.length > 0
        ? [deepen(strings.traceFurther, request.depth + 1), deepen(strings.traceAll, Infinity), cellList(entries)]
        : note(strings.traceEmpty),
      distinct.length > entries.length ? note(strings.notListed(distinct.length - entries.length)) : nothing,
      indirect.length > 0 ? note(strings.traceIndirect) : nothing,
    ];
  }

  async #show(range: string): Promise<void> {
    const context = this.#context;
    const area = parseArea(range);
    if (!area || !(await context.grid.run('grid_activate_sheet', { sheet: area.sheet })).ok) return;
    const { order } = context.screen.sheet;
    if (area.top < order.count) await bringIntoView(context, order.slotAt(area.top));
    await context.run('grid_select', { range: areaAddress(area) });
  }
}
