import { fixedTableOf } from '../../../src/controller/view/arrange-rows.js';
import type { FindAnswer } from '../../../src/operations/analysis/find-matches.js';
import type { ReplaceReport } from '../../../src/operations/clean-up/replace-text.js';
import type { CellTest } from '../../../src/query/filter/scan.js';
import { notationsOf, patternOf, textTest } from '../../../src/query/filter/text-test.js';
import { shownColumns } from '../../../src/query/view/view-spec.js';
import { numberFormatAt } from '../../../src/store/cell-style.js';
import type { Slot } from '../../../src/store/rows/slots.js';
import { addressOfCell, recordTableAt, type Column, type Table } from '../../../src/store/tables/table.js';
import { isComputedSheet, type Sheet } from '../../../src/store/workbook.js';
import { WHOLE_SHEET, areaAddress, parseArea, parseCell } from '../../../src/values/address.js';
import type { Scalar } from '../../../src/values/scalar.js';
import { addressOf, contains } from '../ranges.js';
import { screenIndexOf } from '../table-columns.js';
import type { PanelContext } from './panel-context.js';
import { showCell } from './show-cell.js';
import { reportOf } from './tasks/common-fields.js';

export type Within = 'sheet' | 'selection' | 'workbook' | `column ${string}`;

export const withinColumn = ({ id }: Column): Within => `column ${id}`;

interface Sought {
  text: string;
  replacement: string;
  within: Within;
  matchCase?: boolean;
  wholeCell?: boolean;
  formulas?: boolean;
}

/** Which match is the active cell, from 1, and how many there are. */
export interface Progress extends Pick<FindAnswer, 'position' | 'total'> {
  /** Where there is none: how many cells that are hidden or filtered out would match. */
  readonly hidden?: number;
}

/** What the person looks for and where. Marking, finding and replacing all go by it, so they mean the same cells. */
export class Search {
  readonly sought: Sought = {
    text: '',
    replacement: '',
    within: 'sheet',
    matchCase: false,
    wholeCell: false,
    formulas: false,
  };
  readonly #context: PanelContext;

  constructor(context: PanelContext) {
    this.#context = context;
  }

  /** Whether the active cell holds what is sought. */
  get isOnMatch(): boolean {
    const { screen, activeCell: cell } = this.#context;
    const table = cell && recordTableAt(screen.sheet, cell.column, cell.slot);
    return !!cell && !!this.cellTest(cell.column, table)?.(cell.slot, cell.column.values.get(cell.slot));
  }

  /** Tells the matches among the cells of a column on screen, if it is searched. */
  cellTest(column: Column, table: Table | undefined): ((slot: Slot, value: Scalar) => boolean) | undefined {
    const { screen } = this.#context;
    const { text, matchCase, wholeCell, formulas, within } = this.sought;
    const only = this.#onlyColumn;
    if (text === '' || (only && (only.key !== column.key || (table ?? screen.sheet).id !== this.#context.table.id)))
      return undefined;
    const sought = { text, matchCase, atStart: wholeCell, atEnd: wholeCell };
    const isSelected = (slot: Slot): boolean =>
      screen.selection.ranges.some((range) =>
        contains(range, { row: screen.rows.rowOf(slot), column: screenIndexOf(screen, column) }),
      );
    const tests = new Map<string | undefined, CellTest>();
    return (slot, value) => {
      if (within === 'selection' && !isSelected(slot)) return false;
      const formula = formulas && screen.formulaAt(slot, column);
      if (formula) return patternOf(sought).test(formula);
      const format = numberFormatAt(column, slot);
      const test = tests.get(format) ?? textTest(sought, notationsOf({ type: column.type, format }, screen.workbook));
      tests.set(format, test);
      return typeof value === 'number' ? typeof test.number === 'function' && test.number(value) : test.other(value);
    };
  }

  /** Goes to the next or the previous match; with `here`, it stays on the active cell if that is one. */
  async go(direction: 'on' | 'back' | 'here'): Promise<Progress | undefined> {
    const { screen, activeCell: cell } = this.#context;
    const sheets = this.#sheets;
    const here = sheets.findIndex(({ id }) => id === screen.sheet.id);
    const [stays, backwards] = [direction === 'here' && this.isOnMatch, direction === 'back'];
    // The version that the screen shows is the one that is searched.
    const after = cell && { cell: addressOfCell(screen.sheet, this.#onlyColumn ?? cell.column, cell.slot) };
    const answers = await Promise.all(
      sheets.map((sheet, at) => this.#find(sheet, { backwards, after: at === here ? after : undefined })),
    );
    const own = answers[here];
    if (!own) return undefined;
    const totalOf = (some: typeof answers): number => some.reduce((sum, answer) => sum + (answer?.total ?? 0), 0);
    const progress = (at: number, position: number): Progress => ({
      position: totalOf(answers.slice(0, at)) + position,
      total: totalOf(answers),
    });
    if (totalOf(answers) === 0) return { position: 0, total: 0, hidden: await this.#countHidden() };
    if (stays) return progress(here, own.position - 1 || own.total);
    const hasWrapped =
      own.total === 0 || (own.position === (backwards ? own.total : 1) && !this.#isAhead(own, backwards));
    const onward = sheets.map((_, i) => (here + (backwards ? sheets.length - 1 - i : i + 1)) % sheets.length);
    const at = hasWrapped ? (onward.find((index) => answers[index]?.total) ?? here) : here;
    const match = answers[at]?.matches.at(0);
    if (match) await this.#show(sheets[at], match.cell);
    return progress(at, answers[at]?.position ?? 0);
  }

  async replaceActive(): Promise<void> {
    const { screen, grid } = this.#context;
    const range = addressOf(screen, screen.selection.active);
    const result = await grid.run('grid_replace_text', { ...this.#replacing, sheet: screen.sheet.name, range });
    if (result.ok && (result.value as ReplaceReport).skipped) this.#report([result.value as ReplaceReport]);
  }

  /** Replaces in all the cells that are marked, as one undo step. */
  async replaceAll(): Promise<void> {
    const { grid, strings } = this.#context;
    const [tool, sheets] = ['grid_replace_text', this.#sheets];
    const inputFor = (sheet: Sheet): object => ({
      ...this.#replacing,
      ...this.#place(tool, sheet),
      ...(!this.#onlyColumn && { range: areaAddress(WHOLE_SHEET) }),
    });
    const hidden = await this.#countHidden();
    if (sheets.length === 1) {
      const result = await grid.run(tool, inputFor(sheets[0]));
      return result.ok ? this.#report([result.value as ReplaceReport], hidden) : undefined;
    }
    const steps = sheets.flatMap((sheet) => (isComputedSheet(sheet) ? [] : { tool, input: inputFor(sheet) }));
    const result = await grid.controller.execute<{ results: ReplaceReport[] }>(
      'grid_batch',
      { steps },
      { label: strings.replaceAll },
    );
    if (result.ok) this.#report(result.value.results, hidden);
    else grid.notify(result);
  }

  /** The chosen column, for as long as the table that the person is in shows it. */
  get #onlyColumn(): Column | undefined {
    const { table, spec } = this.#context;
    return shownColumns(table, spec).find((column) => withinColumn(column) === this.sought.within);
  }

  get #sheets(): readonly Sheet[] {
    const { sheet, workbook } = this.#context.screen;
    const isSearched = ({ settings, remote }: Sheet): boolean =>
      this.sought.within === 'workbook' && !settings.isHidden && !remote;
    return workbook.sheets.filter((other) => other.id === sheet.id || isSearched(other));
  }

  get #replacing(): object {
    const { text, replacement, matchCase, wholeCell, formulas } = this.sought;
    return { find: text, replace: replacement, matchCase, wholeCell, formulas, numbers: true };
  }

  #place(tool: string, sheet: Sheet): object {
    const only = this.#onlyColumn;
    const scope = this.sought.within === 'selection' ? 'selection' : 'view';
    return only ? { ...this.#context.target()(tool), columns: [only.id], scope } : { sheet: sheet.name, scope };
  }

  async #find(sheet: Sheet, from: object): Promise<FindAnswer | undefined> {
    const { text, matchCase, wholeCell, formulas } = this.sought;
    const input = { ...this.#place('grid_find', sheet), ...from, text, matchCase, wholeCell, formulas, limit: 1 };
    const result = await this.#context.grid.run('grid_find', input);
    return result.ok ? (result.value as FindAnswer) : undefined;
  }

  async #countHidden(): Promise<number> {
    let count = 0;
    for (const sheet of this.sought.within === 'selection' ? [] : this.#sheets.filter(({ remote }) => !remote)) {
      const shown = await this.#find(sheet, {});
      // A header that is fixed at the top is in no view, yet not hidden. Its last match tells how many it has.
      const after = !this.#onlyColumn && fixedTableOf(sheet) && sheet.order.count > 1 ? { cell: 'A2' } : undefined;
      const all = await this.#find(sheet, { scope: 'all', after, backwards: true });
      if (!shown || !all) continue;
      const isInHeader = fixedTableOf(sheet) && parseCell(all.matches.at(0)?.cell ?? '')?.row === 0;
      count += all.total - shown.total - (isInHeader ? all.position : 0);
    }
    return count;
  }

  /** Whether the listed match comes after the active cell or, going `backwards`, before it. */
  #isAhead({ matches }: FindAnswer, backwards: boolean): boolean {
    const { screen } = this.#context;
    const { top, left } = screen.rangeOfArea(parseArea(matches[0].cell) ?? WHOLE_SHEET);
    const { row, column } = screen.selection.active;
    return (top - row || left - column) * (backwards ? -1 : 1) > 0;
  }

  /** A selection that is being searched stays, and only its active cell moves. */
  async #show(sheet: Sheet, cell: string): Promise<void> {
    const { screen, grid } = this.#context;
    const { ranges } = screen.selection;
    if (sheet.id !== screen.sheet.id) grid.controller.activateSheet(sheet.name);
    await showCell(this.#context, cell);
    const { active } = screen.selection;
    const holder = this.sought.within === 'selection' && ranges.find((range) => contains(range, active));
    if (holder) screen.select({ active, ranges: [...ranges.filter((range) => range !== holder), holder] });
  }

  #report(reports: readonly ReplaceReport[], hidden = 0): void {
    const { grid, strings } = this.#context;
    const sum = (count: (report: ReplaceReport) => number): number =>
      reports.reduce((all, report) => all + count(report), 0);
    const skipped = sum((report) => report.skipped?.computed ?? 0);
    grid.notify(
      reportOf(
        strings,
        strings.cellsChanged(sum(({ cellsChanged }) => cellsChanged)),
        [strings.skippedCells, skipped],
        [strings.skippedHidden, hidden],
      ),
    );
  }
}
