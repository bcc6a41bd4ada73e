import { AllowedTools } from '../../../src/controller/view/allowed-tools.js';
import type { Screen } from '../../../src/controller/view/screen.js';
import type { OpResult } from '../../../src/base/failure.js';
import { selectCell, type ScreenCell } from '../../../src/operations/view/selection.js';
import type { ViewSpec } from '../../../src/query/view/view-types.js';
import type { Slot } from '../../../src/store/rows/slots.js';
import type { Column, Sheet } from '../../../src/store/workbook.js';
import type { Grid } from '../grid.js';
import { columnAt, slotAt } from '../ranges.js';
import type { GridStrings } from '../strings.js';
import { FormDialog, type Form } from './widgets/forms.js';
import { Menus } from './widgets/menus.js';

/** What every panel shares: the grid, the allowed tools, and the one open menu or form. */
export class PanelContext {
  readonly menus: Menus;
  #form?: { close(): void };
  readonly #allowedTools = new AllowedTools();

  constructor(readonly grid: Grid) {
    this.menus = new Menus(grid, this.allows);
  }

  get screen(): Screen {
    return this.grid.screen;
  }

  get strings(): GridStrings {
    return this.grid.strings;
  }

  /** The active cell's column or, past the sheet's edge, the first. */
  get activeColumn(): Column | undefined {
    const { screen } = this;
    return columnAt(screen, screen.selection.active.column) ?? screen.columns.at(0);
  }

  /** The active cell, if it is one of the sheet's. */
  get activeCell(): { readonly slot: Slot; readonly column: Column } | undefined {
    const { screen } = this;
    const { active } = screen.selection;
    const [slot, column] = [slotAt(screen, active.row), columnAt(screen, active.column)];
    return slot === undefined || !column ? undefined : { slot, column };
  }

  /** Whether a sheet's rows live in a database. Of such a sheet, some tools can do only part of what they usually do. */
  isInDatabase({ remote }: Sheet = this.screen.sheet): boolean {
    return remote !== undefined;
  }

  /** Whether the person could use a tool on the sheet that is shown. */
  readonly allows = (tool: string): boolean => this.#allowedTools.allows(this.screen, tool);

  /** Runs a tool on the sheet that is shown, which may be one that exists only in the draft, and shows a refusal. */
  run(tool: string, input: object = {}): Promise<OpResult> {
    return this.grid.run(tool, { sheet: this.screen.sheet.name, ...input });
  }

  setView(changes: Partial<ViewSpec> | { readonly collapsed: boolean }): Promise<OpResult> {
    return this.run('grid_set_view', changes);
  }

  selectCell(cell: ScreenCell): void {
    this.screen.select(selectCell(cell));
  }

  openForm<Answer>(form: Form<Answer>, anchor?: DOMRect): void {
    this.closeAll();
    this.#form = new FormDialog(this.grid, form, anchor);
  }

  closeAll(): void {
    this.menus.close();
    this.#form?.close();
    this.#form = undefined;
  }

  /** A column's header; its id if the sheet has no such column. */
  headerOf(columnId: string): string {
    return this.screen.sheet.columns.find(({ id }) => id === columnId)?.header ?? columnId;
  }

  /** A count in the grid's locale. */
  count(amount: number): string {
    return amount.toLocaleString(this.screen.locale);
  }
}
