import { countOf, quote } from '../values/names.js';
import type { Top } from './table/outline.js';
import type { TextRow } from './table/text-rows.js';
import type { Note } from './types.js';

const MOST_LISTED = 4;

/** `"a", "b" and 3 more`. */
export function listOf(items: Iterable<unknown>, show: (item: unknown) => string = quote): string {
  const all = [...items];
  const rest = all.length > MOST_LISTED ? ` and ${(all.length - MOST_LISTED).toLocaleString('en')} more` : '';
  return (
    all
      .slice(0, MOST_LISTED)
      .map((item) => show(item))
      .join(', ') + rest
  );
}

function textOf(rows: readonly TextRow[]): string {
  return listOf(rows.map(({ cells }) => cells.filter((cell) => cell.trim() !== '').join(' ')));
}

/** The rows of a file that were found not to belong to its table. */
export interface Surroundings extends Top {
  readonly below: readonly TextRow[];
  readonly emptyRows: number;
  readonly emptyColumns: number;
}

/** Says which rows aren't among a table's records, and what was left out. */
export function surroundingNotes(surroundings: Surroundings): Note[] {
  const { above, header, units, upper, rival, headlessAt, below, emptyRows, emptyColumns } = surroundings;
  const notes: Note[] = [];
  if (above.length > 0) {
    notes.push({
      kind: 'left_out',
      message: `The records leave out ${countOf(above.length, 'row')} above the table: ${textOf(above)}.`,
      alternatives: [
        { label: `Use row ${above[0].number} as the header`, options: { headerRow: above[0].number } },
        { label: 'Keep as rows', options: { headerRow: 0 } },
      ],
    });
  }
  if (headlessAt !== undefined) {
    notes.push({
      kind: 'ambiguous',
      message: `Row ${headlessAt} looks like data and not like a header, so the columns are named by letter.`,
      alternatives: [{ label: `Use row ${headlessAt} as the header`, options: { headerRow: headlessAt } }],
    });
  }
  if (rival) {
    notes.push({
      kind: 'ambiguous',
      message: `Row ${rival.number} was read as data, but could be the header: ${textOf([rival])}.`,
      alternatives: [{ label: `Use row ${rival.number} as the header`, options: { headerRow: rival.number } }],
    });
  }
  if (upper && header) {
    notes.push({
      kind: 'changed',
      message: `Rows ${upper.number} and ${header.number} were joined into one header.`,
      alternatives: [{ label: `Use row ${upper.number} alone`, options: { headerRow: upper.number } }],
    });
  }
  if (units && header) {
    notes.push({
      kind: 'left_out',
      message: `The records leave out a row of units below the header: ${textOf([units])}. It now stands above it.`,
      alternatives: [{ label: 'Keep as a row', options: { headerRow: header.number } }],
    });
  }
  if (below.length > 0) {
    notes.push({
      kind: 'left_out',
      message: `The records leave out ${countOf(below.length, 'row')} of notes or totals below the table: ${textOf(below)}.`,
      alternatives: [{ label: 'Keep as rows', options: { keepFooter: true } }],
    });
  }
  const empties = [emptyRows && countOf(emptyRows, 'empty row'), emptyColumns && countOf(emptyColumns, 'empty column')];
  if (empties.some(Boolean))
    notes.push({ kind: 'left_out', message: `Left out ${empties.filter(Boolean).join(' and ')}.` });
  return notes;
}

/** Names the values that a column keeps although they aren't of its type. */
export function strayNote(header: string, type: string, strays: Iterable<unknown>): Note {
  return {
    kind: 'kept_as_text',
    message: `Column ${quote(header)} keeps as it is what isn't a ${type}: ${listOf(strays)}.`,
  };
}

/** Names the headers that more than one column has. */
export function repeatedHeaderNotes(columns: readonly { id: string; header: string }[]): Note[] {
  const seen = new Set<string>();
  const repeats = columns.filter(({ header }) => seen.has(header) || !seen.add(header));
  if (repeats.length === 0) return [];
  const headers = listOf(new Set(repeats.map(({ header }) => header)));
  return [
    {
      kind: 'changed',
      message: `Several columns are headed ${headers}. The later ones go by ${listOf(repeats.map(({ id }) => id))}.`,
    },
  ];
}
