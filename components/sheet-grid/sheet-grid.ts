import { LitElement, type CSSResultGroup, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import type { OpResult } from '../../src/base/failure.js';
import type { Features } from '../../src/controller/policy/features.js';
import type { Policy } from '../../src/controller/policy/policy.js';
import type { GridController } from '../../src/controller/types.js';
import type { Row } from '../../src/operations/rows/read-rows.js';
import { DEFAULT_ROW_HEIGHT } from '../../src/store/looks/settings.js';
import type { TableSource } from '../../src/sources/source.js';
import type { RowInput } from '../../src/store/tables/host-rows.js';
import type { ColumnInput, RowOf } from '../../src/store/workbook.js';
import type { CellPainter } from './cell-types/cell-type.js';
import { DataBinding } from './data-binding.js';
import { GridView } from './grid-view.js';
import type { BareGrid } from './grid.js';
import type { GridStrings } from './strings.js';
import { sheetGridEditorStyles } from '../../styles/sheet-grid/editor.js';
import { sheetGridStyles } from '../../styles/sheet-grid/sheet-grid.js';
import { tokens } from '../../styles/tokens.js';

/** These are kept by the controller, not by Lit, which would hold on to each array of rows. */
const DATA_PROPERTIES = ['controller', 'columns', 'rows'] as const;

/**
 * A spreadsheet that people and agents work in together.
 *
 * @tagname sheet-grid
 * @attr mcp-token - For automated tests: admits MCP clients that have this in `AGENT_SHEET_TOKEN`, without pairing.
 * @fires {GridDownloadEvent} grid-download - Comes before an export is downloaded, and can be cancelled.
 * @fires {GridOpenEvent} grid-open - Follows the opening of a file, with its notes.
 * @fires {GridChangeEvent} grid-change - Follows each committed change of data.
 * @fires {GridCellClickEvent} grid-cell-click - Follows a click on a cell. Cancel it to keep a link or a checkbox from acting.
 * @fires {GridSelectionEvent} grid-selection - Follows each change of the selection, with its rows.
 * @fires {GridMenuEvent} grid-menu - Comes before a menu of cells, rows or a column. Change its items, or cancel it.
 * @slot empty - Shown while the sheet has no rows.
 * @slot loading - Shown while `src` loads.
 * @slot error - Shown in place of the reason why data could not be loaded.
 * @csspart toolbar - The bar of buttons.
 * @csspart formula-bar - The name box and the formula.
 * @csspart notices - The review bar and notes.
 * @csspart cells - The canvas and its scrollbars.
 * @csspart drawing - The frame of a chart, a picture or a shape on the sheet.
 * @csspart side - Panels beside the cells.
 * @csspart footer - Sheet tabs and the status bar.
 * @csspart editor - The cell editor.
 * @csspart review-bar - The counts and buttons of an open draft.
 * @csspart approval - The dialog that asks for a yes.
 * @csspart menu - A menu.
 * @csspart menu-item - A line of a menu.
 * @csspart dialog - A form, or the dialog that asks for a yes.
 * @csspart button - A button of a bar or a form.
 * @csspart toolbar-button - A button of the toolbar.
 * @csspart search - The search box.
 * @csspart name-box - The field with the selection's address.
 * @csspart formula - The formula bar's field.
 * @csspart completion - Suggestions under a formula.
 * @csspart chips - The active filters, sorts and groups.
 * @csspart chip - One of them.
 * @csspart tabs - The sheet tabs.
 * @csspart tab - One of them.
 * @csspart active-tab - The tab of the sheet that is shown.
 * @csspart status-bar - The selection's sum, average and count.
 * @csspart pager - The way through pages.
 * @csspart note - The card with a cell's note, link or prompt.
 * @csspart find - The find bar.
 * @csspart cell-list - The list of findings, of a trace's cells, or of what a draft changes.
 * @csspart history - The list of undo steps.
 * @csspart agents-badge - Names the outside agents that are connected.
 * @csspart agents - The panel that lists them and their changes.
 * @csspart toast - A message that goes away by itself.
 * @csspart empty - The empty state.
 * @csspart loading - The loading state.
 * @csspart fetching - The note that rows of `source` are on their way.
 * @csspart saving - The note that changes are on their way to the server.
 * @csspart error - The error state.
 * @cssprop --sheet-font - The font family.
 * @cssprop --sheet-font-size - The size of cell text.
 * @cssprop --sheet-background - Behind the cells.
 * @cssprop --sheet-surface - Behind headers and bars.
 * @cssprop --sheet-text - The colour of text.
 * @cssprop --sheet-line - The lines between cells.
 * @cssprop --sheet-accent - The selection and what is active.
 */
export class SheetGrid<R = Row> extends LitElement {
  static override styles: CSSResultGroup = [tokens, sheetGridStyles, sheetGridEditorStyles];

  /** The address of a CSV, XLSX or JSON file to show. */
  @property({ reflect: true }) accessor src: string | undefined;
  /** Nobody changes data. Sorting, filtering and copying still work. */
  @property({ type: Boolean, reflect: true }) accessor readonly = false;
  /** `table` shows records alone: no letters, spare columns, tabs or formula bar. */
  @property({ reflect: true }) accessor mode: 'sheet' | 'table' | undefined;
  /** Turns features off for the person and for agents, such as `{ deleteRows: false }`. */
  @property({ attribute: false }) accessor features: Features | undefined;
  /** Which of an agent's changes need a yes. */
  @property() accessor approval: Policy['approval'] | undefined;
  /** Whether that yes is given on a draft, or while the agent waits. */
  @property() accessor commit: Policy['commit'] | undefined;
  /** How text is sorted, and how numbers and dates are typed and shown. */
  @property() accessor locale: string | undefined;
  /** Follows the system unless it is `light` or `dark`. */
  @property({ reflect: true }) accessor theme: 'light' | 'dark' | 'auto' | undefined;
  /** In pixels. Rows with wrapped text grow beyond it. */
  @property({ type: Number, attribute: 'row-height' }) accessor rowHeight: number = DEFAULT_ROW_HEIGHT;
  /** Keeps the workbook in this browser, under this name. */
  @property({ reflect: true }) accessor persist: string | undefined;
  /** Offers the grid's tools to the browser's own agent. A value goes in front of their names. */
  @property({ reflect: true }) accessor webmcp: string | undefined;
  /** Lets the person connect MCP clients on this computer. A value is the port of `agent-sheet mcp`. */
  @property({ reflect: true }) accessor mcp: string | undefined;
  @property({ type: Boolean, reflect: true, attribute: 'hide-toolbar' }) accessor hideToolbar = false;
  @property({ type: Boolean, reflect: true, attribute: 'hide-formula-bar' }) accessor hideFormulaBar = false;
  @property({ type: Boolean, reflect: true, attribute: 'hide-footer' }) accessor hideFooter = false;
  /** A table in a database, of which only the rows near the screen are fetched. It gets a controller of its own. */
  @property({ attribute: false }) accessor source: TableSource | undefined;
  /** Judges each record that a change adds or alters: `true`, a reason, or reasons by column id. */
  @property({ attribute: false }) accessor validateRow: Policy['validateRow'];
  /** Sends each committed change of the records to the host's server, in order. */
  @property({ attribute: false }) accessor save: Policy['save'];
  /** The host's own cell painters, by column id. */
  @property({ attribute: false }) accessor painters: Readonly<Record<string, CellPainter>> = {};
  /** Replaces any of the interface's words. */
  @property({ attribute: false }) accessor strings: Partial<GridStrings> = {};

  readonly #data = new DataBinding(this);
  #columns?: readonly ColumnInput[];
  #view?: GridView;

  constructor() {
    super();
    // What was set before the element was defined hides the accessors below.
    for (const name of DATA_PROPERTIES.filter((own) => Object.hasOwn(this, own))) {
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  /** The element's own controller, unless it is given one. */
  get controller(): GridController {
    return this.#data.controller;
  }

  set controller(controller: GridController | undefined) {
    this.#data.controller = controller;
  }

  /** The columns as they were set; if they never were, as the grid found them. */
  get columns(): readonly ColumnInput[] {
    return this.#columns ?? this.controller.getSchema().columns;
  }

  set columns(columns: readonly ColumnInput[] | undefined) {
    if (!columns || columns === this.#columns) return;
    this.#columns = columns;
    this.#data.setData({ columns });
  }

  /** The committed rows. A new array is matched by row id; the grid never changes the objects in it. */
  get rows(): RowOf<R>[] {
    return this.controller.rows as RowOf<R>[];
  }

  set rows(rows: readonly RowInput[] | undefined) {
    if (rows) this.#data.setData({ rows });
  }

  /** The display rows that scroll and were on screen at the last paint, end left out. */
  get paintedRange(): { fromRow: number; toRow: number } | undefined {
    return this.#view?.paintedRange;
  }

  /** Resolves once the toolbar, the menus and the other parts that load after the first paint are there. */
  get partsReady(): Promise<void> {
    return (async () => {
      await this.updateComplete;
      await this.#inner.features.load();
      await this.updateComplete;
    })();
  }

  /** Opens a file as if the person had chosen it from the menu: with progress, notes and an undo step. `add` keeps the other sheets. */
  async openFile(file: File, options?: { add?: boolean }): Promise<OpResult> {
    await this.partsReady;
    const { files, strings }: BareGrid = this.#inner;
    return files?.open(file, options) ?? { ok: false, code: 'unsupported', message: strings.partFailed };
  }

  /** Brings a display row to the top, or as near as scrolling allows. */
  scrollToRow(displayIndex: number): void {
    this.#inner.surface.scrollToRow(Math.floor(displayIndex) || 0);
  }

  /** Readies the active cell for typing. */
  override focus(): void {
    if (this.isConnected && !this.hasUpdated) this.performUpdate();
    this.#view?.focus();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#inner.refresh();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('theme')) this.#inner.surface.restyle();
    else if (changed.size > 0) this.#inner.surface.invalidate();
  }

  protected override render(): unknown {
    return this.#inner.render();
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    while (!(await super.getUpdateComplete()));
    if (this.#view?.lacksReview) await this.#view.features.load();
    while (this.isUpdatePending) await super.getUpdateComplete();
    this.#view?.flush();
    return true;
  }

  get #inner(): GridView {
    return (this.#view ??= new GridView(this, this.#data));
  }
}
