import { css } from 'lit';
import { selectedRecords } from '../../../src/controller/view/selected-records.js';
import { cellListStyles } from '../../../styles/sheet-grid/panels/cell-list.js';
import { findStyles } from '../../../styles/sheet-grid/panels/find.js';
import { footerStyles } from '../../../styles/sheet-grid/panels/footer.js';
import { formStyles } from '../../../styles/sheet-grid/panels/forms.js';
import { formulaBarStyles } from '../../../styles/sheet-grid/panels/formula-bar.js';
import { historyStyles } from '../../../styles/sheet-grid/panels/history.js';
import { inspectStyles } from '../../../styles/sheet-grid/panels/inspect.js';
import { menuStyles } from '../../../styles/sheet-grid/panels/menus.js';
import { toolbarStyles } from '../../../styles/sheet-grid/panels/toolbar.js';
import { isSameList } from '../../../src/base/same.js';
import { searchBodies } from '../../../src/operations/load-bodies.js';
import * as searching from '../../../src/operations/search-bodies.js';
import type { Column, Table } from '../../../src/store/tables/table.js';
import { HEADER } from '../canvas/layout.js';
import { GridMenuEvent } from '../events.js';
import type { CellDecorator, Grid, GridFeature, MenuRequest, PaintedCells, Region } from '../grid.js';
import { columnLabel, shownColumnAt } from '../ranges.js';
import { headerAt, tableColumnAt } from '../table-columns.js';
import { renderChips } from './bars/chips.js';
import { renderPager } from './bars/pager.js';
import { SheetTabs } from './bars/sheet-tabs.js';
import { StatusBar } from './bars/status-bar.js';
import { Toolbar } from './bars/toolbar.js';
import { FindBar } from './find.js';
import { completeEntries } from './formula/entry-completion.js';
import { FormulaBar } from './formula/formula-bar.js';
import { HistoryPanel } from './history.js';
import { Inspector } from './inspect/inspector.js';
import { cellMenu } from './menus/cell-menu.js';
import { headerMenu, sheetColumnMenu } from './menus/column-menu.js';
import { PanelContext } from './panel-context.js';
import { undoFromButtons, useShortcut } from './shortcuts.js';
import { allowedItems } from './widgets/menu-item.js';

/** A click on a message or on the blank of a bar leaves the focus nowhere, and what is typed next would be lost. */
function keepKeyboard(grid: Grid): void {
  const { renderRoot, ownerDocument: page } = grid.element;
  renderRoot.addEventListener('click', (event) => {
    const isByMouse = event instanceof PointerEvent && event.pointerType === 'mouse';
    if (isByMouse && page.activeElement === page.body && page.getSelection()?.type !== 'Range') grid.focus();
  });
}

/** The bars, menus and forms round the cells, as one feature. */
class Panels implements GridFeature {
  readonly styles = css`
    ${menuStyles}${formStyles}${findStyles}${historyStyles}${toolbarStyles}${formulaBarStyles}${footerStyles}
    ${cellListStyles}${inspectStyles}
  `;
  readonly #context: PanelContext;
  readonly #find: FindBar;
  readonly #tabs: SheetTabs;
  readonly #status: StatusBar;
  readonly #pieces: readonly GridFeature[];
  #subject: readonly unknown[] = [];

  constructor(grid: Grid) {
    const context = (this.#context = new PanelContext(grid));
    const find = (this.#find = new FindBar(context));
    const history = new HistoryPanel(context);
    this.#tabs = new SheetTabs(context);
    this.#status = new StatusBar(context);
    this.#pieces = [
      new Toolbar(context, { find, history }),
      new FormulaBar(context),
      this.#tabs,
      this.#status,
      find,
      history,
      new Inspector(context),
    ];
    for (const piece of this.#pieces) grid.element.addController(piece);
    completeEntries(grid);
    undoFromButtons(grid);
    keepKeyboard(grid);
  }

  /** A menu is about what was shown and selected when it opened, so it goes when an agent or the page changes that. */
  hostUpdate(): void {
    const { screen, menus } = this.#context;
    const subject = [screen, screen.sheet.id, screen.reveals, screen.isReadOnly];
    if (this.#subject.length > 0 && this.#subject[0] !== screen) this.#context.closeAll();
    else if (!isSameList(subject, this.#subject)) menus.close();
    this.#subject = subject;
  }

  hostDisconnected(): void {
    this.#context.closeAll();
  }

  render(region: Region): unknown {
    const context = this.#context;
    // The chips have a line of their own only where the footer has no room for them, which the styles decide.
    if (region === 'belowCells') return renderChips(context);
    if (region === 'footer')
      return [this.#tabs.render(region), renderChips(context), this.#status.render(region), renderPager(context)];
    return this.#pieces.map((piece) => piece.render?.(region));
  }

  painted(cells: PaintedCells): void {
    for (const piece of this.#pieces) piece.painted?.(cells);
  }

  handleKey(event: KeyboardEvent): boolean {
    return (
      this.#context.painter.handleKey(event) ||
      this.#pieces.some((piece) => piece.handleKey?.(event)) ||
      useShortcut(this.#context, event)
    );
  }

  decorate(column: Column, table: Table | undefined): CellDecorator | undefined {
    return this.#find.decorate(column, table);
  }

  openMenu({ kind, column: index, anchor }: MenuRequest): void {
    const context = this.#context;
    const { screen } = context;
    const column = kind === 'column' || kind === 'header' ? shownColumnAt(screen, index) : undefined;
    const headed =
      column && headerAt(screen, { row: kind === 'header' ? screen.selection.active.row : HEADER, column: index });
    this.hostUpdate();
    const [label, menu] = headed
      ? [headed.column.header, headerMenu(context.on(headed.table), headed.column)]
      : column
        ? [columnLabel(screen, index), sheetColumnMenu(context, index)]
        : [context.strings.cellMenu, cellMenu(context, kind === 'row')];
    const columnId = (headed ?? tableColumnAt(screen, index))?.column.id;
    const items = allowedItems(menu, context.allows);
    const event = new GridMenuEvent(Object.assign(selectedRecords(screen), { kind, columnId, anchor, items }));
    if (context.grid.element.dispatchEvent(event)) context.menus.open(label, event.detail.items, anchor);
  }
}

export function createFeature(grid: Grid): GridFeature {
  searchBodies.provide(searching);
  return new Panels(grid);
}
