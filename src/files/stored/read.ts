import { fail } from '../../base/failure.js';
import { PLAIN_VIEW, type ViewSpec } from '../../query/view/view-types.js';
import type { CellStyle } from '../../store/workbook.js';
import type { Contents, Note } from '../types.js';
import {
  FORMAT,
  FORMAT_VERSION,
  checkStored,
  refuseDamaged,
  storedWorkbook,
  viewIdsOf,
  type StoredWorkbook,
} from './format.js';
import { readSheet, withResultsApart } from './read-sheet.js';
import { readSettings } from './settings.js';

function contentsOf(stored: StoredWorkbook, notes: readonly Note[]): Contents {
  const { title, activeSheet, names, settings, sheets, views, styles } = stored;
  if (new Set(sheets.map(({ id }) => id)).size < sheets.length) refuseDamaged('its list of sheets');
  const styleAt = (index: number): CellStyle => styles[index] ?? refuseDamaged('its list of styles');
  const savedOf = ({ savedViews }: (typeof views)[number]): Map<string, ViewSpec> =>
    new Map(savedViews.map(([name, view]) => [name, { ...PLAIN_VIEW, ...view }]));
  return {
    title,
    names,
    settings: readSettings(settings),
    activeSheetId: activeSheet,
    sheets: sheets
      .map((sheet) => readSheet(sheet, styleAt))
      .map((sheet) => (settings.iteration ? withResultsApart(sheet) : sheet)),
    // The grid may hold a later version of this workbook, whose views have the same ids and must not outlast it.
    views: new Map(viewIdsOf(sheets).map((id) => [id, views.find(({ table }) => table === id)?.view ?? {}])),
    savedViews: new Map(views.map((entry) => [entry.table, savedOf(entry)])),
    notes,
  };
}

/** Checks what `toJSON` or `persist` wrote, in this format or an earlier one, and makes sheets of it. */
export async function readStored(json: unknown): Promise<Contents> {
  const { format, version } = (json ?? {}) as { format?: unknown; version?: unknown };
  if (format !== FORMAT) fail('invalid_argument', "This isn't a saved workbook. Give what toJSON returned.");
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    fail(
      'unsupported',
      `The workbook was saved in format version ${version}, and this agent-sheet reads up to ${FORMAT_VERSION}. Update it.`,
    );
  }
  if (version !== 1) return contentsOf(checkStored(storedWorkbook, json), []);
  const { stored, notes } = (await import('./format-1/migrate.js')).migrate(json);
  return contentsOf(stored, notes);
}
