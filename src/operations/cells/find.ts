import * as v from 'valibot';
import { findCells } from '../../query/filter/find.js';
import { requireColumn, requireRow } from '../../store/lookup.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { cellAddress } from '../../values/address.js';
import { columnsInScope, namedOrReadable } from '../columns/named-columns.js';
import { defineAnswer } from '../define.js';
import { position, rowId, scope } from '../input/fields.js';
import { cellText } from '../../store/cell-style.js';

export interface FindAnswer {
  readonly matches: {
    readonly rowId: RowId;
    readonly columnId: string;
    readonly cell: string;
    readonly text: string;
  }[];
  readonly total: number;
  /** The number of the first listed match among all, from 1; 0 if there is none. */
  readonly position: number;
}

const MOST_MATCHES_LISTED = 10_000;

/** The fields that say what text to look for, and where. */
export const soughtFields = {
  columns: v.optional(v.array(v.string())),
  matchCase: v.optional(v.boolean()),
  wholeCell: v.optional(v.boolean()),
};

export const find = defineAnswer({
  name: 'find',
  kind: 'read',
  description: 'Find the cells that hold a text, row by row. With after, it goes on from that cell and wraps round.',
  input: v.strictObject({
    text: v.pipe(v.string(), v.nonEmpty('Expected some text to find.')),
    ...soughtFields,
    scope: v.optional(scope),
    after: v.optional(v.strictObject({ rowId, columnId: v.string() })),
    backwards: v.optional(v.boolean()),
    limit: v.optional(v.pipe(position, v.maxValue(MOST_MATCHES_LISTED)), 20),
  }),
  run({ text, matchCase, wholeCell, after, backwards, limit, ...input }, context): FindAnswer {
    const {
      sheet,
      workbook: { locale },
    } = context;
    const slots = context.rows(input.scope);
    const columns = input.columns?.length
      ? namedOrReadable(sheet, input.columns)
      : columnsInScope(context, input.scope);
    const found = findCells(columns, slots, { text, matchCase, atStart: wholeCell, atEnd: wholeCell }, locale);
    const { total } = found;
    const row = after ? slots.indexOf(requireRow(sheet, after.rowId)) : -1;
    const column = after ? columns.indexOf(requireColumn(sheet, after.columnId)) : -1;
    const first = backwards
      ? found.countBefore({ row, column }) - 1 + total
      : found.countBefore({ row, column: column + 1 });
    const matches = Array.from({ length: Math.min(limit, total) }, (_, i) => {
      const place = found.at((backwards ? first + total - i : first + i) % total);
      const [slot, holder] = [slots[place.row], columns[place.column]];
      return {
        rowId: sheet.rowIds.idOf(slot),
        columnId: holder.id,
        cell: cellAddress(sheet.order.rowOf(slot), sheet.columns.indexOf(holder)),
        text: cellText(holder, slot, locale),
      };
    });
    return { matches, total, position: total === 0 ? 0 : (first % total) + 1 };
  },
});
