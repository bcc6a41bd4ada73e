import { isReference, parseA1Ref } from '@borgar/fx';
import { fail } from '../../base/failure.js';
import type { ViewSpec } from '../../query/view/view-types.js';
import type { NamedFormula, Sheet } from '../../store/workbook.js';
import { foldCase } from '../../values/compare.js';
import type { Contents, Note, ReadJob, WorkOptions } from '../types.js';
import type { FileFormula } from './cell-xml.js';
import { lossNotes } from './losses.js';
import { openPackage, type FileWorkbook } from './open-package.js';
import { FormulaPlacer, tokensOf, type PlacedSheet } from './place-formula.js';
import { placeTable } from './placement.js';
import { addFormulas } from './read-formulas.js';
import { readSheet } from './read-sheet.js';

function staysInItsRow(formula: FileFormula): boolean {
  return tokensOf(formula).every((token) => {
    const reference = isReference(token) ? parseA1Ref(token.value) : undefined;
    return (
      !reference ||
      ('range' in reference && reference.range.top === formula.row && reference.range.bottom === formula.row)
    );
  });
}

async function refersAcrossRows(formulas: Iterable<FileFormula>, pause: () => Promise<void>): Promise<boolean> {
  let count = 0;
  for (const formula of formulas) {
    if (!staysInItsRow(formula)) return true;
    if (++count % 512 === 0) await pause();
  }
  return false;
}

/** The defined names that mean the same in the grid, and those that don't. */
function placeNames(
  { about }: FileWorkbook,
  sheet: PlacedSheet,
  placer: FormulaPlacer,
): { names: NamedFormula[]; lost: string[] } {
  const defined = (about.namedRanges ?? []).filter(({ name }) => !name.startsWith('_xl'));
  const keys = defined.map(({ name }) => foldCase(name));
  const [names, lost]: [NamedFormula[], string[]] = [[], []];
  for (const [at, { name, range }] of defined.entries()) {
    // The grid's names belong to the workbook, so it can't tell apart one that several sheets define.
    const isUnique = keys.indexOf(keys[at]) === keys.lastIndexOf(keys[at]);
    const placed = isUnique
      ? placer.place({ text: range, row: 0, column: 0 }, { sheet, row: 0, column: 0 })
      : undefined;
    if (placed && !placed.text.includes('#REF!')) {
      names.push({ name, formula: placed.text });
      placer.names.set(keys[at], placed.isDoubtful);
    } else {
      lost.push(name);
    }
  }
  return { names, lost };
}

/** Reads an XLSX workbook with all of its sheets. */
export async function readWorkbook(blob: Blob, job: ReadJob, work: WorkOptions): Promise<Contents> {
  const file = await openPackage(blob, job.pause, work);
  if (file.sheets.every(({ height }) => height === 0)) fail('invalid_argument', 'The workbook is empty.');
  const formulas = new Set(
    file.sheets.flatMap(({ columns }) => columns.flatMap((column) => [...(column?.formulas.values() ?? [])])),
  );
  const hasFormulas = formulas.size > 0;
  const keepsGaps = await refersAcrossRows(formulas, job.pause);

  const placed: PlacedSheet[] = [];
  const sheets: Sheet[] = [];
  const views = new Map<string, Partial<ViewSpec>>();
  const notes: Note[] = [];
  for (const [at, sheet] of file.sheets.entries()) {
    const { name } = sheet.about;
    const headerRow = job.options.headerRows?.[name] ?? (at === 0 ? job.options.headerRow : undefined);
    placed.push({ file: sheet, placement: placeTable(sheet, { ...job.options, headerRow }, keepsGaps) });
    const read = await readSheet(placed[at], hasFormulas, job);
    sheets.push(read.sheet);
    views.set(read.sheet.id, read.view);
    notes.push(...read.notes.map((note) => inSheet(note, name)));
  }

  const placer = new FormulaPlacer(placed);
  const { names, lost } = placeNames(file, placed[0], placer);
  const values = { title: '', locale: job.locale, sheets, names };
  const live = hasFormulas ? await addFormulas(values, placed, placer, job.pause) : { sheets, notes: [] };
  const firstShown = sheets.find((_, at) => !file.sheets[at].about.hidden && !file.sheets[at].about.veryHidden);
  return {
    sheets: live.sheets,
    names,
    views,
    activeSheetId: firstShown?.id,
    notes: [...notes, ...live.notes, ...lossNotes(file, lost)],
  };
}

/** The note as one about a sheet among several, so that choosing another header changes only that sheet. */
function inSheet(note: Note, sheet: string): Note {
  const alternatives = note.alternatives?.map((alternative) => {
    const headerRow = 'options' in alternative ? alternative.options.headerRow : undefined;
    return headerRow === undefined
      ? alternative
      : { label: alternative.label, options: { headerRows: { [sheet]: headerRow } } };
  });
  return { ...note, sheet, ...(alternatives && { alternatives }) };
}
