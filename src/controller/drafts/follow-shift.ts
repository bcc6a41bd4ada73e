// A shift keeps the cells beside it at their addresses by giving them other slots. So shifts of different columns can't
// be merged slot by slot, and a draft's are made anew, record by record.

import { unlessRefused } from '../../base/failure.js';
import { isSameList } from '../../base/same.js';
import { beginEdit } from '../../formula/edit.js';
import { settle } from '../../operations/settle.js';
import { runsOfPositions } from '../../rules/areas.js';
import type { Edit } from '../../store/edit.js';
import { tableById } from '../../store/lookup.js';
import { isCellPatch, type Patch } from '../../store/patches/patch.js';
import type { Slots } from '../../store/rows/slots.js';
import { insertRecords, orderRecords, removeRecords } from '../../store/tables/records.js';
import { tablesOf, type Table } from '../../store/tables/table.js';
import { bandOf, clashingShift } from '../changes/shifts.js';

const keysOf = ({ columns }: Table): string[] => columns.map(({ key }) => key);
const idsOf = ({ rowIds }: Table, slots: Slots): (string | number)[] => Array.from(slots, (slot) => rowIds.idOf(slot));

/** Whether an edit has left a table's records as they were, but for their slots and the references in their formulas. */
function isLeftAlone(before: Table, after: Table, patches: readonly Patch[]): boolean {
  const isEntry = (patch: Patch): boolean =>
    patch.kind === 'values' && keysOf(after).includes(patch.columnKey) && after.order.present(patch.slots).length > 0;
  return (
    isSameList(keysOf(before), keysOf(after)) &&
    !patches.some(isEntry) &&
    isSameList(idsOf(before, before.order.slots), idsOf(after, after.order.slots))
  );
}

/** Blank rows that only make room for a shift. Making it anew adds as many as it then needs. */
function makesRoom(patch: Patch, index: number, patches: readonly Patch[]): boolean {
  if ('isAppended' in patch && patch.isAppended) return true;
  const next = patches.slice(index, index + 3).find((other) => bandOf(other).length > 0);
  const isRoom = patch.kind === 'insertRows' || (patch.kind === 'resizeTable' && !patch.isGrowing);
  return isRoom && next !== patch && next?.kind === 'insertRows' && next.within?.bottom !== undefined;
}

/** Makes in `edit` what a patch makes of a table's records in `drafted`, and says whether that is all that it does. */
function remake(patch: Patch, table: Table, drafted: Edit, edit: Edit): boolean {
  const [from, to] = [drafted.table(table), edit.table(table)];
  drafted.apply(patch);
  if (patch.kind === 'updateField' && patch.tableId === table.id) {
    edit.apply(patch);
    return true;
  }
  const isInTable = isCellPatch(patch)
    ? keysOf(table).includes(patch.columnKey)
    : isSameList(bandOf(patch), keysOf(table));
  if (!isInTable || !('slots' in patch) || patch.sheetId !== table.sheet.id) return false;
  const { order } = patch.kind === 'insertRows' ? drafted.table(table) : from;
  if (!patch.slots.every((slot) => order.has(slot))) return false;
  if (patch.kind === 'insertRows') {
    for (const [start, end] of runsOfPositions(order.rowsOf(patch.slots)))
      insertRecords(edit, table, start, idsOf(table, order.slotsBetween(start, end)));
    return true;
  }
  const slots = patch.slots.map((slot) => to.order.slotAt(order.rowOf(slot)));
  if (patch.kind === 'removeRows') removeRecords(edit, table, slots);
  else if (patch.kind === 'orderRows') orderRecords(edit, table, slots, patch.isMove);
  else edit.apply({ ...patch, slots });
  return true;
}

function remadeOn(table: Table, proposed: readonly Patch[], { base, workbook, patches }: Edit): Edit | undefined {
  const after = tableById(workbook, table.id);
  if (!after || !isLeftAlone(table, after, patches)) return undefined;
  const [drafted, edit] = [beginEdit(base), beginEdit(workbook)];
  for (const [index, patch] of proposed.entries()) {
    if (makesRoom(patch, index, proposed)) drafted.apply(patch);
    else if (!remake(patch, table, drafted, edit)) return undefined;
  }
  settle(edit);
  return edit;
}

/** A draft's changes after someone's shift beside them. There are none unless all are to the records of one table. */
export function besideShift(proposed: readonly Patch[], theirs: Edit): Edit | undefined {
  const band = bandOf(clashingShift(proposed, theirs.patches));
  for (const table of band.length > 0 ? theirs.base.sheets.flatMap(tablesOf) : []) {
    const edit = isSameList(keysOf(table), band) && unlessRefused(() => remadeOn(table, proposed, theirs));
    if (edit) return edit;
  }
  return undefined;
}
