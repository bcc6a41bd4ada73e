import { tablesOf, type Column, type Table } from '../../../store/tables/table.js';
import { findCoded } from '../../../store/vectors/cells.js';
import type { Sheet } from '../../../store/workbook.js';
import { quote } from '../../../values/names.js';
import { isDateType } from '../../../values/scalar.js';
import { listOf } from '../../notes.js';
import { isCode } from '../../../values/reading/numbers.js';
import { kindOf, plainForm } from '../../../values/reading/spelling.js';
import type { Note } from '../../types.js';

const TEXTS_SAMPLED = 200;

function noteOn(table: Table, column: Column): Note[] {
  const sample = column.input.dictionary.values.slice(0, TEXTS_SAMPLED);
  const texts = sample.filter((value): value is string => typeof value === 'string' && value !== column.header);
  // Beside `00420`, other digits that are stored as text are codes too.
  if (texts.some((text) => isCode(plainForm(text)))) return [];
  const isTyped = column.type === 'number' || isDateType(column.type);
  const [numbers, dates] = ['number', 'date'].map((kind) => texts.filter((text) => kindOf(text) === kind));
  const [type, spelled] = dates.length > numbers.length ? (['date', dates] as const) : (['number', numbers] as const);
  if (spelled.length === 0 || (!isTyped && spelled.length * 2 <= texts.length)) return [];
  const wanted = new Set<unknown>(spelled);
  if (findCoded(column.input.gather(table.order.slots), (value) => wanted.has(value)) < 0) return [];
  return [
    {
      kind: 'kept_as_text',
      sheet: table.sheet.name,
      columnId: column.id,
      message: `Column ${quote(column.header)} has text that spells ${type}s, which sums and sorts treat as text: ${listOf(spelled)}.`,
      alternatives: [{ label: `Convert to ${type}s`, convert: { table: table.name, type } }],
    },
  ];
}

/**
 * Offers to convert the text in tables that spells numbers or dates. Opening leaves it as it is. A hidden sheet, such as
 * that of charts' labels, gets no offer.
 */
export function spelledTextNotes(sheet: Sheet): Note[] {
  if (sheet.settings.isHidden) return [];
  return tablesOf(sheet).flatMap((table) => table.columns.flatMap((column) => noteOn(table, column)));
}
