import { unwrap } from '../../src/base/failure.js';
import type { GridController } from '../../src/controller/types.js';
import { Screen } from '../../src/controller/view/screen.js';
import { createGridController } from '../../src/entries/core.js';
import { exportFile } from '../../src/files/export.js';
import { importFile } from '../../src/files/import.js';
import type { Note } from '../../src/files/types.js';
import type { ExportFormat } from '../../src/operations/ports.js';
import { columnHasFormulas } from '../../src/store/patches/patch.js';
import { quote } from '../../src/values/names.js';

/** A larger file gets a general warning, without a trial export to find what changes. */
const BYTES_TRIED = 2 ** 22;
const BECOMES_XLSX = 'The file is named as a workbook but holds text. Saving makes it an XLSX workbook.';
const STANDARD_FORM = 'Text is saved as UTF-8 with the usual delimiter, numbers plain, and dates as 2025-03-04.';

/** Whether a file starts as a ZIP archive or a compound file does. Opening one that isn't XLSX gives a note of its own. */
async function isWorkbook(src: string): Promise<boolean> {
  const reader = (await fetch(src)).body?.getReader();
  const [first, second] = (await reader?.read())?.value ?? [];
  await reader?.cancel();
  return (first === 0x50 && second === 0x4b) || (first === 0xd0 && second === 0xcf);
}

async function linesOf(file: Blob): Promise<string[]> {
  return (await file.text())
    .replaceAll('"', '')
    .split(/\r\n?|\n/)
    .filter(Boolean);
}

/** How saving changes the form of what nobody edited, which is found out by trying. A workbook keeps its form. */
export async function changesOfForm(file: { name: string; src: string; format: ExportFormat }): Promise<string[]> {
  if (file.format === 'xlsx') return (await isWorkbook(file.src).catch(() => false)) ? [] : [BECOMES_XLSX];
  return tryRewriting(file.src, file.name, file.format).catch(() => [STANDARD_FORM]);
}

async function tryRewriting(src: string, name: string, format: ExportFormat): Promise<string[]> {
  const response = await fetch(src);
  if (Number(response.headers.get('content-length')) > BYTES_TRIED) {
    await response.body?.cancel();
    return [STANDARD_FORM];
  }
  const original = new File([await response.blob()], name);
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
