import * as v from 'valibot';
import type { OpResult } from '../base/failure.js';
import { internalsOf, runOperation } from '../controller/controller.js';
import type { Call } from '../controller/pipeline/call.js';
import { LOCK_FIELDS } from '../controller/policy/locks.js';
import type { GridState } from '../controller/state.js';
import type { GridController } from '../controller/types.js';
import { defineWrite } from '../operations/define.js';
import { hostValue } from '../operations/input/fields.js';
import { PLAIN_VIEW } from '../query/view/view-types.js';
import { findColumn, sheetById } from '../store/lookup.js';
import { transformTo } from '../store/patches/transform.js';
import type { Column } from '../store/tables/table.js';
import { definitionOf, type Sheet, type Workbook } from '../store/workbook.js';
import { draftAsStep, keepForUndo } from './displaced-draft.js';
import type { Contents, Note } from './types.js';

/** The result of opening a file. */
export interface Opened {
  readonly sheets: readonly { readonly name: string; readonly rowCount: number; readonly columnCount: number }[];
  /** What was ambiguous, left out or changed. */
  readonly notes: readonly Note[];
}

export interface OpenOptions {
  /** The label of its undo step. */
  readonly label: string;
  readonly signal?: AbortSignal;
  /** The host's own data arrives, as by setting `rows`: that works under `readOnly` and takes no undo step. */
  readonly isHostUpdate?: boolean;
}

/** Locks are the host's policy, so a column named like a locked one is locked too, even if other files came between. */
function withLocks(sheets: readonly Sheet[], present: Workbook, state: GridState): Sheet[] {
  const columns = present.sheets.flatMap((sheet) => sheet.columns);
  const gone = state.replacedLocks.filter(({ id }) => !findColumn(columns, id));
  const locked = [
    ...columns.filter((column) => LOCK_FIELDS.some((field) => column[field] !== undefined)).map(definitionOf),
    ...gone,
  ];
  state.replacedLocks = locked;
  const lock = (column: Column): Column => {
    const earlier = findColumn(locked, column.id) ?? findColumn(locked, column.header);
    const fields = LOCK_FIELDS.filter((field) => earlier?.[field] !== undefined);
    return { ...column, ...Object.fromEntries(fields.map((field) => [field, earlier?.[field]])) };
  };
  return sheets.map((sheet) => (locked.length === 0 ? sheet : { ...sheet, columns: sheet.columns.map(lock) }));
}

const openFile = defineWrite({
  name: 'openFile',
  kind: 'destructive',
  description: '',
  takesHostData: true,
  input: v.strictObject({ contents: hostValue<Contents>() }),
  run({ contents }, context): Opened {
    // A context's `controls` reach only the view of the sheet that the call began on.
    const { edit, workbook, controls, display, request } = context as Call;
    const { title = workbook.title, names = [], views, savedViews, activeSheetId = '', notes } = contents;
    const target = { ...workbook, title, names, sheets: withLocks(contents.sheets, workbook, request.state) };
    for (const { id: sheetId } of workbook.sheets) edit.apply({ kind: 'removeSheet', sheetId });
    transformTo(edit, target);
    controls.activateSheet((sheetById(target, activeSheetId) ?? target.sheets[0]).id);
    for (const [id, view] of views ?? []) {
      const saved = savedViews?.get(id) ?? new Map();
      display.views.set(id, { spec: { ...PLAIN_VIEW, ...view }, application: {}, saved });
    }
    const sheets = target.sheets.map(({ name, order, columns }) => ({
      name,
      rowCount: order.count,
      columnCount: columns.length,
    }));
    return { sheets, notes };
  },
});

const DRAFT_NOTE: Note = {
  kind: 'left_out',
  message: 'The proposed changes that waited for review were set aside. Undo brings them back with their data.',
};

/** Puts a file's contents in place of the whole workbook, as one transaction. */
export async function openContents(
  controller: GridController,
  contents: Contents,
  options: OpenOptions,
): Promise<OpResult<Opened>> {
  const { state, caller } = internalsOf(controller);
  const isUndoStep = !options.isHostUpdate && !caller.batch && caller.source.kind !== 'agent';
  const draft = isUndoStep ? draftAsStep(state) : undefined;
  const notes = draft ? [DRAFT_NOTE, ...contents.notes] : contents.notes;
  const result = await runOperation<Opened>(controller, openFile, { contents: { ...contents, notes } }, options);
  if (result.ok && draft) keepForUndo(state, draft, caller.source);
  return result;
}
