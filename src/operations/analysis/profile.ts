import * as v from 'valibot';
import { mapInTurn, reporting, type Sliced } from '../../base/slices.js';
import { profileColumn, type ColumnProfile } from '../../query/profile/profile.js';
import { namedOrReadable } from '../columns/named-columns.js';
import { defineAnswer } from '../define.js';
import { scope } from '../input/fields.js';
import { wholeInput, type AnswerOf, type InputOf, type ReadOptions } from '../method.js';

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
  rareFields: ['scope'],
  takesTable: true,
  kind: 'read',
  description: 'Column stats, top values, misfits and typos.',
  guide:
    'Look before you clean. Every check runs, and one that finds nothing is left out. Name up to three columns for longer lists, or one for up to 40 values. Lists hold [value, count], commonest first. outliers lie over three interquartile ranges from the middle half, farthest first, and need not be wrong.',
  method: wholeInput,
  input: v.strictObject({ columns: v.optional(v.array(v.string())), scope: v.optional(scope) }),
  *run(input, context): Sliced<ProfileAnswer> {
    const slots = context.rows(input.scope);
    const columns = namedOrReadable(context.table, input.columns);
    const limit = listLength(columns.length);
    return {
      rowCount: slots.length,
      columns: yield* mapInTurn(columns, (column, i) =>
        reporting(i / columns.length, profileColumn(column, slots, context.workbook.locale, limit)),
      ),
    };
  },
});

export interface ProfileMethods {
  profile(input?: InputOf<typeof profile> & ReadOptions): AnswerOf<typeof profile>;
}
