import { fail, toOpError, unwrap, type OpError } from '../base/failure.js';
import { internalsOf, runOperation } from '../controller/controller.js';
import { checkAuthorized, isSameSource } from '../controller/policy/policy.js';
import type { GridController } from '../controller/types.js';
import { defineAnswer, type Scope } from '../operations/define.js';
import type { ExportFormat, ExportRequest } from '../operations/ports.js';
import { exportRequest } from '../operations/sheets/export-request.js';
import { exportInput } from '../operations/sheets/export.js';
import { isDefined, mainTableOf, tablesOrUsedCells } from '../store/tables/range-table.js';
import { writeCsv } from './csv/write-csv.js';
import { withFetchedRecords } from './fetch-records.js';
import { writeJson } from './json/write-json.js';
import { pacer } from './pace.js';
import type { Note, WorkOptions, WriteJob, Written } from './types.js';

export interface ExportOptions extends WorkOptions {
  format?: ExportFormat;
  scope?: Scope;
  /** The active one by default. */
  sheet?: string;
  /** A table's name, or a range whose first row is its header. The file then holds only its records. */
  table?: string;
}

/** An `OpResult` that also says what the file couldn't hold. */
export type Exported = { ok: true; value: File; revision: number; notes: readonly Note[] } | OpError;

const MEDIA_TYPES: Readonly<Record<ExportFormat, string>> = {
  csv: 'text/csv;charset=utf-8',
  tsv: 'text/tab-separated-values;charset=utf-8',
  json: 'application/json',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};

const NOT_ENCRYPTED: Note = {
  kind: 'changed',
  message: 'The file is no longer encrypted: anyone who has it can open it without the password.',
};

const gather = defineAnswer({
  name: 'exportFile',
  kind: 'read',
  description: '',
  input: exportInput,
  effects: ['grid.export'],
  takesTable: true,
  run: exportRequest,
});

/** Writes the file that a request describes. */
export async function writeFile(
  controller: GridController,
  request: ExportRequest,
  { onProgress }: WorkOptions = {},
): Promise<{ file: File; notes: Note[] }> {
  const { state } = internalsOf(controller);
  const { format, workbook, sheet, table, source, isWhole } = request;
  if (state.draft && isSameSource(state.draft.owner, source)) {
    fail(
      'conflict',
      'A file holds only accepted changes, and yours still wait for review. Export once the person has decided.',
    );
  }
  const isWorkbook = format === 'xlsx' && isWhole;
  for (const other of isWorkbook ? workbook.sheets.filter(({ id }) => id !== sheet.id) : []) {
    const columnIds = tablesOrUsedCells(other).flatMap(({ columns }) => columns.map(({ id }) => id));
    const rowCount = mainTableOf(other).order.count;
    checkAuthorized({ type: 'grid.export', source, sheet: other.name, columnIds, rowCount, rowIds: [] }, state.policy);
  }
  const pause = pacer(request.signal);
  const job: WriteJob = {
    notes: workbook.settings.hadPassword ? [NOT_ENCRYPTED] : [],
    viewOf: (id) => state.display.viewOf(id).spec,
    step(fraction) {
      onProgress?.(fraction);
      return pause();
    },
  };
  const { remote } = request;
  const written = remote && format === 'xlsx' ? await withFetchedRecords(request, remote, job) : request;
  const {
    chunks,
    extension = format,
    mediaType = MEDIA_TYPES[format],
  }: Written = format === 'xlsx'
    ? await (await import('./xlsx/write/write-workbook.js')).writeWorkbook(written, job)
    : { chunks: await (format === 'json' ? writeJson : writeCsv)(written, job) };
  await job.step(1);
  const sheetName = isWorkbook || workbook.sheets.length === 1 ? workbook.title : sheet.name;
  const name = (isWhole || !isDefined(table) ? sheetName : (table.def.name ?? sheetName))
    .replace(/[\\/:*?"<>|\p{Cc}]+/gu, ' ')
    .trim();
  return { file: new File(chunks, `${name || 'Workbook'}.${extension}`, { type: mediaType }), notes: job.notes };
}

/** The committed data as a file. With no table or scope, XLSX holds the whole workbook and CSV the whole sheet. */
export async function exportFile(controller: GridController, options: ExportOptions = {}): Promise<Exported> {
  try {
    const { signal, onProgress, ...input } = options;
    const { revision } = controller;
    // The grid's own controller would read the screen, which shows a draft too.
    const reader = controller.as(controller.source);
    const request = unwrap(await runOperation<ExportRequest>(reader, gather, input, { signal }));
    const { file, notes } = await writeFile(controller, request, { onProgress });
    return { ok: true, value: file, revision, notes };
  } catch (thrown) {
    return toOpError(thrown);
  }
}
