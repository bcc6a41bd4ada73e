import { readXlsx, type Workbook as ExcelWorkbook } from 'hucre/xlsx';
import { Failure, fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import type { WorkOptions } from '../types.js';
import { PLAIN_DATE_STYLE, readCells, readSharedStrings, type FileCells, type Step } from './cell-xml.js';
import { paletteXml } from './excel.js';
import type { FileSheet } from './file-sheet.js';
import { readStyle, type FileStyle } from './styles.js';
import { unzip, zip, type Part } from './zip.js';

export interface FileWorkbook {
  readonly about: ExcelWorkbook;
  readonly sheets: readonly FileSheet[];
  /** The paths of all parts, which tell what else the workbook has. */
  readonly paths: readonly string[];
}

const WORKSHEET = /(?:^|\/)worksheets\/[^/]+\.xml$|^xl\/sheet\d*\.xml$/i;
const SHARED_STRINGS = /(?:^|\/)sharedStrings\d*\.xml$/i;
const DESCRIPTION = /^(?:\[Content_Types\]\.xml|.*\.rels|.*(?:workbook|styles|theme|table)\d*\.xml)$/i;

function checkIsWorkbook(parts: readonly Part[]): void {
  const has = (pattern: RegExp): boolean => parts.some(({ path }) => pattern.test(path));
  if (parts.some(({ isEncrypted }) => isEncrypted))
    fail('unsupported', 'The file is encrypted. Save it without a password.');
  checkLimit(
    'bytesInFile',
    parts.reduce((sum, { size }) => sum + size, 0),
    'That is the size of the workbook once unpacked. Split it.',
  );
  if (has(WORKSHEET)) return;
  if (has(/^content\.xml$|\.(?:bin|iwa)$/))
    fail('unsupported', 'The file is an ODS, XLSB or Numbers document. Save it as .xlsx or .csv.');
  fail('unsupported', 'The file is a ZIP archive with no worksheet in it. If it holds a table, unpack it first.');
}

async function readParts(file: Blob, pause: () => Promise<void>, { onProgress }: WorkOptions): Promise<FileWorkbook> {
  const parts = await unzip(file);
  checkIsWorkbook(parts);
  const worksheets = parts.filter(({ path }) => WORKSHEET.test(path));
  const shared = parts.find(({ path }) => SHARED_STRINGS.test(path));
  const total = worksheets.reduce((sum, { size }) => sum + size, shared?.size ?? 0);
  let done = 0;
  const step: Step = (characters) => {
    onProgress?.(Math.min(1, (done += characters) / total));
    return pause();
  };

  const strings = shared ? await readSharedStrings(shared, step) : [];
  const cells: FileCells[] = [];
  const skeleton: [string, string][] = [];
  for (const [index, part] of worksheets.entries()) {
    cells.push(await readCells(part, strings, step));
    const { frame, usedStyles } = cells[index];
    skeleton.push([part.path, frame.join(paletteXml(index, [...usedStyles]))]);
  }
  for (const part of parts) if (DESCRIPTION.test(part.path)) skeleton.push([part.path, await part.text()]);

  const about = await readXlsx(await (await zip(skeleton, 0)).arrayBuffer(), { readStyles: true });
  const sheets = about.sheets.flatMap((sheet) => {
    const marker = sheet.rows[0]?.[0];
    if (typeof marker !== 'number') return [];
    const styles = [...cells[marker].usedStyles].map((style, at) => {
      const sample = sheet.cells?.get(`${at + 1},0`);
      return [style, sample ? readStyle(sample, about.themeColors) : {}] as const;
    });
    return [
      {
        ...cells[marker],
        about: sheet,
        is1904: about.dateSystem === '1904' && !cells[marker].hasIsoDates,
        styles: new Map<number, FileStyle>([[PLAIN_DATE_STYLE, { dateType: 'date' }], ...styles]),
      },
    ];
  });
  return { about, sheets, paths: parts.map(({ path }) => path) };
}

/** Unpacks a workbook: its cells as a stream, and everything else through hucre from a copy that has no cells. */
export async function openPackage(file: Blob, pause: () => Promise<void>, work: WorkOptions): Promise<FileWorkbook> {
  try {
    return await readParts(file, pause, work);
  } catch (error) {
    await pause();
    if (error instanceof Failure) throw error;
    const cause = error instanceof Error ? error.message : String(error);
    return fail('invalid_argument', `The workbook is damaged or cut short (${cause}). Save or download it again.`);
  }
}
