import type { Touch } from '../controller/history/footprint.js';
import { internalsOf } from '../controller/controller.js';
import { mergeTouches } from '../controller/history/footprint.js';
import { now } from '../controller/history/journal.js';
import { isSameSource } from '../controller/policy/policy.js';
import { visibleTo } from '../controller/policy/redact.js';
import type { GridController } from '../controller/types.js';
import { sheetById } from '../store/lookup.js';
import type { Slot, Slots } from '../store/rows/slots.js';
import { addressOfCell, sheetIndexOfColumn, splitByTable, tablesOf, type Table } from '../store/tables/table.js';
import type { Sheet } from '../store/workbook.js';
import { countOf, quote } from '../values/names.js';
import { asAgent } from './as-agent.js';

const MOST_LINES = 6;
const IDS_NAMED = 3;

/** A point in the history of edits, for {@link editsSince}. */
export function markMoment(): number {
  return now();
}

function listed(slots: Slots, nameOf: (slot: Slot) => string): string {
  return `${Array.from(slots.subarray(0, IDS_NAMED), nameOf).join(', ')}${slots.length > IDS_NAMED ? ', …' : ''}`;
}

function describeEdits(sheet: Sheet, { columnKey, slots }: Touch): string[] {
  const rows = ({ rowIds }: Pick<Table, 'rowIds'>, some: Slots): string =>
    `${countOf(some.length, 'row')} (${listed(some, (slot) => quote(rowIds.idOf(slot)))})`;
  if (columnKey === undefined)
    return [slots ? `Added or deleted: ${rows(sheet, slots)}` : 'The sheet was changed or replaced'];
  const index = sheetIndexOfColumn(sheet, { key: columnKey });
  if (index < 0) return ['A column was deleted'];
  if (!slots) {
    const fields = tablesOf(sheet).flatMap(({ id }) => sheet.columns[index].fields[id] ?? []);
    return fields.flatMap(({ id, isForbidden }) => (isForbidden ? [] : `Column ${quote(id)} was added or redefined`));
  }
  return splitByTable(sheet, index, sheet.order.present(slots)).flatMap(({ table, column, slots: edited }) => {
    if (column.isForbidden || edited.length === 0) return [];
    if (table) return `Column ${quote(column.id)} was edited in ${rows(table, edited)}`;
    return `Edited: ${listed(edited, (slot) => addressOfCell(sheet, column, slot))}`;
  });
}

/** What others have changed since a moment, in a few lines for a model. Private columns go unmentioned. */
export function editsSince(controller: GridController, moment: number, name?: string): string[] {
  const {
    state,
    caller: { source },
  } = internalsOf(asAgent(controller, name));
  const workbook = visibleTo(source, state.committed.workbook, state.policy);
  const touches = mergeTouches(state.committed.journal.since(moment, (author) => !isSameSource(author.source, source)));
  const lines = touches.flatMap((touch) => {
    const sheet = sheetById(workbook, touch.sheetId ?? '');
    if (!sheet || touch.aspect === 'style') return [];
    const place = workbook.sheets.length > 1 ? ` in sheet ${quote(sheet.name)}` : '';
    return describeEdits(sheet, touch).map((line) => `${line}${place}.`);
  });
  const distinct = [...new Set(lines)];
  return distinct.length > MOST_LINES ? [...distinct.slice(0, MOST_LINES), 'There were more edits.'] : distinct;
}
