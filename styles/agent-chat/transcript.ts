import { css } from 'lit';

/** The chat's messages and receipts. */
export const transcriptStyles = css`
  .turn {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    margin-bottom: 8px;
  }
  .request {
    justify-self: end;
    max-width: 86%;
    margin-block: 2px;
    padding: 7px 12px;
    border-radius: 14px;
    border-end-end-radius: 4px;
    background: var(--agent-chat-request-background, var(--_accent-soft));
    color: var(--agent-chat-request-color, inherit);
    overflow-wrap: anywhere;
  }
  .typed {
    display: block;
    white-space: pre-wrap;
  }
  .attachment > .icon {
    margin-top: 2px;
  }
  .attachment small,
  .thumbnail {
    display: block;
    max-width: 100%;
  }

  .reply {
    overflow-wrap: anywhere;
  }
  .reply * {
    margin-block: 0;
  }
  .reply > * + * {
    margin-top: 8px;
  }
  .reply :is(h1, h2, h3, h4, h5, h6) {
    font-size: 1.05em;
  }
  .reply :is(strong, h1, h2, h3, h4, h5, h6) {
    font-weight: 600;
  }
  .reply :is(ul, ol) {
    padding-inline-start: 20px;
  }
  .reply table {
    display: block;
    overflow-x: auto;
  }
  .reply a {
    color: var(--_accent);
  }
  .reply hr {
    border: 0;
    border-top: 1px solid var(--_line);
  }
  blockquote,
  .reasoning > div {
    margin-inline: 7px 0;
    padding-inline-start: 12px;
    border-inline-start: 2px solid var(--_border);
    color: var(--_muted);
  }
  code,
  pre,
  .cell {
    font: 0.92em / 1.5 var(--_font-mono);
  }
  :not(pre) > code {
    padding: 1px 4px;
    border-radius: 4px;
    background: var(--_hover);
  }
  pre {
    margin: 0;
    padding: 8px 10px;
    overflow: auto;
    border-radius: var(--_radius);
    background: var(--_surface);
  }
  pre code {
    font: inherit;
  }
  .cell {
    display: inline;
    min-height: 0;
    padding: 0 4px;
    border: 0;
    border-radius: 4px;
    background: var(--_accent-soft);
    color: var(--_accent);
  }
  code:has(> .cell:only-child) {
    padding: 0;
    background: none;
  }

  table {
    border-collapse: collapse;
    font-size: 0.95em;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 4px 10px;
    border-top: 1px solid var(--_line);
    overflow-wrap: normal;
  }
  th {
    border-top: 0;
    color: var(--_muted);
    font-weight: 500;
  }
  th:not([align]) {
    text-align: start;
  }

  summary {
    display: flex;
    align-items: center;
    gap: 7px;
    list-style: none;
    cursor: pointer;
    outline-offset: -2px;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  .chevron {
    width: 14px;
    color: var(--_muted);
  }
  [open] > summary .chevron {
    rotate: 90deg;
  }
  .reasoning summary {
    gap: 3px;
    min-height: 24px;
    color: var(--_muted);
  }

  .receipt {
    overflow: hidden;
    border: 1px solid var(--_line);
    border-radius: var(--_radius);
  }
  .receipt agent-sheet-chart {
    padding: 2px 4px 4px 10px;
  }
  .receipt summary {
    padding: 6px 8px 6px 10px;
    background: var(--_surface);
  }
  .receipt summary:hover {
    background: var(--_hover);
  }
  .receipt b {
    font-weight: 500;
  }
  .outcome {
    flex: 1;
    color: var(--_muted);
    font-size: 0.92em;
    text-align: end;
  }
  .receipt .check {
    color: var(--_added);
  }
  .receipt .edit {
    color: var(--_accent);
  }
  .receipt .close {
    color: var(--_removed);
  }
  .receipt pre {
    max-height: 180px;
    border-radius: 0;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .receipt pre b {
    display: block;
    color: var(--_muted);
    font-family: var(--_font);
  }
  .receipt p {
    margin: 0;
    padding: 5px 10px;
    border-top: 1px solid var(--_line);
    color: var(--_muted);
    font-size: 0.92em;
    overflow-wrap: anywhere;
  }
  .rows {
    overflow-x: auto;
    border-top: 1px solid var(--_line);
    scrollbar-width: thin;
    outline-offset: -2px;
  }
  .rows table {
    width: 100%;
  }
  .rows :is(th, td) {
    max-width: 13em;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .rows .number {
    text-align: end;
  }
  /* Spaces are kept, since they may be all that changed. */
  del,
  ins {
    white-space: pre;
  }
  del {
    color: var(--_removed);
  }
  ins {
    color: var(--_added);
    text-decoration: none;
  }

  .actions {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    margin: -4px -6px 0;
    color: var(--_muted);
  }
  .actions .icon {
    width: 14px;
  }
  .actions > small {
    padding-inline: 6px;
    font-size: 0.85em;
  }
  .actions .usage {
    margin-inline-start: auto;
  }
`;
