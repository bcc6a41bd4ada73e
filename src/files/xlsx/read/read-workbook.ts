import { fail } from '../../../base/failure.js';
import type { RangeScope } from '../../../store/tables/range-table.js';
import type { Sheet, Workbook, WorkbookSettings } from '../../../store/workbook.js';
import { parseArea, type Area } from '../../../values/address.js';
import { foldCase } from '../../../values/compare.js';
import { epochOf } from '../../../values/dates.js';
import { quote } from '../../../values/names.js';
import type { Contents, ReadJob, WorkOptions } from '../../types.js';
import { NAMESPACES } from '../excel.js';
import type { IsDefined } from '../formulas/spelling.js';
import { withUnshownValues } from '../kept/filter-values.js';
import { keptSheetOf } from '../kept/kept-sheet.js';
import { withPivotSources } from '../kept/pivots.js';
import { linked, linkedById, linkedXml, xmlOf } from '../package/parts.js';
import type { Step } from '../package/scanner.js';
import { fromFileText } from '../package/text.js';
import { child, children, element, flagOf, fragmentsOf, linkIdOf, numberOf, type XmlNode } from '../package/xml.js';
import type { Entry } from '../package/zip.js';
import { defined, ifSet } from '../plain.js';
import { StyleReader } from '../styles/style-reader.js';
import { readEditableRanges, readLinks, readMerges, readNotes, readSparklines } from './annotations.js';
import type { SheetSource } from './context.js';
import { readControls, readDrawings } from './drawings.js';
import { finishReading } from './finish.js';
import { FormulaReader } from './formulas.js';
import { readNames } from './names.js';
import { openPackage, type OpenPackage } from './open-package.js';
import { readPivots } from './pivots.js';
import { readConditionalFormats, readValidations } from './rules.js';
import { settingsOf } from './sheet-settings.js';
import { readSharedStrings } from './strings.js';
import { withExcelTables, withFilteredRows } from './tables.js';
import { readWorksheet } from './worksheet.js';

const OBJECT_READERS = [
  readMerges,
  readConditionalFormats,
  readValidations,
  readEditableRanges,
  readLinks,
  readNotes,
  readSparklines,
  readDrawings,
  readControls,
  readPivots,
];

/** The `calcId` of Excel since 2019. It calculates the file of any earlier version anew. */
const CURRENT_ENGINE = 191_028;

function calculationOf(book: XmlNode): WorkbookSettings {
  const calculation = child(book, 'calcPr');
  const count = numberOf(calculation, 'iterateCount') ?? 100;
  const delta = numberOf(calculation, 'iterateDelta') ?? 0.001;
  return defined({
    isDate1904: ifSet(flagOf(child(book, 'workbookPr'), 'date1904')),
    iteration: flagOf(calculation, 'iterate') ? { count, delta } : undefined,
  });
}

/** Libraries that write files without calculating name an older engine, or none, or ask for a calculation on opening. */
function hasCurrentResults(book: XmlNode): boolean {
  const calculation = child(book, 'calcPr');
  return (
    (numberOf(calculation, 'calcId') ?? 0) >= CURRENT_ENGINE &&
    calculation?.attributes.calcMode !== 'manual' &&
    !flagOf(calculation, 'fullCalcOnLoad') &&
    !flagOf(calculation, 'forceFullCalc') &&
    flagOf(calculation, 'calcCompleted') !== false
  );
}

/** The sheet with all that is on it besides its cells. */
function furnish(bare: Sheet, source: SheetSource, scope: RangeScope): Sheet {
  const objects = OBJECT_READERS.flatMap<Sheet['objects'][number]>((read) => read(source));
  const sheet = {
    ...bare,
    settings: { ...bare.settings, ...settingsOf(source.frame, source.styles.palette) },
    objects: [keptSheetOf(source), ...objects.filter(({ ranges }) => ranges?.length !== 0)],
  };
  return withExcelTables(withFilteredRows(sheet, source), source, scope);
}

function progressOf({ streamed }: OpenPackage, job: ReadJob, { onProgress }: WorkOptions): Step {
  const total = [...streamed.values()].reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  return (characters) => {
    onProgress?.(Math.min(1, (done += characters) / total));
    return job.pause();
  };
}

async function readPackage(file: OpenPackage, job: ReadJob, step: Step): Promise<Contents> {
  const { kept, workbook: bookPart, streamed } = file;
  const book = xmlOf(bookPart);
  const [stylesXml, theme] = ['styles', 'theme'].map((kind) => linkedXml(bookPart, kind));
  const styles = new StyleReader(kept.id, { styles: stylesXml, theme }, job.locale);
  const settings = { ...calculationOf(book), theme: styles.theme, packages: [kept] };
  const scope = { locale: job.locale, settings };

  const stringsPart = linked(bookPart, 'sharedStrings').at(0);
  const strings = await readSharedStrings(stringsPart && streamed.get(stringsPart), styles, step);
  if (stringsPart) file.keep(stringsPart, element('sst', { xmlns: NAMESPACES.main }, strings.withReadings));
  const nameNodes = children(child(book, 'definedNames'));
  const definedNames = new Set(nameNodes.map(({ attributes }) => foldCase(attributes.name)));
  const isDefined: IsDefined = (name) => definedNames.has(foldCase(name));

  const sheets: Sheet[] = [];
  const filters = new Map<string, Area | undefined>();
  for (const [at, node] of children(child(book, 'sheets')).entries()) {
    const { name, state = 'visible' } = node.attributes;
    const part = linkedById(bookPart, linkIdOf(node));
    const entry = part && streamed.get(part);
    if (!part || !entry) {
      // Files that were converted from the old format list their macro modules as sheets with no part.
      if (!linkIdOf(node)) continue;
      fail('invalid_argument', `The workbook is damaged: its sheet ${quote(name)} is missing.`);
    }
    const formulas = new FormulaReader(isDefined);
    const context = { styles, strings, isDate1904: Boolean(settings.isDate1904), formulas, step, part };
    const { sheet, frame } = await readWorksheet(entry, fromFileText(name), context);
    file.keep(part, frame);
    const source = { packageId: kept.id, part, frame, styles, epoch: epochOf(settings), fragment: fragmentsOf(frame) };
    const shown = state === 'visible' ? sheet : { ...sheet, settings: { ...sheet.settings, isHidden: true } };
    sheets[at] = furnish(shown, source, scope);
    filters.set(sheet.id, parseArea(child(frame, 'autoFilter')?.attributes.ref ?? ''));
  }
  const names = readNames(nameNodes, sheets, isDefined);
  const active = sheets[numberOf(child(book, 'bookViews', 'workbookView'), 'activeTab') ?? 0];
  const inspect = (sheet: Sheet, saved: Workbook): Sheet =>
    withUnshownValues(withPivotSources(sheet, saved, bookPart), saved, bookPart);
  const read = { sheets: sheets.flat(), names, settings, filters, active, inspect };
  return { ...(await finishReading(read, job)), hasCurrentResults: hasCurrentResults(book) };
}

/** Reads an XLSX workbook as it is: every cell at its address, and all else modelled or kept. */
export async function readXlsx(entries: readonly Entry[], job: ReadJob, work: WorkOptions): Promise<Contents> {
  const file = await openPackage(entries, job.pause);
  return readPackage(file, job, progressOf(file, job, work));
}
