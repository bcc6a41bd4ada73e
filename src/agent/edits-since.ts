import { internalsOf } from '../controller/controller.js';
import { mergeTouches } from '../controller/history/footprint.js';
import { now } from '../controller/history/journal.js';
import { isSameSource } from '../controller/policy/policy.js';
import { visibleTo } from '../controller/policy/redact.js';
import type { GridController } from '../controller/types.js';
import { columnById, isForbidden, sheetById } from '../store/lookup.js';
import { countOf, quote } from '../values/names.js';
import { asAgent } from './as-agent.js';

const MOST_LINES = 6;
const IDS_NAMED = 3;

/** A point in the history of edits, for {@link editsSince}. */
export function markMoment(): number {
  return now();
}

/** What others have changed since a moment, in a few lines for a model. Private columns go unmentioned. */
export function editsSince(controller: GridController, moment: number, name?: string): string[] {
  const {
    state,
    caller: { source },
  } = internalsOf(asAgent(controller, name));
  const workbook = visibleTo(source, state.committed.workbook, state.policy);
  const touches = mergeTouches(state.committed.journal.since(moment, (author) => !isSameSource(author.source, source)));
  const lines = touches.flatMap(({ sheetId = '', columnId, slots, aspect }) => {
    const sheet = sheetById(workbook, sheetId);
    const column = sheet && columnId !== undefined ? columnById(sheet, columnId) : undefined;
    if (!sheet || (column && isForbidden(column)) || aspect === 'style') return [];
    const place = workbook.sheets.length > 1 ? ` in sheet ${quote(sheet.name)}` : '';
    if (!slots)
      return columnId === undefined
        ? `The sheet was changed or replaced${place}.`
        : `Column ${quote(columnId)} was ${column ? 'added or redefined' : 'deleted'}${place}.`;
    const ids = Array.from(slots.subarray(0, IDS_NAMED), (slot) => quote(sheet.rowIds.idOf(slot))).join(', ');
    const rows = `${countOf(slots.length, 'row')} (${ids}${slots.length > IDS_NAMED ? ', …' : ''})`;
    return columnId === undefined
      ? `Added or deleted: ${rows}${place}.`
      : `Column ${quote(columnId)} was edited in ${rows}${place}.`;
  });
  const distinct = [...new Set(lines)];
  return distinct.length > MOST_LINES ? [...distinct.slice(0, MOST_LINES), 'There were more edits.'] : distinct;
}
