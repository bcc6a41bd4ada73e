import { fail } from '../../../base/failure.js';
import { isSameData } from '../../../base/same.js';
import type { Slot, Slots } from '../../../store/rows/slots.js';
import type { Table } from '../../../store/tables/table.js';
import { toValue } from '../../../values/convert.js';
import { quote } from '../../../values/names.js';
import type { Value } from '../../../values/scalar.js';
import type { CellEdit, RowEdit, RowInsert, SourceRow } from '../../source.js';

/** A row as it was before a step changed it, with its source's copy if the step deleted it. */
export interface FormerRow extends SourceRow {
  readonly copy?: string;
}

/** What a change of the sheet asks of the database. */
export interface RowChanges {
  readonly edits: RowEdit[];
  readonly inserts: RowInsert[];
  readonly deletes: SourceRow[];
}

export interface Versions {
  /** The version that the change was made from. */
  readonly planned: Table;
  readonly wanted: Table;
  /** A row as the steps that are being undone or redone found it, earliest first. */
  formerly(slot: Slot): readonly FormerRow[];
}

interface Committed {
  readonly table: Table;
  rowAt(slot: Slot): SourceRow;
}

export const valuesIn = ({ columns }: Table, slot: Slot): Value[] =>
  columns.map(({ input, type }) => toValue(input.get(slot), type));

/** A value that goes back into a cell takes along the text that the database had for it. */
function cellEdit({ wanted, formerly }: Versions, slot: Slot, index: number): CellEdit {
  const { id, input, type } = wanted.columns[index];
  const value = toValue(input.get(slot), type);
  const text = formerly(slot).find(({ values }) => isSameData(values[index], value))?.texts?.[index];
  return typeof text === 'string' ? [id, value, text] : [id, value];
}

function changedCells(versions: Versions, now: Table, slot: Slot): CellEdit[] {
  return now.columns.flatMap(({ id }, i) => {
    const [before, after, current] = [versions.planned, versions.wanted, now].map(({ columns }) =>
      columns[i].input.get(slot),
    );
    if (after === before || after === current) return [];
    if (current !== before) fail('conflict', `Column ${quote(id)} changed while this waited to be saved. Try again.`);
    return [cellEdit(versions, slot, i)];
  });
}

function insertOf(versions: Versions, slot: Slot, writable: readonly string[]): RowInsert {
  const { wanted } = versions;
  const deleted = versions.formerly(slot).findLast(({ copy }) => copy !== undefined);
  const set = valuesIn(wanted, slot).flatMap((value, i) =>
    writable.includes(wanted.columns[i].id) && !isSameData(value, deleted?.values[i] ?? null)
      ? [cellEdit(versions, slot, i)]
      : [],
  );
  return { id: wanted.rowIds.idOf(slot), set, copy: deleted?.copy };
}

/** What to save of some rows, given the committed version as it is by now. */
export function rowChanges(
  slots: Slots,
  versions: Versions,
  committed: Committed,
  writable: readonly string[],
): RowChanges {
  const changes: RowChanges = { edits: [], inserts: [], deletes: [] };
  const now = committed.table;
  for (const slot of slots) {
    const [was, will, is] = [versions.planned, versions.wanted, now].map(({ order }) => order.has(slot));
    if (will && is !== was)
      fail(
        'conflict',
        `Row ${quote(now.rowIds.idOf(slot))} was ${is ? 'added' : 'deleted'} while this waited to be saved.`,
      );
    if (was && !will && is) changes.deletes.push(committed.rowAt(slot));
    else if (will && !is) changes.inserts.push(insertOf(versions, slot, writable));
    else if (will) {
      const set = changedCells(versions, now, slot);
      if (set.length > 0) changes.edits.push({ ...committed.rowAt(slot), set });
    }
  }
  return changes;
}
