import { FIRST_CELL } from '../../../formula/syntax/area-reference.js';
import { tokenize, type Token } from '../../../formula/syntax/tokenize.js';
import { columnLetters } from '../../../values/address.js';
import { withRecordFormulas } from '../../record-formulas.js';
import { functionOf, type OldBook } from './old-book.js';
import type { OldColumn, OldSheet } from './schema.js';

const PLAIN_COLUMN_FIELDS = new Set(['id', 'header', 'type', 'width', 'format', 'style', 'blocks']);

function isPlainColumn(column: OldColumn, index: number): boolean {
  const isLettered = column.id === columnLetters(index) && column.header === column.id && column.type === 'any';
  return (
    isLettered && Object.entries(column).every(([key, value]) => PLAIN_COLUMN_FIELDS.has(key) || value === undefined)
  );
}

function recordFormulasOf({ columns, objects, view, savedViews }: OldSheet): string[] {
  const formulas = columns.flatMap(({ formula }) => formula ?? []);
  for (const holder of [view, ...savedViews.map(([, saved]) => saved), ...objects]) {
    withRecordFormulas(holder, (formula) => (formulas.push(formula), formula));
  }
  return formulas;
}

/** Whether the sheet was typed from blank, and has nothing that only a table can hold. */
function isTypedFromBlank(sheet: OldSheet, { workbook }: OldBook): boolean {
  return (
    sheet.columns.every(isPlainColumn) &&
    sheet.objects.length + recordFormulasOf(sheet).length === 0 &&
    sheet.rowIds.every(({ length }) => length === 0) &&
    !workbook.sheets.some(({ objects }) => objects.some(({ sourceId }) => sourceId === sheet.id))
  );
}

function* formulasOf(sheet: OldSheet): Generator<Token[]> {
  const runs = sheet.columns.flatMap(({ blocks }) => blocks.flatMap(({ formulas = [] }) => formulas));
  for (const template of new Set(runs.flatMap(([, , { template, saved }]) => (saved ? [] : template)))) {
    yield tokenize(template);
  }
  for (const text of recordFormulasOf(sheet)) yield tokenize(text, FIRST_CELL);
}

/** Groups of sheets whose rows one formula needs level with each other, so that all or none of them may move. */
function levelGroups(tokens: readonly Token[], home: OldSheet, book: OldBook): (readonly OldSheet[])[] {
  const references = book.referencesIn(tokens, home);
  const inNames = [...book.definitionsIn(tokens)].flat();
  const picksOwnRow = (token: Token): boolean =>
    token.text === '@' || functionOf(token) === 'SINGLE' || (token.kind === 'columns' && token.reference.isThisRow);
  const intersects = [...tokens, ...inNames].some((token) => token.kind !== 'columns' && picksOwnRow(token));
  const nameAsksForRow = inNames.some((token) => ['ROW', 'CELL'].includes(functionOf(token) ?? ''));
  return [
    ...references.map(({ token, sheets }) => (intersects || picksOwnRow(token) ? [home, ...sheets] : sheets)),
    // Whole columns that are paired up, as in SUMIFS, must stay equally high.
    references.flatMap(({ token, sheets }) => (token.kind === 'area' && !token.reference.bottom ? sheets : [])),
    nameAsksForRow ? [home, book.homeOfNames] : [],
  ];
}

/** The sheets that get a header row and a table. The others stay as they were, as plain cells. */
export function headedSheets(book: OldBook): Set<OldSheet> {
  const { sheets } = book.workbook;
  const headed = new Set(sheets.filter((sheet) => !isTypedFromBlank(sheet, book)));
  if (headed.size === sheets.length) return headed;
  const groups: (readonly OldSheet[])[] = [];
  for (const home of sheets) {
    for (const tokens of formulasOf(home)) {
      groups.push(...levelGroups(tokens, home, book).filter((group) => new Set(group).size > 1));
      const byColumnName = book.referencesIn(tokens, home).filter(({ token }) => token.kind === 'columns');
      for (const sheet of byColumnName.flatMap((reach) => reach.sheets)) headed.add(sheet);
    }
  }
  // A set's iteration also visits what is added on the way.
  for (const sheet of headed) {
    for (const group of groups) if (group.includes(sheet)) for (const other of group) headed.add(other);
  }
  return headed;
}
