import { fail } from '../base/failure.js';
import { beginEdit } from '../formula/edit.js';
import { onFunctionsLoaded } from '../formula/functions/loading.js';
import { calculateAll } from '../formula/recalculate.js';
import { ESSENTIALS } from '../operations/essentials.js';
import { readComputedColumns } from '../operations/host/host-data.js';
import { settle } from '../operations/settle.js';
import { checkSheetName } from '../operations/sheets/sheet-name.js';
import { loadSheet, type SheetInput } from '../store/tables/load.js';
import { tablesOf } from '../store/tables/table.js';
import type { Sheet, Workbook } from '../store/workbook.js';
import { quote } from '../values/names.js';
import { changePolicy, type Policy } from './policy/policy.js';
import { GridState } from './state.js';
import { byToolName } from './tool-names.js';

export interface WorkbookInput extends Omit<SheetInput, 'name'> {
  /** Several sheets. They come after the one that `columns` and `rows` describe, if those are given too. */
  readonly sheets?: readonly SheetInput[];
  readonly title?: string;
  /** How text is sorted, and how numbers and dates are typed and shown. The default is `en-US`. */
  readonly locale?: string;
}

const subscriptions = new FinalizationRegistry<() => void>((unsubscribe) => unsubscribe());

export function checkLocale(locale: string): string {
  try {
    return Intl.getCanonicalLocales(locale)[0];
  } catch {
    return fail('invalid_argument', `${quote(locale)} isn't a locale. Use a tag such as "en-US" or "de".`);
  }
}

/** The sheets that the options describe, in order. */
export function sheetInputsOf({ columns, rows, sheets = [] }: WorkbookInput): readonly SheetInput[] {
  return columns || rows || sheets.length === 0 ? [{ columns, rows }, ...sheets] : sheets;
}

function loadWorkbook(input: WorkbookInput): Workbook {
  const inputs = sheetInputsOf(input);
  const sheets: Sheet[] = [];
  inputs.forEach((sheet, i) =>
    sheets.push(loadSheet({ ...sheet, name: checkSheetName(sheets, sheet.name ?? `Sheet${i + 1}`) })),
  );
  const edit = beginEdit(
    calculateAll({
      title: input.title ?? 'Workbook',
      locale: checkLocale(input.locale ?? 'en-US'),
      sheets,
      names: [],
      settings: {},
    }),
  );
  sheets.forEach(({ id }, i) => readComputedColumns({ edit }, id, inputs[i].columns));
  settle(edit);
  return edit.workbook;
}

/** Computes formulas again, as when functions have loaded or the locale has changed. It isn't a change of data. */
export function recompute(state: GridState, calculate: (workbook: Workbook) => Workbook): void {
  state.committed.recompute(calculate);
  state.announce({ kind: 'system' });
}

function recomputeWhenFunctionsArrive(state: WeakRef<GridState>): () => void {
  return onFunctionsLoaded(() => {
    const alive = state.deref();
    if (alive) recompute(alive, (workbook) => calculateAll(workbook, workbook));
  });
}

/** Has labels looked up, and cells rewritten, whenever a column's labels say that some may be out of date. */
function followLabels(state: GridState): void {
  let seen: Workbook | undefined;
  const check = (): void => {
    if (seen === state.committed.workbook) return;
    seen = state.committed.workbook;
    for (const { labels } of seen.sheets.flatMap(tablesOf).flatMap(({ columns }) => columns)) {
      if (!labels?.mayBeStale) continue;
      labels.mayBeStale = false;
      import('./refresh-labels.js').then(({ refreshLabels }) => refreshLabels(state, labels)).catch(console.error);
    }
  };
  state.watch(check);
  check();
}

export function createState(options: WorkbookInput & Partial<Policy>): GridState {
  const state = new GridState(loadWorkbook(options), changePolicy(undefined, options), byToolName(ESSENTIALS));
  subscriptions.register(state, recomputeWhenFunctionsArrive(new WeakRef(state)));
  followLabels(state);
  return state;
}
