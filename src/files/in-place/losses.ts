import { unwrap } from '../../base/failure.js';
import type { GridController } from '../../controller/types.js';
import { Screen } from '../../controller/view/screen.js';
import { createGridController } from '../../controller/controller.js';
import { exportFile } from '../export.js';
import { importFile } from '../import.js';
import type { Note } from '../types.js';
import type { ExportFormat } from '../../operations/ports.js';
import { columnHasFormulas } from '../../store/patches/patch.js';
import { quote } from '../../values/names.js';

/** A larger file gets a general warning, without a trial export to find what changes. */
const BYTES_TRIED = 2 ** 22;
const BECOMES_XLSX = 'The file is named as a workbook but holds text. Saving makes it an XLSX workbook.';
const STANDARD_FORM = 'Text is saved as UTF-8 with the usual delimiter, numbers plain, and dates as 2025-03-04.';

export type StoredBytes = Pick<Blob, 'size'> & { stream(): ReadableStream<Uint8Array> };

/** Whether a file starts as a ZIP archive or a compound file does. Opening one that isn't XLSX gives a note of its own. */
async function isWorkbook(bytes: StoredBytes): Promise<boolean> {
  const reader = bytes.stream().getReader();
  const [first, second] = (await reader.read()).value ?? [];
  await reader.cancel();
  return (first === 0x50 && second === 0x4b) || (first === 0xd0 && second === 0xcf);
}

async function linesOf(file: Blob): Promise<string[]> {
  return (await file.text())
    .replaceAll('"', '')
    .split(/\r\n?|\n/)
    .filter(Boolean);
}

/** How saving changes the form of what nobody edited, which is found out by trying. A workbook keeps its form. */
export async function changesOfForm(
  name: string,
  format: ExportFormat,
  read: () => Promise<StoredBytes>,
): Promise<string[]> {
  if (format === 'xlsx')
    return (await read()
      .then(isWorkbook)
      .catch(() => false))
      ? []
      : [BECOMES_XLSX];
  return read()
    .then((bytes) => tryRewriting(bytes, name, format))
    .catch(() => [STANDARD_FORM]);
}

async function tryRewriting(bytes: StoredBytes, name: string, format: ExportFormat): Promise<string[]> {
  if (bytes.size > BYTES_TRIED) {
    await bytes.stream().cancel();
    return [STANDARD_FORM];
  }
  const original = new File([await new Response(bytes.stream()).blob()], name);
  const trial = createGridController();
  unwrap(await importFile(trial, original));
  const before = new Set(await linesOf(original));
  const changed = (await linesOf(unwrap(await exportFile(trial, { format })))).find((line) => !before.has(line));
  return changed === undefined ? [] : [`${STANDARD_FORM} One line becomes ${quote(changed)}.`];
}

/** What reading or writing left out, changed or had to guess. */
export function lossesIn(notes: readonly Note[]): string[] {
  return notes
    .filter(({ kind }) => kind !== 'kept_as_text')
    .map(({ sheet, message }) => (sheet ? `${sheet}: ${message}` : message));
}

/** What is in the grid and has no place in a file of one sheet's values. */
export function lossesAsText(controller: GridController, sheetName: string): string[] {
  return new Screen(controller).committed.sheets.flatMap(({ name, columns, objects }) => {
    if (name !== sheetName) return `The sheet ${quote(name)} isn't saved, as the file holds only one.`;
    const hasFormulas = columns.some(columnHasFormulas);
    const hasLooks = objects.length > 0 || columns.some(({ styles }) => styles.size > 0);
    return [
      ...(hasFormulas ? ['Formulas are saved as their results.'] : []),
      ...(hasLooks ? ["Formats, highlights and charts aren't saved."] : []),
    ];
  });
}
