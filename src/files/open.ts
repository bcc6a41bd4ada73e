import * as v from 'valibot';
import type { OpResult } from '../base/failure.js';
import type { Sliced } from '../base/slices.js';
import { internalsOf, runOperation } from '../controller/controller.js';
import type { Call } from '../controller/pipeline/call.js';
import { LOCK_FIELDS } from '../controller/policy/locks.js';
import type { GridState } from '../controller/state.js';
import type { GridController } from '../controller/types.js';
import { keepFileResults } from '../formula/excel/file-results.js';
import { personLocksBeside } from '../operations/columns/person-locks.js';
import { defineWrite } from '../operations/define.js';
import { hostValue } from '../operations/input/fields.js';
import { PLAIN_VIEW } from '../query/view/view-types.js';
import { findColumn } from '../store/lookup.js';
import { transformTo } from '../store/patches/transform.js';
import { mainTableOf } from '../store/tables/range-table.js';
import type { Field, Sheet, Workbook } from '../store/workbook.js';
import { fitBeside, isBlankWorkbook } from './add/fit.js';
import { draftAsStep, keepForUndo } from './displaced-draft.js';
import { listOf } from './notes.js';
import type { Contents, Note } from './types.js';

/** The result of opening a file. */
export interface Opened {
  /** The counts are of the records and columns of each sheet's main table. */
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
  /** The workbook's own sheets stay, and the file's come after them. */
  readonly add?: boolean;
}

/** Locks are the host's policy, so a column named like a locked one is locked too, even if other files came between. */
export function withLocks(sheets: readonly Sheet[], present: Workbook, state: GridState): readonly Sheet[] {
  const fields = present.sheets.flatMap(({ columns }) => columns.flatMap((column) => Object.values(column.fields)));
  const locked = [
    ...fields.filter((field) => LOCK_FIELDS.some((lock) => field[lock] !== undefined)),
    ...state.replacedLocks.filter(({ id }) => !findColumn(fields, id)),
  ];
  state.replacedLocks = locked;
  if (locked.length === 0) return sheets;
  const lock = ({ tables }: Sheet, [tableId, field]: [string, Field]): [string, Field] => {
    const earlier = findColumn(locked, field.id) ?? findColumn(locked, field.header);
    earlier?.labels?.remember(field.labels);
    // Outside a declared table, a type only describes the cells.
    const isDeclared = tables.some(({ id, origin }) => id === tableId && origin === 'declared');
    const locks = LOCK_FIELDS.filter(
      (name) => earlier?.[name] !== undefined && (isDeclared || name !== 'declaredType'),
    );
    const kept = Object.fromEntries(locks.map((name) => [name, earlier?.[name]]));
    const personLocks = [...new Set([...(field.personLocks ?? []), ...(earlier?.personLocks ?? [])])];
    return [tableId, { ...field, ...kept, ...personLocksBeside({ personLocks }, earlier ?? {}) }];
  };
  return sheets.map((sheet) => ({
    ...sheet,
    columns: sheet.columns.map((column) => ({
      ...column,
      fields: Object.fromEntries(Object.entries(column.fields).map((entry) => lock(sheet, entry))),
    })),
  }));
}

function sizeOf(sheet: Sheet): Opened['sheets'][number] {
  const { order, columns } = mainTableOf(sheet);
  return { name: sheet.name, rowCount: order.count, columnCount: columns.length };
}

function keptResultsNote([sheet, cells]: [string, string[]]): Note {
  const message =
    'Some formulas give other results here than in the file, which may have been calculated in another language or ' +
    `year. They show the file's until they move or a cell that they read changes: ${listOf(cells, String)}.`;
  return { kind: 'saved_value', sheet, message };
}

const openFile = defineWrite({
  name: 'openFile',
  kind: 'destructive',
  description: '',
  takesHostData: true,
  input: v.strictObject({ file: hostValue<Contents>(), add: v.boolean() }),
  *run({ file, add }, context): Sliced<Opened> {
    // A context's `controls` reach only the view of the table that the call began on.
    const { edit, workbook, controls, display, request } = context as Call;
    const contents = add ? fitBeside(file, workbook) : file;
    const { title = workbook.title, names = [], settings = {}, views, savedViews, activeSheetId, notes } = contents;
    const sheets = withLocks(contents.sheets, workbook, request.state);
    for (const { id: sheetId } of add ? [] : workbook.sheets) edit.apply({ kind: 'removeSheet', sheetId });
    transformTo(edit, { ...workbook, title, names, settings, sheets: add ? [...workbook.sheets, ...sheets] : sheets });
    const kept = contents.hasCurrentResults ? Array.from(yield* keepFileResults(edit, sheets), keptResultsNote) : [];
    controls.activateSheet((sheets.find(({ id }) => id === activeSheetId) ?? sheets[0]).id);
    for (const [id, view] of views ?? []) {
      const saved = savedViews?.get(id) ?? new Map();
      display.views.set(id, { spec: { ...PLAIN_VIEW, ...view }, application: {}, saved });
    }
    return { sheets: sheets.map(sizeOf), notes: [...notes, ...kept] };
  },
});

const DRAFT_NOTE: Note = {
  kind: 'left_out',
  message: 'The proposed changes that waited for review were set aside. Undo brings them back with their data.',
};

/** Puts a file's contents in place of the whole workbook, or beside its sheets, as one transaction. */
export async function openContents(
  controller: GridController,
  contents: Contents,
  options: OpenOptions,
): Promise<OpResult<Opened>> {
  const { state, caller } = internalsOf(controller);
  const isUndoStep = !options.isHostUpdate && !caller.batch && caller.source.kind !== 'agent';
  const { workbook } = caller.batch?.branch ?? state.committed;
  const add = options.add === true && (state.draft !== undefined || !isBlankWorkbook(workbook));
  const draft = isUndoStep && !add ? draftAsStep(state) : undefined;
  const notes = draft ? [DRAFT_NOTE, ...contents.notes] : contents.notes;
  const { add: _, ...call } = options;
  const result = await runOperation<Opened>(controller, openFile, { file: { ...contents, notes }, add }, call);
  if (result.ok && draft) keepForUndo(state, draft, caller.source);
  return result;
}
