import { html, nothing, type TemplateResult } from 'lit';
import type { GridStrings } from '../strings.js';

export interface Action {
  readonly label: string;
  run(): unknown;
}

/** One thing to tell the person, and what they can do about it. */
export interface Line {
  readonly text: string;
  readonly actions?: readonly Action[];
}

export interface Notice extends Line {
  readonly tone: 'info' | 'warning' | 'error';
  /** Shown when the person asks for them. */
  readonly details?: readonly Line[];
  /** Whether what it is about has gone, as a file has whose opening was undone. */
  isOutdated?(): boolean;
  /** Absent if it has to stay until it is resolved. */
  dismiss?(): void;
}

/** Work that takes long enough to be shown. */
export interface Progress {
  readonly label: string;
  /** Unknown until the work says. */
  fraction?: number;
  cancel(): void;
}

function renderLine({ text, actions = [] }: Line): TemplateResult {
  const buttons = actions.map(({ label, run }) => html`<button type="button" @click=${run}>${label}</button>`);
  return html`<span class="file-text" dir="auto">${text}</span>${buttons}`;
}

/** A notice with its buttons and, folded away, its details. */
export function renderNotice(notice: Notice, strings: GridStrings): TemplateResult {
  const { tone, details = [], dismiss } = notice;
  return html`<div class="file-notice ${tone}" part="notice" role=${tone === 'error' ? 'alert' : 'status'}>
    <div class="file-body">
      <div class="file-line">${renderLine(notice)}</div>
      ${
        details.length === 0
          ? nothing
          : html`<details>
              <summary>${strings.fileNotes(details.length)}</summary>
              <ul>
                ${details.map((line) => html`<li class="file-line">${renderLine(line)}</li>`)}
              </ul>
            </details>`
      }
    </div>
    ${
      dismiss
        ? html`<button type="button" class="file-dismiss" aria-label=${strings.dismissFileNotice} @click=${dismiss}>
            ×
          </button>`
        : nothing
    }
  </div>`;
}

/** A progress bar with the button that cancels its work. */
export function renderProgress({ label, fraction, cancel }: Progress, strings: GridStrings): TemplateResult {
  return html`<div class="file-progress" part="progress">
    <span class="file-text">${label}</span>
    <progress aria-label=${label} value=${fraction ?? nothing}></progress>
    <button type="button" @click=${cancel}>${strings.cancelFileWork}</button>
  </div>`;
}
