import * as v from 'valibot';
import { fail, toOpError, type OpResult } from '../base/failure.js';
import { internalsOf } from '../controller/controller.js';
import { checkLocale } from '../controller/create-state.js';
import { checkMayWrite } from '../controller/policy/policy.js';
import type { GridController } from '../controller/types.js';
import { documentOf } from '../store/workbook.js';
import type { FileSource } from './bytes.js';
import { loadFunctionsOf } from './needed-functions.js';
import { openContents, type Opened } from './open.js';
import { checkCancelled, pacer } from './pace.js';
import type { ArrowTable, ColumnArrays } from './read-columnar.js';
import { readFile } from './read-file.js';
import { sheetNameFrom } from './sheet-name.js';
import type { Contents, FileReadOptions, ReadJob, WorkOptions } from './types.js';

export interface ImportOptions extends Omit<FileReadOptions, 'headerRow'>, WorkOptions {
  /** The row that holds the column names, from 1. 0 or `false` says that there is none, `true` that it is the first. */
  headerRow?: number | boolean;
  /** Adds the file's sheets after the workbook's own, which stay. */
  add?: boolean;
}

/** What only the grid asks for. */
interface GridOptions {
  /** Asked again once the file is read, since the person may have made a change meanwhile. */
  readonly isHostUpdate?: () => boolean;
  readonly preview?: ReadJob['preview'];
}

const rowNumber = v.pipe(v.number(), v.integer(), v.minValue(0));
const readOptions = v.partial(
  v.object({
    locale: v.string(),
    headerRow: v.union([rowNumber, v.pipe(v.boolean(), v.transform(Number))]),
    headerRows: v.record(v.string(), rowNumber),
    keepFooter: v.boolean(),
    delimiter: v.pipe(v.string(), v.regex(/^[^"\r\n]$/, 'Expected one character, and no quotation mark or line end')),
    encoding: v.string(),
    password: v.string('Expected text'),
  }),
);

function checkOptions(options: ImportOptions): FileReadOptions {
  const { success, issues, output } = v.safeParse(readOptions, options);
  if (!success) fail('invalid_argument', `${v.getDotPath(issues[0]) ?? 'options'}: ${issues[0].message}.`);
  return { ...output, locale: output.locale && checkLocale(output.locale) };
}

/** Leaves the grid unchanged until the whole file is read, then opens it as one transaction. */
async function importWith(
  controller: GridController,
  name: string | undefined,
  options: ImportOptions & GridOptions & { readonly origin?: string },
  read: (job: ReadJob) => Contents | Promise<Contents>,
): Promise<OpResult<Opened>> {
  try {
    const { state, caller } = internalsOf(controller);
    const { signal, isHostUpdate, preview, add } = options;
    if (!isHostUpdate?.()) checkMayWrite(caller.source, state.policy);
    checkCancelled(signal);
    const title = name?.replace(/\.\w{1,6}$/, '') || undefined;
    const { locale } = state.committed.workbook;
    const contents = await read({
      options: checkOptions(options),
      sheetName: sheetNameFrom(title ?? ''),
      locale,
      pause: pacer(signal),
      preview: add ? undefined : preview,
    });
    await loadFunctionsOf(contents);
    options.onProgress?.(1);
    const notes = contents.notes.map((note) => (note.columnId ? { sheet: contents.sheets[0].name, ...note } : note));
    const origin = add ? documentOf(state.committed.workbook) : options.origin;
    return await openContents(
      controller,
      { title, ...contents, notes, ...(origin && { settings: { ...contents.settings, origin } }) },
      { label: `${add ? 'Add' : 'Open'} ${name ?? 'data'}`, signal, add, isHostUpdate: isHostUpdate?.() },
    );
  } catch (thrown) {
    return toOpError(thrown);
  }
}

/** A host makes its files afresh at each load, so only the date of a person's file tells it from others. */
function originOf({ address, name, size, lastModified }: FileSource, { source }: GridController): string {
  return address ?? JSON.stringify([name, size, source.kind === 'user' ? lastModified : 0]);
}

/** {@link importFile} for the grid's own `src`, drop and picker. */
export function importSource(
  controller: GridController,
  file: FileSource,
  options: ImportOptions & GridOptions,
): Promise<OpResult<Opened>> {
  return importWith(controller, file?.name, { ...options, origin: file && originOf(file, controller) }, (job) =>
    typeof file?.stream === 'function'
      ? readFile(file, job, options)
      : fail('invalid_argument', 'Give a File or a Blob. For text, use new Blob([text]).'),
  );
}

/** Opens a CSV, TSV, Excel, ODS, JSON or JSON Lines file in place of the workbook or, with `add`, beside its sheets. It is one undo step. */
export function importFile(
  controller: GridController,
  file: Blob,
  options: ImportOptions = {},
): Promise<OpResult<Opened>> {
  return importSource(controller, file, { ...options, isHostUpdate: undefined });
}

/** Opens arrays or typed arrays, one for each column, in place of the workbook. */
export function importColumns(
  controller: GridController,
  columns: ColumnArrays,
  options: WorkOptions = {},
): Promise<OpResult<Opened>> {
  return importWith(controller, undefined, options, async (job) =>
    (await import('./read-columnar.js')).readColumnArrays(columns ?? {}, job),
  );
}

/** Opens a table of Flechette or Apache Arrow in place of the workbook. */
export function importArrow(
  controller: GridController,
  table: ArrowTable,
  options: WorkOptions = {},
): Promise<OpResult<Opened>> {
  return importWith(controller, undefined, options, async (job) =>
    (await import('./read-columnar.js')).readArrow(table, job),
  );
}

/** Opens what `toJSON` gave, or its JSON text, in place of the workbook. One undo brings the workbook back. */
export function fromJSON(controller: GridController, json: unknown): Promise<OpResult<Opened>> {
  return importWith(controller, undefined, {}, async () =>
    (await import('./stored/read.js')).readStored(typeof json === 'string' ? parseJson(json) : json),
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    return fail('invalid_argument', `The saved workbook isn't valid JSON: ${(error as Error).message}.`);
  }
}
