import { html, nothing, render } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { ScreenCell, ScreenRange, Selection } from '../../../src/operations/view/selection.js';
import type { ViewEntry } from '../../../src/query/view/view-types.js';
import type { Slot } from '../../../src/store/rows/slots.js';
import type { Column } from '../../../src/store/tables/table.js';
import { aggregateOf, groupSummary, groupTitle, totalsSummary, type SummedRows } from '../canvas/cell-text.js';
import { groupAt } from '../canvas/column-groups.js';
import { HEADER, spansOf, type AxisSpan, type CanvasLayout } from '../canvas/layout.js';
import { create, setAttribute } from '../dom.js';
import type { BareGrid } from '../grid.js';
import { addressOf, columnLabel, contains, dataCellAt, hasDraft, isSameCell, shownColumnAt } from '../ranges.js';
import { columnName, headerAt, lockOf, type TableColumn } from '../table-columns.js';

/** How long scrolling has to rest before the mirror follows it, and how often the mirror follows a stream of data. */
const PAUSE_MS = 120;
const LONGEST_TEXT = 1000;

const idOf = ({ row, column }: ScreenCell): string => `sg-${row}-${column}`;

/** The spans on screen, and one for the active row or column where that is out of sight. Ghosts are left out. */
function mirrored(spans: readonly AxisSpan[], count: number, active: number): AxisSpan[] {
  const shown = spans.filter(({ index }) => index < count || index === active);
  if (shown.some(({ index }) => index === active)) return shown;
  return [...shown, { index: active, start: 0, size: 1 }].sort((a, b) => a.index - b.index);
}

function sizeWithin(spans: readonly AxisSpan[], from: number, to: number): number {
  return spans.reduce((sum, { index, size }) => (index >= from && index < to ? sum + size : sum), 0);
}

/** The cells on screen as elements, for assistive technology. The focus stays in the editor's field, which points here. */
export class AriaMirror {
  readonly element = create('div', 'sg-mirror');
  readonly #grid: BareGrid;
  readonly #input: HTMLElement;
  #layout?: CanvasLayout;
  #selection?: Selection;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(grid: BareGrid, input: HTMLElement) {
    this.#grid = grid;
    this.#input = input;
    Object.assign(this.element, { id: 'sg-mirror', role: 'grid', ariaMultiSelectable: 'true' });
  }

  /** Updates in a later task, so as not to delay the frame. Only a new selection in a focused grid is urgent. */
  schedule(layout: CanvasLayout, isScroll: boolean): void {
    this.#layout = layout;
    const isUrgent = this.#grid.screen.selection !== this.#selection && this.#input.matches(':focus');
    if (this.#timer !== undefined && !isUrgent && !isScroll) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), isUrgent ? 0 : PAUSE_MS);
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#layout = this.#timer = undefined;
  }

  /** Catches up with the last paint now. */
  flush(): void {
    const layout = this.#layout;
    this.cancel();
    if (!layout) return;
    const { screen, strings, editor, element: host, status } = this.#grid;
    const { active } = (this.#selection = screen.selection);
    const rows = mirrored(spansOf(layout.rows), screen.rows.count, active.row);
    const columns = mirrored(spansOf(layout.columns), screen.columns.length, active.column);
    const rowCount = Math.max(screen.rows.count, active.row + 1);
    const summary = totalsSummary(screen);
    const attributes = {
      'aria-label': host.ariaLabel ?? strings.gridLabel,
      'aria-rowcount': String(1 + rowCount + Number(summary !== undefined)),
      'aria-colcount': String(Math.max(screen.columns.length, active.column + 1)),
      'aria-readonly': String(screen.isReadOnly),
      'aria-busy': String(status?.kind === 'loading'),
    };
    for (const [name, value] of Object.entries(attributes)) setAttribute(this.element, name, value);
    const totals = { index: rowCount, start: layout.height - layout.totalsHeight, size: layout.totalsHeight };
    render(
      [
        this.#row(
          { index: HEADER, start: 0, size: layout.headerHeight },
          columns.map((column) => this.#header(column)),
        ),
        repeat(
          rows,
          ({ index }) => index,
          (row) => this.#bodyRow(row, rows, columns),
        ),
        summary ? this.#totals(totals, columns, summary) : nothing,
      ],
      this.element,
    );
    if (!editor.state) setAttribute(this.#input, 'aria-activedescendant', idOf(active));
  }

  #row({ index, start, size }: AxisSpan, cells: unknown): unknown {
    return html`<div role="row" aria-rowindex=${index + 2} .style=${`margin-top: ${start}px; height: ${size}px`}>
      ${cells}
    </div>`;
  }

  #header(span: AxisSpan): unknown {
    const { screen, strings } = this.#grid;
    const column = shownColumnAt(screen, span.index);
    const mark = column && screen.columnMark(column);
    const note = mark === 'added' ? strings.proposedAddition : mark === 'removed' ? strings.proposedRemoval : '';
    const headed = headerAt(screen, { row: HEADER, column: span.index });
    return html`<div
      role="columnheader"
      aria-colindex=${span.index + 1}
      aria-sort=${this.#sortOf(headed)}
      aria-description=${[groupAt(screen, span.index), note, this.#lockNote(headed)].filter(Boolean).join(', ') || nothing}
      .style=${`margin-inline-start: ${span.start}px; width: ${span.size}px`}
      .textContent=${(column && columnName(screen, column)) || columnLabel(screen, span.index)}
    ></div>`;
  }

  #lockNote(headed: TableColumn | undefined): string | undefined {
    const lock = lockOf(headed);
    return lock && this.#grid.strings.columnLocks[lock];
  }

  #sortOf(headed: TableColumn | undefined): unknown {
    const key =
      headed && this.#grid.screen.viewOf(headed.table).spec.sort.find(({ columnId }) => columnId === headed.column.id);
    return key ? (key.direction === 'asc' ? 'ascending' : 'descending') : nothing;
  }

  #bodyRow(row: AxisSpan, rows: readonly AxisSpan[], columns: readonly AxisSpan[]): unknown {
    const { screen } = this.#grid;
    const { active, ranges } = screen.selection;
    const entry = row.index < screen.rows.count ? screen.rows.entryAt(row.index) : undefined;
    const { merges } = screen;
    // Of a merge's cells, one stands for all: the active one, else the first that is mirrored.
    const standsFor = (merge: ScreenRange, column: number): boolean =>
      contains(merge, active)
        ? isSameCell(active, { row: row.index, column })
        : [rows.find(({ index }) => index >= merge.top), columns.find(({ index }) => index >= merge.left)].every(
            (span, axis) => span?.index === (axis === 0 ? row.index : column),
          );
    const cells = repeat(
      columns.filter(({ index }) => {
        const merge = merges.at({ row: row.index, column: index });
        return !merge || standsFor(merge, index);
      }),
      ({ index }) => index,
      (span) => {
        const cell = { row: row.index, column: span.index };
        const merge = merges.at(cell);
        const first = merge ? { row: merge.top, column: merge.left } : cell;
        const data = dataCellAt(screen, first);
        const width = merge ? sizeWithin(columns, span.index, merge.right) : span.size;
        const height = merge ? `; height: ${sizeWithin(rows, row.index, merge.bottom)}px` : '';
        const headed = headerAt(screen, cell);
        const isTitle = span === columns[0] || isSameCell(cell, active);
        const note = data ? this.#noteOn(data.slot, data.column) : '';
        // Under a sort or filter a row's number isn't its place, so the active cell says its address.
        const address = isSameCell(cell, active) && entry?.kind !== 'group' ? addressOf(screen, cell) : '';
        const remarks = address ? this.#grid.features.all.map((feature) => feature.describe?.(cell)) : [];
        const isReadOnly =
          data && (data.column.formula ?? screen.objectionToEditing(data.column, data.slot)) !== undefined;
        return html`<div
          role=${headed ? 'columnheader' : 'gridcell'}
          aria-sort=${this.#sortOf(headed)}
          aria-haspopup=${headed ? 'menu' : nothing}
          id=${idOf(cell)}
          aria-colindex=${span.index + 1}
          aria-colspan=${merge ? merge.right - cell.column : nothing}
          aria-rowspan=${merge ? merge.bottom - cell.row : nothing}
          aria-selected=${ranges.some((range) => contains(range, cell))}
          aria-expanded=${entry?.kind === 'group' && isTitle ? !entry.isCollapsed : nothing}
          aria-readonly=${isReadOnly || nothing}
          aria-description=${[address, note, this.#lockNote(headed), ...remarks].filter(Boolean).join(', ') || nothing}
          .style=${`margin-inline-start: ${span.start}px; width: ${width}px${height}`}
          .textContent=${this.#textOf(entry, first, isTitle)}
        ></div>`;
      },
    );
    return this.#row(row, cells);
  }

  #totals(row: AxisSpan, columns: readonly AxisSpan[], summary: SummedRows): unknown {
    const { screen, strings } = this.#grid;
    const cells = columns.map(({ index, start, size }) => {
      const total = aggregateOf(screen, strings, shownColumnAt(screen, index), summary);
      return html`<div
        role="gridcell"
        aria-colindex=${index + 1}
        aria-description=${strings.totalsRow}
        .style=${`margin-inline-start: ${start}px; width: ${size}px`}
        .textContent=${total ? `${total.label} ${total.text}` : ''}
      ></div>`;
    });
    return this.#row(row, cells);
  }

  #textOf(entry: ViewEntry | undefined, cell: ScreenCell, isTitle: boolean): string {
    const { screen, strings } = this.#grid;
    if (entry?.kind === 'pending') return strings.loading;
    const data = dataCellAt(screen, cell);
    if (entry?.kind !== 'group') return data ? screen.cell(data.slot, data.column).text.slice(0, LONGEST_TEXT) : '';
    const summary = groupSummary(screen, cell.row, entry);
    const aggregate = aggregateOf(screen, strings, shownColumnAt(screen, cell.column), summary);
    const title =
      isTitle &&
      `${groupTitle(screen, strings, summary.table, entry)}, ${strings.rowCount(entry.size ?? entry.slots.length)}`;
    return [title, aggregate && `${aggregate.label} ${aggregate.text}`].filter(Boolean).join(', ');
  }

  /** Describes in words what the canvas shows only by colour: a saved value, and the draft's change to a cell. */
  #noteOn(slot: Slot, column: Column): string {
    const { screen, strings } = this.#grid;
    const { before, saved, isRestyled } = screen.cell(slot, column);
    const origin = saved ? strings[`${saved}Value`] : '';
    if (!hasDraft(screen)) return origin;
    const marks = [screen.rowMark(slot, column), screen.columnMark(column)];
    const notes = [
      origin,
      marks.includes('removed') ? strings.proposedRemoval : marks.includes('added') && strings.proposedAddition,
      before !== undefined && strings.proposedChange(before),
      isRestyled && strings.proposedFormat,
      screen.flaggedRows?.has(slot) && strings.flaggedRow,
    ];
    return notes.filter(Boolean).join(', ');
  }
}
