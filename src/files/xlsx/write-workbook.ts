import { writeXlsx, type Cell, type WriteSheet } from 'hucre/xlsx';
import { fail } from '../../base/failure.js';
import { FIRST_CELL } from '../../formula/syntax/area-reference.js';
import type { ExportRequest } from '../../operations/ports.js';
import { columnWidth } from '../../query/view/column-width.js';
import type { ViewSpec } from '../../query/view/view-types.js';
import { cellText, resolveStyle } from '../../store/cell-style.js';
import { isForbidden, readableColumns } from '../../store/lookup.js';
import type { Column } from '../../store/tables/table.js';
import { findCoded } from '../../store/vectors/cells.js';
import type { CellStyle, Sheet, Workbook } from '../../store/workbook.js';
import { cellAddress } from '../../values/address.js';
import { countOf, quote } from '../../values/names.js';
import { ERRORS, isDateType } from '../../values/scalar.js';
import { listOf } from '../notes.js';
import { sheetNameFrom } from '../sheet-name.js';
import type { Note, WriteJob } from '../types.js';
import { LAST_ROW, digitsOf } from './excel.js';
import { ISO_FORMATS, excelColor, writeStyle } from './styles.js';
import { CellWriter, type SheetOut, type StyleIndex } from './write-cells.js';
import { formulaOut } from './write-formula.js';
import { unzip, zip } from './zip.js';

const HEADER_STYLE: CellStyle = { bold: true };
const ROWS_MEASURED = 200;
const CELLS = /<sheetData>.*<\/sheetData>|<sheetData\/>/s;

const hasFormulas = ({ formula, formulas }: Column): boolean => formula !== undefined || formulas.size > 0;

function styleOf(column: Column, own?: CellStyle): CellStyle {
  // The text format keeps 00420 from turning into a number when it is edited, but would do the same to a formula.
  const isText = (column.type === 'text' || column.type === 'select') && !hasFormulas(column);
  const byType = isDateType(column.type) ? ISO_FORMATS[column.type as 'date' | 'datetime'] : isText ? '@' : undefined;
  const style = resolveStyle(column, own);
  return { ...style, numberFormat: style.numberFormat === 'General' ? byType : style.numberFormat || byType };
}

/** Every style that the sheets use, by its JSON. The header's is first. */
function stylesIn(sheets: readonly SheetOut[]): Map<string, CellStyle> {
  const styles = [HEADER_STYLE];
  for (const column of sheets.flatMap(({ columns }) => columns)) {
    const own = new Set<CellStyle | undefined>([undefined]);
    column.styles.forEach((style) => own.add(style));
    for (const style of own) styles.push(styleOf(column, style));
  }
  return new Map(styles.map((style) => [JSON.stringify(style), style]));
}

function widthOf(column: Column, { slots }: SheetOut, view: ViewSpec): number {
  const pixels = columnWidth(column, view);
  if (pixels) return digitsOf(pixels);
  const lengths = Array.from(
    slots.subarray(0, ROWS_MEASURED),
    (slot) => cellText(column, slot, { locale: 'en', settings: {} }).length,
  );
  return Math.min(60, Math.max(8, column.header.length + 2, ...lengths) + 2);
}

/** A worksheet with all but its cells. */
function frameOf(out: SheetOut, name: string, view: ViewSpec, isWhole: boolean): WriteSheet {
  const { sheet, columns, slots } = out;
  // A file can freeze only what comes first.
  const frozenColumns = [...columns.map(({ id }) => view.pinnedColumns.start.includes(id)), false].indexOf(false);
  const frozenRows = [...view.pinnedRows.map((id, row) => sheet.rowIds.slotOf(id) === slots[row]), false].indexOf(
    false,
  );
  return {
    name,
    columns: columns.map((column) => ({
      width: widthOf(column, out, view),
      hidden: isWhole && view.hidden.includes(column.id),
    })),
    freezePane: { rows: 1 + frozenRows, columns: frozenColumns },
    autoFilter: columns.length > 0 ? { range: `A1:${cellAddress(slots.length, columns.length - 1)}` } : undefined,
  };
}

function hasPrivateCells({ columns, order }: Sheet): boolean {
  const isDenied = (value: unknown): boolean => value === ERRORS.denied;
  return columns.some(
    (column) =>
      isForbidden(column) ||
      (column.values.dictionary.mayHoldErrors && findCoded(column.values.gather(order.slots), isDenied) >= 0),
  );
}

/** Formulas are written only with all that they may point at: every sheet, row and column, and nothing of it private. */
function sheetsOf(request: ExportRequest, nameOf: (sheet: Sheet) => string): SheetOut[] {
  const { workbook, isWhole } = request;
  if (!isWhole) return [request];
  const isComplete = !workbook.sheets.some(hasPrivateCells);
  return workbook.sheets.map((sheet) => ({
    sheet,
    columns: readableColumns(sheet),
    slots: sheet.order.slots,
    home: isComplete ? { workbook, sheet, nameOf } : undefined,
  }));
}

function namesOf({ names }: Workbook, { home }: SheetOut): { name: string; range: string }[] {
  return names.flatMap(({ name, formula }) => {
    const range = home && formulaOut(formula, FIRST_CELL, { ...home, isFixed: true })?.textAt(FIRST_CELL);
    return range ? [{ name, range }] : [];
  });
}

function notesOn({ sheet, columns, home }: SheetOut, { valuesOnly, hasEarlyDates }: CellWriter): Note[] {
  const notes: [Note['kind'], string | false][] = [
    [
      'saved_value',
      !home &&
        columns.some(hasFormulas) &&
        'Formulas were written as their values, as the file lacks cells that they may use.',
    ],
    [
      'saved_value',
      valuesOnly.length > 0 &&
        `${countOf(valuesOnly.length, 'formula')} would mean something else in the file, so only the result is there: ${listOf(valuesOnly, String)}.`,
    ],
    ['left_out', columns.some(({ options }) => options) && "Not carried over: columns' lists of choices."],
    ['kept_as_text', hasEarlyDates && 'Dates before 1900 were written as text, since Excel has none.'],
    [
      'left_out',
      sheet.objects.length > 0 &&
        `Not carried over: ${listOf(new Set(sheet.objects.map(({ kind }) => kind)), (kind) => `${String(kind)}s`)}.`,
    ],
  ];
  return notes.flatMap(([kind, message]) => (message ? [{ kind, message, sheet: sheet.name }] : []));
}

/**
 * Writes XLSX. hucre writes a workbook whose only cells are one sample of each style, and the real cells are streamed
 * into their place.
 */
export async function writeWorkbook(request: ExportRequest, job: WriteJob): Promise<BlobPart[]> {
  const fileNames = new Map<string, string>();
  for (const { id, name } of request.workbook.sheets) fileNames.set(id, sheetNameFrom(name, [...fileNames.values()]));
  const nameOf = ({ id, name }: Sheet): string => fileNames.get(id) ?? name;
  const sheets = sheetsOf(request, nameOf);
  for (const { sheet, slots } of sheets.filter(({ slots }) => slots.length > LAST_ROW)) {
    const figures = `${countOf(slots.length, 'row')}, and XLSX holds ${LAST_ROW.toLocaleString('en')} below a header`;
    fail('limit_exceeded', `Sheet ${quote(sheet.name)} has ${figures}. Export CSV, or filter it and export the view.`);
  }

  const styles = stylesIn(sheets);
  const samples = [...styles.values()].map((style, row): [string, Partial<Cell>] => [
    `${row},0`,
    { value: 1, style: writeStyle(style) },
  ]);
  // One array formula makes hucre add the part that marks arrays as dynamic.
  if (sheets[0].home)
    samples.push(['0,1', { formula: '1', formulaType: 'array', formulaRef: 'B1', formulaDynamic: true }]);
  const frames = sheets.map((out) => frameOf(out, nameOf(out.sheet), job.viewOf(out.sheet.id), request.isWhole));
  frames[0].cells = new Map(samples);
  const skeleton = await writeXlsx({
    sheets: frames,
    namedRanges: namesOf(request.workbook, sheets[0]),
    properties: { title: request.workbook.title },
  });
  const parts = new Map<string, string>();
  for (const part of await unzip(new Blob([skeleton as BlobPart]))) parts.set(part.path, await part.text());

  const pathOf = (at: number): string => `xl/worksheets/sheet${at + 1}.xml`;
  const sampled = Array.from(parts.get(pathOf(0))?.matchAll(/<c r="A\d+"(?: s="(\d+)")?/g) ?? [], ([, index = '0']) =>
    Number(index),
  );
  const indexes = new Map([...styles.keys()].map((key, row) => [key, sampled[row]]));
  const styleIndex: StyleIndex = (column, own) =>
    indexes.get(JSON.stringify(column ? styleOf(column, own) : HEADER_STYLE)) ?? 0;

  const total = sheets.reduce((sum, { slots }) => sum + slots.length, 1);
  let done = 0;
  async function* worksheet(out: SheetOut, frame: string): AsyncGenerator<string> {
    const lastCell = cellAddress(out.slots.length, Math.max(0, out.columns.length - 1));
    const [start, end] = frame.replace(/(?<=<dimension ref=")[^"]*/, `A1:${lastCell}`).split(CELLS);
    const writer = new CellWriter(out, styleIndex);
    yield `${start}<sheetData>`;
    for (const [xml, count] of writer.rows()) {
      yield xml;
      await job.step((done += count) / total);
    }
    yield `</sheetData>${end}`;
    job.notes.push(...notesOn(out, writer));
  }
  const worksheets = new Map(sheets.map((out, at) => [pathOf(at), out]));
  if (
    [...styles.values()].some((style) => [style.color, style.background].some((color) => color && !excelColor(color)))
  ) {
    job.notes.push({
      kind: 'left_out',
      message: 'Not carried over: colours that are given by name and not as #rrggbb or rgb().',
    });
  }
  return [
    await zip(
      Array.from(parts, ([path, text]) => {
        const out = worksheets.get(path);
        return [path, out ? worksheet(out, text) : text];
      }),
    ),
  ];
}
