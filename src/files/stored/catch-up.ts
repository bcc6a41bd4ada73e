import { isSameData } from '../../base/same.js';
import { editTowards } from '../../controller/changes/shifts.js';
import { internalsOf } from '../../controller/controller.js';
import { planOf } from '../../controller/pipeline/guard.js';
import type { GridState } from '../../controller/state.js';
import type { GridController } from '../../controller/types.js';
import { PLAIN_SHEET_VIEW, type SheetView } from '../../controller/view/sheet-views.js';
import { beginEdit } from '../../formula/edit.js';
import { isHostsLock } from '../../operations/columns/person-locks.js';
import { settle } from '../../operations/settle.js';
import { PLAIN_VIEW } from '../../query/view/view-types.js';
import type { Edit } from '../../store/edit.js';
import { columnIn, sheetById } from '../../store/lookup.js';
import type { Patch } from '../../store/patches/patch.js';
import { updateField } from '../../store/tables/fields.js';
import { tablesOf } from '../../store/tables/table.js';
import type { Workbook } from '../../store/workbook.js';
import { draftAsStep, keepForUndo } from '../displaced-draft.js';
import { withLocks } from '../open.js';
import { viewIdsOf } from './format.js';
import { graft } from './graft.js';
import type { SavedWork } from './pieces.js';
import { restoreReview } from './restore-review.js';

const source = { kind: 'system' } as const;
const label = 'Changes from another tab';

const AGENT_LOCKS = ['agentReadable', 'agentWritable'] as const;

/** An edit that sets and lifts locks as the saved workbook has them. Those that this page's host set stay. */
function relocked(workbook: Workbook, saved: Workbook): Edit {
  const edit = beginEdit(workbook);
  for (const table of workbook.sheets.flatMap(tablesOf)) {
    for (const column of table.columns) {
      const theirs = columnIn(saved, { sheetId: table.sheet.id, columnKey: column.key })?.fields[table.id];
      column.labels?.remember(theirs?.labels);
      const locks = AGENT_LOCKS.filter((lock) => !isHostsLock(column, lock));
      if (!theirs || locks.every((lock) => (column[lock] === false) === (theirs[lock] === false))) continue;
      const personLocks = theirs.personLocks?.filter((lock) => locks.includes(lock));
      updateField(edit, table, column, {
        ...Object.fromEntries(locks.map((lock) => [lock, theirs[lock]])),
        personLocks: personLocks?.length ? personLocks : undefined,
      });
    }
  }
  return edit;
}

/** Named views are shared. How a table is sorted and filtered now is each tab's own, once it has the table. */
function viewsOf({ display, committed }: GridState, { sheets, views, savedViews }: SavedWork): Map<string, SheetView> {
  const known = new Set(viewIdsOf(committed.workbook.sheets));
  const changed = new Map<string, SheetView>();
  for (const id of viewIdsOf(sheets)) {
    const [own, saved] = [display.viewOf(id), savedViews?.get(id) ?? PLAIN_SHEET_VIEW.saved];
    const spec = views?.get(id) ?? {};
    if (!known.has(id) && Object.keys(spec).length > 0)
      changed.set(id, { spec: { ...PLAIN_VIEW, ...spec }, application: {}, saved });
    else if (!isSameData([...own.saved], [...saved])) changed.set(id, { ...own, saved });
  }
  return changed;
}

const changesType = (patch: Patch): boolean => patch.kind === 'updateField' && patch.changes.type !== undefined;

/**
 * Takes in what another tab has saved, changing only what differs. So this tab keeps its selection, its views and its
 * undo history, whose steps spare the other tab's cells. Older steps can't be undone from under the loss of a sheet
 * or a column's new type, so such changes become a step themselves.
 */
export function catchUp(controller: GridController, saved: SavedWork): void {
  const { state } = internalsOf(controller);
  const { committed } = state;
  const commit = (edit: Edit, isStep: boolean): void => {
    settle(edit);
    const { patches, inverse } = edit;
    const recording = isStep ? { add: { source, label, patches, inverse } } : undefined;
    if (patches.length > 0)
      state.commit({ plan: planOf(edit, 'replayed'), source, label, recording, isHostUpdate: !isStep, isSaved: true });
  };
  const [views, target] = [viewsOf(state, saved), graft(committed.workbook, saved)];
  commit(relocked(committed.workbook, target), false);

  const { workbook } = committed;
  const losesSheet = workbook.sheets.some(({ id, rowIds }) => sheetById(target, id)?.rowIds !== rowIds);
  const sheets = losesSheet ? withLocks(target.sheets, workbook, state) : target.sheets;
  const edit = editTowards(workbook, { ...target, sheets }, []);
  const setAside = losesSheet && !saved.draft ? draftAsStep(state) : undefined;
  commit(edit, losesSheet || edit.patches.some(changesType));
  if (setAside) keepForUndo(state, setAside, source);
  state.show({ views }, source);
  restoreReview(state, saved);
}
