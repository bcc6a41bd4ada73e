import { html, nothing, type TemplateResult } from 'lit';
import { readableDigits } from '../../../src/values/text.js';
import { Screen } from '../../../src/controller/view/screen.js';
import type { CellChange, Change } from '../../../src/operations/change-types.js';
import type { Screenshot } from '../../../src/operations/ports.js';
import { findTable } from '../../../src/store/lookup.js';
import { mainTableOf } from '../../../src/store/tables/range-table.js';
import type { ReceiptBody } from '../hooks.js';
import type { ChatText } from '../text.js';

/** The parts of tools' results that receipts show. Every field is optional, since a host's tool may return anything. */
export interface ResultFields {
  columns?: unknown[];
  rows?: unknown[];
  total?: number;
  status?: 'applied' | 'staged' | 'preview';
  rowsAffected?: number;
  rowsChanged?: number;
  sample?: Change[];
}

const ROWS_SHOWN = 10;
const CHANGES_SHOWN = 3;
const CENTS = { minimumFractionDigits: 2, maximumFractionDigits: 2 };

/** Bodies for tools whose results need more than `standardBody`, by tool name. An entry may `import()` its code. */
export const receiptBodies: Partial<Record<string, ReceiptBody>> = {
  async grid_add_chart({ value, controller, text }) {
    const { id, status } = value as ResultFields & { id: string };
    if (status === 'preview') return nothing;
    await import('../../chart/sheet-chart.js');
    return html`<agent-sheet-chart
      part="chart"
      .controller=${controller}
      .chartId=${id}
      .strings=${text}
    ></agent-sheet-chart>`;
  },
  grid_screenshot: async ({ value }) => (await import('../attachments/thumbnail.js')).thumbnailOf(value as Screenshot),
};

/** A small table for a result that is one, and a few before-and-after values for a write. */
export const standardBody: ReceiptBody = ({ input, value, controller, text }) => {
  const { columns, rows, total, sample } = (value ?? {}) as ResultFields;
  // With the draft, since the call may have added the very columns that it reports on.
  const screen = new Screen(controller);
  const named = (input ?? {}) as { sheet?: unknown; table?: unknown };
  const name = [named.table, named.sheet].find((given) => typeof given === 'string');
  const table = name === undefined ? mainTableOf(screen.sheet) : findTable(screen.workbook, name);
  const headerOf = (column: unknown): string => table?.columns.find(({ id }) => id === column)?.header ?? exact(column);
  if (Array.isArray(columns) && Array.isArray(rows) && rows.length > 0 && rows.every(Array.isArray)) {
    return resultTable(columns.map(headerOf), rows, total ?? rows.length, text);
  }
  const changes = Array.isArray(sample) ? sample.filter((change) => change?.type === 'cell.changed') : [];
  return changes.length > 0 ? changeTable(changes.slice(0, CHANGES_SHOWN), headerOf, text) : nothing;
};

function resultTable(headers: string[], rows: unknown[][], total: number, text: ChatText): TemplateResult {
  const shown = rows.slice(0, ROWS_SHOWN);
  const numbers = headers.map((_, index) =>
    shown.map((row) => row[index]).filter((value) => typeof value === 'number'),
  );
  const align = numbers.map(({ length }) => (length > 0 ? 'number' : ''));
  return html`${table(
    headers.map((header, index) => html`<th class=${align[index]}>${header}</th>`),
    shown.map((row) =>
      row.map(
        (value, index) =>
          html`<td class=${align[index]} title=${exact(value)}>${display(value, numbers[index] ?? [])}</td>`,
      ),
    ),
  )}
  ${total > shown.length ? html`<p>${text.moreRows(shown.length, total)}</p>` : nothing}`;
}

function changeTable(changes: CellChange[], headerOf: (id: string) => string, text: ChatText): TemplateResult {
  return table(
    [text.column, text.before, text.after].map((name) => html`<th>${name}</th>`),
    changes.map(
      ({ columnId, before, after }) =>
        html`<td>${headerOf(columnId)}</td>
          <td><del>${exact(before)}</del></td>
          <td><ins>${exact(after)}</ins></td>`,
    ),
  );
}

function table(head: unknown, rows: unknown[]): TemplateResult {
  return html`<div class="rows" part="table" tabindex="0">
    <table>
      <thead>
        <tr>
          ${head}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (cells) =>
            html`<tr>
              ${cells}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}

/** Writes a number like the others of its column. The cell's title has all digits. Years get no separator. */
function display(value: unknown, column: number[]): string {
  if (typeof value !== 'number') return exact(value);
  const hasCents = column.some((other) => Math.abs(other) >= 100 && !Number.isInteger(other));
  const digits = hasCents && Math.abs(value) >= 1 ? CENTS : readableDigits(value);
  return value.toLocaleString(undefined, { ...digits, useGrouping: column.some((other) => Math.abs(other) >= 10_000) });
}

function exact(value: unknown): string {
  if (typeof value === 'number') return String(Number(value.toPrecision(15)));
  if (value === null || value === undefined) return '';
  return typeof value === 'string' ? value : ((value as { error?: string }).error ?? JSON.stringify(value));
}
