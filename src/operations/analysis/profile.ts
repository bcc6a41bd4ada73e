import * as v from 'valibot';
import { profileColumn, type ColumnProfile } from '../../query/profile/profile.js';
import { namedOrReadable } from '../columns/named-columns.js';
import { defineAnswer } from '../define.js';
import { scope } from '../input/fields.js';

export interface ProfileAnswer {
  readonly rowCount: number;
  readonly columns: ColumnProfile[];
}

const VALUES_IN_OVERVIEW = 3;
const VALUES_IN_DETAIL = 15;
const VALUES_OF_ONE_COLUMN = 40;
const MOST_COLUMNS_IN_DETAIL = 3;

/** How many values each list of a profile holds. */
export function listLength(columnCount: number): number {
  if (columnCount === 1) return VALUES_OF_ONE_COLUMN;
  return columnCount > MOST_COLUMNS_IN_DETAIL ? VALUES_IN_OVERVIEW : VALUES_IN_DETAIL;
}

export const profile = defineAnswer({
  name: 'profile',
  kind: 'read',
  input: v.strictObject({ columns: v.optional(v.array(v.string())), scope: v.optional(scope) }),
  run(input, context): ProfileAnswer {
    const slots = context.rows(input.scope);
    const columns = namedOrReadable(context.sheet, input.columns);
    const limit = listLength(columns.length);
    return {
      rowCount: slots.length,
      columns: columns.map((column) => profileColumn(column, slots, context.workbook.locale, limit)),
    };
  },
});
