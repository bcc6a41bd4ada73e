import { html, type TemplateResult } from 'lit';
import type { ChangeSummary } from '../../../../src/controller/change-types.js';
import type { Source } from '../../../../src/operations/define.js';
import type { GridStrings } from '../../strings.js';

export function nameOf({ name, kind }: Source, strings: GridStrings): string {
  return name ?? strings.sources[kind];
}

/** One label for each kind of change that there is. */
export function changeCounts(summary: ChangeSummary, strings: GridStrings): TemplateResult[] {
  return Object.entries<number>({ ...summary })
    .filter(([kind, amount]) => amount > 0 && kind !== 'rowsChanged')
    .map(([kind, amount]) => {
      const tone = kind.endsWith('Added') ? 'sp-added' : kind.endsWith('Deleted') ? 'sp-removed' : '';
      return html`<span class="sp-count ${tone}">${strings.changeCount(kind, amount)}</span> `;
    });
}
