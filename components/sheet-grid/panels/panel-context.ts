import type { OpResult } from '../../../src/base/failure.js';
import { AllowedTools } from '../../../src/controller/view/allowed-tools.js';
import type { Screen } from '../../../src/controller/view/screen.js';
import { selectCell, type ScreenCell } from '../../../src/operations/view/selection.js';
import { remoteTableOf } from '../../../src/query/remote-table.js';
import { shownColumns } from '../../../src/query/view/view-spec.js';
import type { ViewRows, ViewSpec } from '../../../src/query/view/view-types.js';
import type { Slot } from '../../../src/store/rows/slots.js';
import { isDefined } from '../../../src/store/tables/range-table.js';
import { tablesOf, type Column, type Table } from '../../../src/store/tables/table.js';
import type { Sheet, SheetColumn } from '../../../src/store/workbook.js';
import type { Grid } from '../grid.js';
import { dataCellAt, shownColumnAt } from '../ranges.js';
import type { GridStrings } from '../strings.js';
import { columnOfTable } from '../table-columns.js';
import { FormatPainter } from './formats/format-painter.js';
import { Inspection } from './inspect/inspection.js';
import { FormDialog, type Form } from './widgets/forms.js';
import { Menus } from './widgets/menus.js';

/** What all the panels of one grid share. */
interface Shared {
  readonly menus: Menus;
  readonly allowedTools: AllowedTools;
  readonly painter: FormatPainter;
  readonly inspection: Inspection;
  form?: { close(): void };
}

/** What every panel works with: the grid, the table that it acts on, the allowed tools, and the one open menu or form. */
export class PanelContext {
  readonly #shared: Shared;
  readonly #tableId: string | undefined;

  constructor(
    readonly grid: Grid,
    from?: { readonly shared: Shared; readonly tableId: string },
  ) {
    this.#shared = from?.shared ?? {
      menus: new Menus(grid, this.allows),
      allowedTools: new AllowedTools(),
      painter: new FormatPainter(grid),
      inspection: new Inspection(),
    };
    this.#tableId = from?.tableId;
  }

  /** The same, acting on one table wherever the person goes meanwhile. */
  on({ id }: Table): PanelContext {
    return new PanelContext(this.grid, { shared: this.#shared, tableId: id });
  }

  get menus(): Menus {
    return this.#shared.menus;
  }

  get painter(): FormatPainter {
    return this.#shared.painter;
  }

  get inspection(): Inspection {
    return this.#shared.inspection;
  }

  /** The table that is acted on: the one that the person is in, else the main one, unless {@link on} chose it. */
  get table(): Table {
    const { screen } = this;
    return tablesOf(screen.sheet).find(({ id }) => id === this.#tableId) ?? screen.table;
  }

  /** The table's view. */
  get spec(): ViewSpec {
    return this.screen.viewOf(this.table).spec;
  }

  /** The table's records, in its view. */
  get records(): ViewRows {
    return this.screen.viewOf(this.table).rows;
  }

  get screen(): Screen {
    return this.grid.screen;
  }

  get strings(): GridStrings {
    return this.grid.strings;
  }

  /** The table's column that the active cell is in, else its first. */
  get activeColumn(): Column | undefined {
    const { screen, table } = this;
    const shown = shownColumnAt(screen, screen.selection.active.column);
    return columnOfTable(table, shown)?.column ?? shownColumns(table, this.spec).at(0);
  }

  /** The active cell, if it is one of the sheet's. */
  get activeCell(): { readonly slot: Slot; readonly column: Column } | undefined {
    return dataCellAt(this.screen, this.screen.selection.active);
  }

  /** Whether a sheet's rows live in a database. Of such a sheet, some tools can do only part of what they usually do. */
  isInDatabase({ remote }: Sheet = this.screen.sheet): boolean {
    return remote !== undefined;
  }

  /** Whether a database refuses changes of a column of its table. */
  isReadOnlyInDatabase({ fields }: SheetColumn): boolean {
    return remoteTableOf(this.screen.sheet)?.writable.includes(fields[this.table.id]?.id) === false;
  }

  /** Whether the person could use a tool on the sheet that is shown. */
  readonly allows = (tool: string): boolean => this.#shared.allowedTools.allows(this.screen, tool);

  /** The fields that aim a tool at the sheet that is shown, which may exist only in the draft, and at the table. */
  target(): (tool: string) => object {
    const { screen, table } = this;
    const [sheet, id] = [screen.sheet.name, isDefined(table) ? table.id : undefined];
    return (tool) => (id && this.#shared.allowedTools.takesTable(screen, tool) ? { sheet, table: id } : { sheet });
  }

  /** Runs a tool on the sheet and the table, and shows a refusal. */
  run(tool: string, input: object = {}): Promise<OpResult> {
    return this.grid.run(tool, { ...this.target()(tool), ...input });
  }

  setView(changes: Partial<ViewSpec> | { readonly collapsed: boolean }): Promise<OpResult> {
    return this.run('grid_set_view', changes);
  }

  selectCell(cell: ScreenCell): void {
    this.screen.select(selectCell(cell));
  }

  openForm<Answer>(form: Form<Answer>, anchor?: DOMRect): void {
    this.closeAll();
    this.#shared.form = new FormDialog(this.grid, form, this.target(), anchor);
  }

  closeAll(): void {
    this.menus.close();
    this.painter.putDown();
    this.#shared.form?.close();
    this.#shared.form = undefined;
  }

  /** A column's header; its id if the table has no such column. */
  headerOf(columnId: string): string {
    return this.table.columns.find(({ id }) => id === columnId)?.header ?? columnId;
  }

  /** A count in the grid's locale. */
  count(amount: number): string {
    return amount.toLocaleString(this.screen.locale);
  }
}
