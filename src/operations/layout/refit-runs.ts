import type { Edit } from '../../store/edit.js';
import { runsOf, type TextRun } from '../../store/looks/style.js';
import { columnIn } from '../../store/lookup.js';
import { filterSlots } from '../../store/rows/slots.js';
import type { WriteContext } from '../define.js';

/** The runs of a text for its edited version. What is typed takes the font before it. A rewritten text has none. */
function refitted(runs: readonly TextRun[], old: string, text: string): TextRun[] | undefined {
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  if (2 * (head + tail) <= shorter) return undefined;
  // Where letters were replaced, the new ones take the font of the first of those.
  const kept = head + tail < old.length ? head : head - 1;
  let [oldEnd, end] = [0, 0];
  return runs.flatMap((run) => {
    const start = end;
    oldEnd += run.length;
    end = oldEnd <= kept ? oldEnd : text.length - Math.min(tail, old.length - oldEnd);
    return end > start ? { ...run, length: end - start } : [];
  });
}

/** Keeps the fonts of rich text on their words where an edit has changed the text and not its style. */
export function refitRuns(edit: Edit, allows: WriteContext['allows']): void {
  for (const patch of [...edit.patches]) {
    if (patch.kind !== 'values') continue;
    const [before, after] = [columnIn(edit.base, patch), columnIn(edit.workbook, patch)];
    if (!before || !after || after.styles.size === 0) continue;
    const slots = filterSlots(patch.slots, (slot) => {
      const style = after.styles.get(slot);
      return !!style?.runs && style === before.styles.get(slot) && before.input.get(slot) !== after.input.get(slot);
    });
    const { sheetId, columnKey } = patch;
    const effect = { sheet: edit.sheet(sheetId).name, columnIds: [], rowCount: slots.length };
    if (slots.length === 0 || !allows({ type: 'grid.set_format', ...effect })) continue;
    const styles = Array.from(slots, (slot) => {
      const [style = {}, old, text] = [after.styles.get(slot), before.input.get(slot), after.input.get(slot)];
      const { runs: _, ...rest } = style;
      const fitting = typeof old === 'string' && typeof text === 'string' && runsOf(style, old);
      const runs = fitting && refitted(fitting, old, text);
      return runs ? { ...rest, runs } : rest;
    });
    edit.apply({ kind: 'styles', sheetId, columnKey, slots, styles });
  }
}
