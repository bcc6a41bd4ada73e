import { html, type TemplateResult } from 'lit';
import type { ChangeSummary } from '../../../../src/operations/change-types.js';
import type { Source } from '../../../../src/operations/define.js';
import type { GridStrings } from '../../strings.js';

export function nameOf({ name, kind }: Source, strings: GridStrings): string {
  return name ?? strings.sources[kind];
}

/** One label for each kind of change that there is. A lone chart or rule has none, as the name of its step says more. */
export function changeCounts(summary: ChangeSummary, strings: GridStrings): TemplateResult[] {
  const counts = Object.entries<number>({ ...summary }).filter(
    ([kind, amount]) => amount > 0 && kind !== 'rowsChanged',
  );
  if (counts.length === 1 && summary.otherChanges === 1) return [];
  return counts.map(([kind, amount]) => {
    const tone = kind.endsWith('Added') ? 'sp-added' : kind.endsWith('Deleted') ? 'sp-removed' : '';
    return html`<span class="sp-count ${tone}">${strings.changeCount(kind, amount)}</span> `;
  });
}
