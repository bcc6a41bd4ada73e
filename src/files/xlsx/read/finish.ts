import { fail } from '../../../base/failure.js';
import { withSavedInputs } from '../../../formula/saved-values.js';
import { RowIds } from '../../../store/rows/row-ids.js';
import { findTables } from '../../../store/tables/find.js';
import { mainTableOf } from '../../../store/tables/range-table.js';
import type { NamedFormula, Sheet, Workbook, WorkbookSettings } from '../../../store/workbook.js';
import type { Area } from '../../../values/address.js';
import { loadFunctionsOf } from '../../needed-functions.js';
import type { Contents, Note, ReadJob } from '../../types.js';
import { enliven } from './formulas.js';
import { spelledTextNotes } from './text-notes.js';

/** A workbook as its file has it, in which the results of formulas count as entered. */
interface ReadWorkbook {
  readonly sheets: readonly Sheet[];
  readonly names: readonly NamedFormula[];
  readonly settings: WorkbookSettings;
  /** By sheet id. */
  readonly filters?: ReadonlyMap<string, Area | undefined>;
  readonly active?: Sheet;
  /** The last look at a sheet while the workbook still has its saved results. */
  readonly inspect?: (sheet: Sheet, saved: Workbook) => Sheet;
}

/** The first record of the main table is r1, as on any other sheet. */
function withRecordIds(sheet: Sheet): Sheet {
  if (sheet.tables.length === 0) return sheet;
  return { ...sheet, rowIds: new RowIds(sheet.order.count, undefined, mainTableOf(sheet).records.top) };
}

/** Finds the tables of a workbook that was read, and makes its formulas live. */
export async function finishReading(read: ReadWorkbook, job: ReadJob): Promise<Contents> {
  const { names, settings, filters, active, inspect = (sheet) => sheet } = read;
  const sheets = [...read.sheets];
  if (sheets.length === 0) fail('invalid_argument', 'The workbook has no sheets.');

  const workbook: Workbook = { title: '', locale: job.locale, settings, sheets, names };
  for (const [at, sheet] of sheets.entries()) {
    sheets[at] = withRecordIds(findTables(sheet, { ...workbook, autoFilter: filters?.get(sheet.id) }));
    await job.pause();
  }
  const notes: Note[] = [];
  const live: Sheet[] = [];
  const saved = { ...workbook, sheets: [...sheets] };
  for (const sheet of sheets) {
    const result = await enliven(inspect(sheet, saved), saved, job.pause);
    live.push(result.sheet);
    notes.push(...result.notes, ...spelledTextNotes(result.sheet));
  }
  const shown = [active, ...sheets].find((sheet) => sheet && !sheet.settings.isHidden);
  const contents = { sheets: live, names, settings, activeSheetId: shown?.id, notes };
  if (!notes.some(({ kind }) => kind === 'saved_value')) return contents;
  // Which cells a formula reads depends on its functions.
  await loadFunctionsOf(contents);
  return { ...contents, sheets: withSavedInputs({ ...workbook, sheets: live }).sheets };
}
