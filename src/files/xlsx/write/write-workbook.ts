import { fail } from '../../../base/failure.js';
import type { ExportRequest } from '../../../operations/ports.js';
import { isFormControl } from '../../../operations/visuals/objects.js';
import { usedArea } from '../../../store/filled-cells.js';
import type { SheetObject } from '../../../store/looks/sheet-object.js';
import type { Sheet, Workbook } from '../../../store/workbook.js';
import { countOf, quote } from '../../../values/names.js';
import { listOf } from '../../notes.js';
import { sheetNameFrom } from '../../sheet-name.js';
import type { WriteJob, Written } from '../../types.js';
import { ROW_COUNT } from '../excel.js';
import { FormulaWriter } from '../formulas/formula-writer.js';
import { withoutRefusedRules } from '../formulas/refused-rules.js';
import { untickDeletedValues } from '../kept/filter-values.js';
import { pack } from '../package/pack.js';
import { addLink, kindOf, linked, linkedXml, newPart, removeLinks, xmlOf, type Part } from '../package/parts.js';
import { withRefreshedPivots, writeFilePivots } from '../pivots/file-pivots.js';
import { withOwnPivots } from '../pivots/own-pivots.js';
import { writeOwnPivot } from '../pivots/table-part.js';
import { StyleReader } from '../styles/style-reader.js';
import { StyleWriter, plainStyles } from '../styles/style-writer.js';
import { writeLinks, writeMerges, writeSparklines } from './annotations.js';
import { activate, dropCopies, writeCalculation, writeNames, writePivotCaches, writeSheetList } from './book.js';
import { writeDrawings } from './drawings.js';
import { exportedBy } from './exported.js';
import { writeNotes } from './notes.js';
import type { BookOutput, SheetOutput } from './output.js';
import { writeConditionalFormats, writeValidations } from './rules.js';
import { writeSheetData } from './sheet-data.js';
import { writeSettings } from './sheet-settings.js';
import { pruneSlicers } from './slicers.js';
import { Sources } from './start.js';
import { StringTable } from './strings.js';
import { planTables } from './table-plans.js';
import { numberTables, writeTables } from './tables.js';

/** Each puts one kind of thing into a sheet's XML and parts, and adds the objects that it wrote to `out.written`. */
const SHEET_WRITERS: readonly ((out: SheetOutput) => void)[] = [
  writeSettings,
  untickDeletedValues,
  writeTables,
  writeMerges,
  writeConditionalFormats,
  writeValidations,
  writeLinks,
  writeNotes,
  writeSparklines,
  writeDrawings,
];
/** Pivots are written once all sheets are, and have notes of their own. */
const WRITTEN_ELSEWHERE = new Set(['kept', 'pivot', 'filePivot']);
const CHART_SHEET_WRITERS = [writeSettings, writeDrawings];

/** The types of workbook that hold macros or are templates, by the content type of their main part. */
const FILE_TYPES: readonly [contentType: RegExp, extension: string, mediaType: string][] = [
  [/template\.macroEnabled/, 'xltm', 'application/vnd.ms-excel.template.macroEnabled.12'],
  [/macroEnabled/, 'xlsm', 'application/vnd.ms-excel.sheet.macroEnabled.12'],
  [/template/, 'xltx', 'application/vnd.openxmlformats-officedocument.spreadsheetml.template'],
];

function checkHeights({ sheets }: Workbook): void {
  for (const sheet of sheets) {
    const height = sheet.order.count > ROW_COUNT ? (usedArea(sheet)?.bottom ?? 0) : 0;
    if (height <= ROW_COUNT) continue;
    const figures = `${countOf(height, 'row')}, and XLSX holds ${ROW_COUNT.toLocaleString('en')}`;
    fail('limit_exceeded', `Sheet ${quote(sheet.name)} has ${figures}. Export CSV, or filter it and export the view.`);
  }
}

/** By id: new names for the sheets whose own Excel doesn't allow. Spaces at the ends are allowed. */
function renamesOf({ sheets }: Workbook): Map<string, string> {
  const renames = new Map<string, string>();
  const taken = sheets.map(({ name }) => name);
  for (const { id, name } of sheets) {
    if (name.length <= 31 && sheetNameFrom(name) === name.trim()) continue;
    taken.push(sheetNameFrom(name, taken));
    renames.set(id, taken[taken.length - 1]);
  }
  return renames;
}

/** The writers of the styles and of the shared strings, with their parts. */
function startLists({ book, base }: Sources, job: WriteJob, locale: string): Pick<BookOutput, 'styles' | 'strings'> {
  if (linked(book, 'styles').length === 0) addLink(book, 'styles', newPart('xl/styles.xml', 'styles', plainStyles()));
  const xml = xmlOf(linked(book, 'styles')[0]);
  const styles = new StyleWriter(
    xml,
    new StyleReader(base?.id ?? '', { styles: xml, theme: linkedXml(book, 'theme') }, locale),
    base === undefined,
  );
  const strings = new StringTable(styles, linkedXml(book, 'sharedStrings'));
  // Excel works out the order of calculation anew, and one that is out of date makes it offer a repair.
  removeLinks(book, (link) => kindOf(link) === 'calcChain' || kindOf(link) === 'sharedStrings');
  const stream: Part['content'] = async function* () {
    for (const piece of strings.pieces()) {
      yield new TextEncoder().encode(piece);
      await job.step(1);
    }
  };
  addLink(book, 'sharedStrings', newPart('xl/sharedStrings.xml', 'sharedStrings', stream));
  return { styles, strings };
}

function noteUnwritten(out: SheetOutput): void {
  const isKept = (object: SheetObject): boolean =>
    out.origin !== 'new' && (object.kind === 'editableRange' || isFormControl(object));
  const lost = out.sheet.objects
    .filter((object) => !out.written.has(object) && !WRITTEN_ELSEWHERE.has(object.kind) && !isKept(object))
    .map(({ kind }) => kind);
  if (lost.length > 0)
    out.note('left_out', `Not carried over: ${listOf(new Set(lost), (kind) => `${String(kind)}s`)}.`);
}

/** Writes XLSX: what is modelled anew, and all else as the package that the workbook was opened from had it. */
export async function writeWorkbook(request: ExportRequest, given: WriteJob): Promise<Written> {
  if (request.isWhole) checkHeights(request.workbook);
  const { workbook: exported, job } = exportedBy(request, given);
  const { workbook: current, refreshed } = withRefreshedPivots(withoutRefusedRules(exported, job), job);
  const { workbook, own } = withOwnPivots(current, job);
  if (!request.isWhole) checkHeights(workbook);
  const sources = new Sources(workbook);
  const [renames, tables] = [renamesOf(workbook), planTables(workbook)];
  const formulas = new FormulaWriter(workbook, { sheets: renames, tables });
  const book: BookOutput = {
    workbook,
    part: sources.book,
    formulas,
    tables,
    job,
    ...startLists(sources, job, workbook.locale),
  };

  const total = workbook.sheets.reduce((sum, { order }) => sum + order.count, 1);
  let before = 0;
  const sheets: SheetOutput[] = [];
  for (const sheet of workbook.sheets) {
    const out = sources.start(sheet, book);
    const isChartSheet = out.xml.name === 'chartsheet';
    for (const write of isChartSheet ? CHART_SHEET_WRITERS : SHEET_WRITERS) write(out);
    const first = before;
    if (!isChartSheet) await writeSheetData(out, (rows) => job.step(rows === 0 ? 0 : (first + rows) / total));
    before += sheet.order.count;
    noteUnwritten(out);
    sheets.push(out);
    await job.step(0);
  }
  numberTables(sheets);
  const nameOf = ({ id, name }: Sheet): string => renames.get(id) ?? name;
  writeNames(book, writeSheetList(book, sheets, sources, nameOf));
  activate(book, sheets, request.sheet.id);
  writeCalculation(book);
  writeFilePivots(book, sheets, refreshed);
  for (const out of sheets) {
    const pivot = own.get(out.sheet.id);
    if (pivot) writeOwnPivot(pivot, out);
  }
  writePivotCaches(book, sheets);
  pruneSlicers(book, sheets);
  dropCopies(sources.root);

  const file = await pack(sources.root, [...linked(book.part, 'sharedStrings'), ...linked(book.part, 'styles')]);
  if (book.styles.hasLostColors)
    job.notes.push({
      kind: 'left_out',
      message: 'Not carried over: colours that are given by name and not as #rrggbb or rgb().',
    });
  const [, extension, mediaType] = FILE_TYPES.find(([type]) => type.test(book.part.contentType)) ?? [];
  return { chunks: [file], extension, mediaType };
}
