import * as v from 'valibot';
import { fail, type OpResult } from '../../base/failure.js';
import { isSameData } from '../../base/same.js';
import type { Sliced } from '../../base/slices.js';
import { PLAIN_VIEW, type SortKey, type ViewSpec, type Where } from '../../query/view/view-types.js';
import { overlaps } from '../../values/address.js';
import { quote } from '../../values/names.js';
import { defineAnswer, type Context } from '../define.js';
import { sortKeyList } from '../input/query-schema.js';
import { whereSchema } from '../input/where-schema.js';
import { positional, wholeInput, type AnswerOf, type InputOf, type ReadOptions } from '../method.js';
import { viewChanges } from './view-changes.js';
import { viewInput, type ViewInput } from './view-schema.js';

export interface ViewAnswer {
  /** The fields of the view that are set. */
  readonly view: Partial<ViewSpec>;
  /** How many rows pass the filter and the search. */
  readonly rowCount: number;
  readonly page?: { readonly index: number; readonly count: number };
}

/** The fields of a view that differ from the plain one. What someone searched for may be a private value. */
export function partsSet({ byAgent, table }: Context, spec: ViewSpec): Partial<ViewSpec> {
  const isSearchHidden = spec.search !== '' && byAgent && table.columns.some(({ isForbidden }) => isForbidden);
  return Object.fromEntries(
    Object.entries(isSearchHidden ? { ...spec, search: '(hidden)' } : spec).filter(
      ([field, value]) => !isSameData(value, PLAIN_VIEW[field as keyof ViewSpec]),
    ),
  );
}

/** Changes fields of the view, and answers with what it then is. */
export function* showView(context: Context, changes: Partial<ViewSpec>): Sliced<ViewAnswer> {
  context.controls.setView(changes);
  const { spec, rows } = yield* context.viewing();
  rows.waitFor(0, 0);
  return { view: partsSet(context, spec), rowCount: rows.total, ...(spec.page && { page: rows.page }) };
}

/** A view moves whole rows, so it can show only one of the tables that share them in order. */
function checkNoSortBeside(context: Context): void {
  const { id, records, sheet } = context.table;
  if (sheet.tables.length < 2) return;
  const sorted = context
    .arrangement()
    .views.find(
      ({ table, spec }) =>
        table.id !== id && spec.sort.length > 0 && overlaps(table.records, { ...records, left: 0, right: Infinity }),
    );
  if (sorted)
    fail(
      'conflict',
      `The table ${quote(sorted.table.name)} shares these rows and is sorted in its view. Clear that sort, or store each table's order with apply_sort.`,
    );
}

function change(context: Context, input: Partial<ViewInput>): Sliced<ViewAnswer> {
  const changes = viewChanges(context, context.view().spec, input);
  if (changes.sort?.length) checkNoSortBeside(context);
  return showView(context, changes);
}

export const setView = defineAnswer({
  name: 'setView',
  rareFields: ['search', 'collapsed', 'order', 'pinnedColumns', 'pinnedRows', 'page', 'widths', 'reapply'],
  takesTable: true,
  kind: 'view',
  description:
    'Change the view, not the data. sort: [{columnId,direction}]; filter: as query\'s where; aggregations: {column:"sum"}. reset clears all.',
  guide: [
    'Each field that you give replaces that part of the view; the others stay, and null clears filter or page. reset starts from the plain view.',
    'aggregations show on group rows, and with totals on a totals row: sum, avg, min, max, count, count_distinct, median.',
    'pinnedColumns is a list, or {start,end}. order lists the columns that come first. widths is {column:pixels}.',
    'page is {index,size} from 0 or {number,size} from 1. Edited rows stay where they are until reapply.',
  ].join('\n'),
  method: wholeInput,
  input: viewInput,
  run: (input, context) => change(context, input),
});

export const setSort = defineAnswer({
  name: 'setSort',
  takesTable: true,
  kind: 'view',
  description: 'Sort the view by one or more columns. Blanks come last. The stored order stays.',
  method: positional('specs'),
  input: v.strictObject({ specs: sortKeyList }),
  rephrase: ({ sort, ...rest }) => ({ specs: sort, ...rest }),
  run: ({ specs }, context) => change(context, { sort: specs }),
});

export const clearSort = defineAnswer({
  name: 'clearSort',
  takesTable: true,
  kind: 'view',
  description: 'Show the rows in their stored order.',
  method: wholeInput,
  input: v.strictObject({}),
  run: (_, context) => change(context, { sort: null }),
});

export const setFilter = defineAnswer({
  name: 'setFilter',
  takesTable: true,
  kind: 'view',
  description: 'Show only the rows that pass a condition; null shows all.',
  method: positional('where'),
  input: v.strictObject({ where: v.nullable(whereSchema) }),
  rephrase: ({ column, op, value, ...rest }) =>
    column === undefined ? rest : { where: { column, op, value }, ...rest },
  run: ({ where }, context) => change(context, { filter: where }),
});

export interface ViewMethods {
  setSort(specs: readonly SortKey[], options?: ReadOptions): OpResult;
  clearSort(options?: ReadOptions): OpResult;
  setFilter(where: Where | null, options?: ReadOptions): OpResult;
  setView(input: InputOf<typeof setView> & ReadOptions): AnswerOf<typeof setView>;
}
