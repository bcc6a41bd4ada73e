import * as v from 'valibot';
import { markCells, markedSlots } from '../../query/filter/scan.js';
import { pickTally, tallyColumn } from '../../query/group/tally.js';
import { notationsOf, textTest } from '../../query/filter/text-test.js';
import { cellAt } from '../../store/vectors/cells.js';
import { requireColumn } from '../../store/lookup.js';
import { slotRange } from '../../store/rows/slots.js';
import { toValue } from '../../values/convert.js';
import type { Value } from '../../values/scalar.js';
import { displayText } from '../../values/text.js';
import { defineAnswer } from '../define.js';
import { position } from '../input/fields.js';
import { targetFields, targetRows } from '../rows/target-rows.js';

export interface ValueList {
  /** `value` can go in an `in` condition as it is; a blank is `null`. */
  readonly values: { readonly value: Value; readonly text: string; readonly count: number }[];
  /** How many distinct values match the search. */
  readonly total: number;
  readonly truncated: boolean;
}

export const listValues = defineAnswer({
  name: 'listValues',
  kind: 'read',
  description: "A column's distinct values with their counts, as a filter menu lists them. Text ignores case.",
  input: v.strictObject({
    column: v.string(),
    search: v.optional(v.string()),
    where: targetFields.where,
    scope: targetFields.scope,
    order: v.optional(v.picklist(['value', 'count']), 'value'),
    limit: v.optional(position, 100),
    offset: v.optional(position, 0),
  }),
  run({ column: name, search, order, limit, offset, ...target }, context): ValueList {
    const { locale } = context.workbook;
    const column = requireColumn(context.sheet, name);
    const { type, format } = column;
    let entries = tallyColumn(column, targetRows(context, target), order, locale);
    if (search) {
      const marks = markCells(entries.values, textTest({ text: search }, notationsOf(column, locale)));
      entries = pickTally(entries, markedSlots(slotRange(0, marks.length), marks));
    }
    const { values, counts } = entries;
    const listed = Array.from(counts.subarray(offset, offset + limit), (count, i) => {
      const value = cellAt(values, offset + i);
      return { value: toValue(value, type), text: displayText(value, { type, format, locale }), count };
    });
    return { values: listed, total: counts.length, truncated: offset + limit < counts.length };
  },
});
