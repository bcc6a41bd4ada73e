import type { Source } from '../../operations/define.js';
import type { Edit } from '../../store/edit.js';
import { columnIn } from '../../store/lookup.js';
import { filterSlots } from '../../store/rows/slots.js';
import { contestedRows, touchesOf } from '../history/footprint.js';
import type { GridState } from '../state.js';

/**
 * An entry counts even if it equals the old value. Where an agent has proposed or written something, this makes a patch
 * of it, so that no accept, revert or undo overrides it. Elsewhere it stays no change.
 */
export function restateEntries(edit: Edit, source: Source, { draft, committed }: GridState): void {
  if (source.kind === 'agent' || edit.entered.length === 0) return;
  const claims = [
    ...(draft?.review.changes.patches.flatMap(touchesOf) ?? []),
    ...(source.kind === 'user' ? committed.journal.since(0, (author) => author.source.kind === 'agent') : []),
  ];
  if (claims.length === 0) return;
  const written = edit.patches.filter(({ kind }) => kind === 'values' || kind === 'formulas').flatMap(touchesOf);
  for (const cells of edit.entered) {
    const column = columnIn(edit.workbook, cells);
    const [claimed, done] = [claims, written].map((touches) => contestedRows({ ...cells, aspect: 'content' }, touches));
    if (!column || done === 'all') continue;
    const slots = filterSlots(cells.slots, (slot) => (claimed === 'all' || claimed.has(slot)) && !done.has(slot));
    const computed = filterSlots(slots, (slot) => column.formulas.get(slot) !== undefined);
    edit.apply({ ...cells, kind: 'values', slots, cells: column.input.gather(slots) });
    edit.apply({ ...cells, kind: 'formulas', slots: computed, formulas: column.formulas.gather(computed) });
  }
}
