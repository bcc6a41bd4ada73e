import { html, nothing } from 'lit';
import { internalsOf } from '../../../src/controller/controller.js';
import type { SaveMark, SaveQueue } from '../../../src/controller/saving/save-queue.js';
import type { Rejection } from '../../../src/controller/saving/types.js';
import type { ScreenCell } from '../../../src/operations/view/selection.js';
import { columnById } from '../../../src/store/lookup.js';
import { recordTableAt, type Column, type Table } from '../../../src/store/tables/table.js';
import { limitsEditing } from '../../../src/store/workbook.js';
import { recordStyles } from '../../../styles/sheet-grid/records.js';
import type { DrawingContext } from '../canvas/drawing-context.js';
import type { Rect } from '../canvas/layout.js';
import type { CellDecorator, CellLook, Grid, GridFeature, Region } from '../grid.js';
import { button } from '../panels/widgets/button.js';
import { dataCellAt } from '../ranges.js';

const REFUSALS_LISTED = 3;
const DOT_SIZE = 6;

/** The marks differ in shape too, for those who can't tell the colours apart. */
function paintMark(kind: SaveMark['kind'], draw: DrawingContext, { x, y, width, height }: Rect): void {
  const { accent, warning, removed } = draw.theme.colors;
  const dot = { x: x + width - DOT_SIZE - 3, y: y + 2, width: DOT_SIZE, height: DOT_SIZE };
  if (kind === 'refused') draw.outline(removed, { x: x + 1, y: y + 1, width: width - 3, height: height - 3 }, {});
  else if (kind === 'waiting')
    draw.outline(warning, { x: x + 1, y: y + 1, width: width - 3, height: height - 3 }, { isDashed: true });
  draw.fill({ pending: accent, waiting: warning, refused: removed }[kind], dot, DOT_SIZE / 2);
}

/** The cells' colour depends on the theme, which only the painting knows. */
function paintReadOnly(draw: DrawingContext, rect: Rect): void {
  draw.fill(draw.theme.colors.hover, rect);
}

/** Shows which cells the host's rules close, and how changes stand with its server. */
class RecordsFeature implements GridFeature {
  readonly styles = recordStyles;
  #hasSaved = false;

  constructor(private readonly grid: Grid) {}

  hostConnected(): void {
    addEventListener('online', this.#retry);
  }

  hostDisconnected(): void {
    removeEventListener('online', this.#retry);
  }

  decorate(column: Column, table: Table | undefined): CellDecorator | undefined {
    const { screen, controller } = this.grid;
    const { pending, rejected } = controller.saveStatus;
    const queue = pending + rejected.length > 0 ? this.#queue : undefined;
    const mayBeClosed = !screen.isReadOnly && (limitsEditing(column) || controller.policy.authorize !== undefined);
    if (!table || !(queue ?? mayBeClosed)) return undefined;
    return (slot): CellLook | undefined => {
      const mark = queue?.markAt(table, slot, column.id);
      const isClosed = mayBeClosed && screen.objectionToEditing(column, slot) !== undefined;
      if (!mark && !isClosed) return undefined;
      const hasFill = screen.cell(slot, column).style.background !== undefined;
      return {
        adorn(draw, rect) {
          if (isClosed && !hasFill) paintReadOnly(draw, rect);
          if (mark) paintMark(mark.kind, draw, rect);
        },
      };
    };
  }

  describe(cell: ScreenCell): string {
    const mark = this.#markAt(cell);
    const { notSavedYet, saveRefusedCell } = this.grid.strings;
    return !mark ? '' : mark.kind === 'refused' ? saveRefusedCell(mark.reason) : notSavedYet;
  }

  render(region: Region): unknown {
    const { strings, controller } = this.grid;
    const { pending, problem, rejected } = controller.saveStatus;
    this.#hasSaved ||= pending > 0;
    if (region === 'overlay' && this.#hasSaved && problem === undefined && pending + rejected.length === 0)
      return html`<span class="sg-unseen" role="status">${strings.changesSaved}</span>`;
    if (region === 'overlay' && pending > 0 && problem === undefined)
      return html`<div class="records-saving" part="saving">${strings.savingChanges}</div>`;
    // Below the cells, so that a notice which comes by itself moves no cell from under the pointer.
    if (region !== 'belowCells') return nothing;
    return html`${problem === undefined ? nothing : this.#renderProblem(pending, problem)}
    ${rejected.length === 0 ? nothing : this.#renderRefusals(rejected)}`;
  }

  #renderProblem(pending: number, problem: string): unknown {
    const { strings } = this.grid;
    return html`<div class="records-notice" part="notice" role="alert">
      <span dir="auto">${strings.saveWaiting(pending, problem)}</span>
      ${button(strings.retry, () => this.#thenFocus(this.#retry), { className: 'sp-outlined' })}
    </div>`;
  }

  #renderRefusals(rejected: readonly Rejection[]): unknown {
    const { strings, screen } = this.grid;
    const line = ({ rowId, columnId, reason }: Rejection): unknown => {
      const header = columnId === undefined ? undefined : (columnById(screen.table, columnId)?.header ?? columnId);
      return html`<div dir="auto">${strings.saveRefusal(String(rowId), header, reason)}</div>`;
    };
    const dismiss = (): void => this.#thenFocus(() => this.#queue?.dismissRefusals());
    return html`<div class="records-notice records-refused" part="notice" role="alert">
      <div><strong>${strings.saveRefused(rejected.length)}</strong>${rejected.slice(-REFUSALS_LISTED).map(line)}</div>
      ${button(strings.dismissRefusals, dismiss, { className: 'sp-outlined' })}
    </div>`;
  }

  get #queue(): SaveQueue | undefined {
    return internalsOf(this.grid.controller).state.outbox.queue;
  }

  #markAt(cell: ScreenCell): SaveMark | undefined {
    const { screen } = this.grid;
    const data = dataCellAt(screen, cell);
    const table = data && recordTableAt(screen.sheet, data.column, data.slot);
    return table && this.#queue?.markAt(table, data.slot, data.column.id);
  }

  /** The button goes with its notice. */
  #thenFocus(act: () => void): void {
    act();
    this.grid.focus();
  }

  readonly #retry = (): void => void this.grid.controller.flush();
}

export function createFeature(grid: Grid): GridFeature {
  return new RecordsFeature(grid);
}
