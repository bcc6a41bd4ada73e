import { internalsOf, runOperation } from '../controller/controller.js';
import { checkAuthorized, isSameSource } from '../controller/policy/policy.js';
import type { GridController } from '../controller/types.js';
import { fail, toOpError, unwrap, type OpError } from '../base/failure.js';
import { defineAnswer, type Scope } from '../operations/define.js';
import { exportInput, exportRequest } from '../operations/sheets/export.js';
import type { ExportFormat, ExportRequest } from '../operations/ports.js';
import { writeCsv } from './csv/write-csv.js';
import { writeJson } from './json/write-json.js';
import { pacer } from './pace.js';
import type { Note, WorkOptions, WriteJob } from './types.js';

export interface ExportOptions extends WorkOptions {
  format?: ExportFormat;
  scope?: Scope;
  /** The active one by default. */
  sheet?: string;
}

/** An `OpResult` that also says what the file couldn't hold. */
export type Exported = { ok: true; value: File; revision: number; notes: readonly Note[] } | OpError;

const MEDIA_TYPES: Readonly<Record<ExportFormat, string>> = {
  csv: 'text/csv;charset=utf-8',
  tsv: 'text/tab-separated-values;charset=utf-8',
  json: 'application/json',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};

const gather = defineAnswer({
  name: 'exportFile',
  kind: 'read',
  description: '',
  input: exportInput,
  effects: ['grid.export'],
  run: exportRequest,
});

/** Writes the file that a request describes. */
export async function writeFile(
  controller: GridController,
  request: ExportRequest,
  { onProgress }: WorkOptions = {},
): Promise<{ file: File; notes: Note[] }> {
  const { state } = internalsOf(controller);
  const { format, workbook, sheet, source, isWhole } = request;
  if (state.draft && isSameSource(state.draft.owner, source)) {
    fail(
      'conflict',
      'A file holds only accepted changes, and yours still wait for review. Export once the person has decided.',
    );
  }
  const isWorkbook = format === 'xlsx' && isWhole;
  for (const { name, columns, order } of isWorkbook ? workbook.sheets.filter((other) => other !== sheet) : []) {
    checkAuthorized(
      { type: 'grid.export', source, sheet: name, columnIds: columns.map(({ id }) => id), rowCount: order.count },
      state.policy,
    );
  }
  const pause = pacer(request.signal);
  const job: WriteJob = {
    notes: [],
    viewOf: (id) => state.display.viewOf(id).spec,
    step(fraction) {
      onProgress?.(fraction);
      return pause();
    },
  };
  const write =
    format === 'xlsx'
      ? (await import('./xlsx/write-workbook.js')).writeWorkbook
      : format === 'json'
        ? writeJson
        : writeCsv;
  const chunks = await write(request, job);
  await job.step(1);
  const name = (isWorkbook || workbook.sheets.length === 1 ? workbook.title : sheet.name)
    .replace(/[\\/:*?"<>|\p{Cc}]+/gu, ' ')
    .trim();
  return { file: new File(chunks, `${name || 'Workbook'}.${format}`, { type: MEDIA_TYPES[format] }), notes: job.notes };
}

/** The committed data as a file. XLSX with the scope `all` holds every sheet and its formulas; all else holds one sheet's values. */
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
