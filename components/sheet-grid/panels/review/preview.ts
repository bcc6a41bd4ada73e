import { html, nothing, type TemplateResult } from 'lit';
import type { Preview } from '../../../../src/controller/policy/policy.js';
import type { Change } from '../../../../src/operations/change-types.js';
import { columnById, findSheet } from '../../../../src/store/lookup.js';
import type { Value } from '../../../../src/values/scalar.js';
import { placeOfChange } from '../../changed-cell.js';
import type { Grid } from '../../grid.js';
import { textOfValue, withVisibleSpaces } from '../widgets/value-text.js';
import { changeCounts } from './wording.js';

const CHANGES_SHOWN = 5;

function changeRow({ screen, strings }: Grid, change: Change): TemplateResult | [] {
  if (!('sheet' in change) || !('rowId' in change || change.type === 'column.deleted')) return [];
  const sheet = findSheet(screen.committed.sheets, change.sheet);
  const stored = sheet && placeOfChange(sheet, change);
  const row = (stored?.row ?? -1) + 1;
  const header =
    'columnId' in change ? ((stored && columnById(stored.table, change.columnId))?.header ?? change.columnId) : '';
  const shown = (value: Value): string => withVisibleSpaces(textOfValue(value)) || strings.blank;
  const values = 'values' in change ? Object.values(change.values).map(textOfValue).filter(Boolean).join(', ') : '';
  const [place, what] =
    change.type === 'cell.changed'
      ? [
          change.cell ?? (row ? strings.cellPlace(header, row) : header),
          html`<del>${shown(change.before)}</del> <ins>${change.formula ?? shown(change.after)}</ins>`,
        ]
      : change.type === 'row.added'
        ? [strings.addedRow, html`<ins>${values}</ins>`]
        : [row ? strings.rowPlace(row) : strings.column, html`<del>${values || header}</del>`];
  return html`<dt>${place}</dt>
    <dd dir="auto">${what}</dd>`;
}

/** What a waiting call would do: its counts, and its first changes with old and new values. */
export function previewBody(grid: Grid, { label, summary, sample, input, question }: Preview): TemplateResult {
  const rows = sample.flatMap((change) => changeRow(grid, change));
  return html`${question ? html`<p dir="auto">${question}</p>` : nothing}
  ${question && input ? nothing : html`<p class="sp-draft"><span>${label}</span> ${changeCounts(summary, grid.strings)}</p>`}
  ${rows.length > 0 ? html`<dl class="sp-sample">${rows.slice(0, CHANGES_SHOWN)}</dl>` : nothing}
  ${rows.length > CHANGES_SHOWN ? html`<p class="sp-hint">${grid.strings.moreChanges}</p>` : nothing}
  ${!question && input && Object.keys(input).length > 0 ? html`<pre>${JSON.stringify(input, null, 2)}</pre>` : nothing}`;
}
