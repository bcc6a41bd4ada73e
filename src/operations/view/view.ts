import * as v from 'valibot';
import { PLAIN_VIEW, type ViewSpec } from '../../query/view/view-types.js';
import { isForbidden } from '../../store/lookup.js';
import { isSameData } from '../../store/patches/transform.js';
import { defineAnswer, type Context } from '../define.js';
import { sortKeyList } from '../input/query-schema.js';
import { viewChanges } from './view-changes.js';
import { viewInput, type ViewInput } from './view-schema.js';
import { whereSchema } from '../input/where-schema.js';

export interface ViewAnswer {
  /** The parts of the view that are set. */
  readonly view: Partial<ViewSpec>;
  /** How many rows pass the filter and the search. */
  readonly rowCount: number;
  readonly page?: { readonly index: number; readonly count: number };
}

/** The parts of a view that differ from the plain one. What someone searched for may be a private value. */
export function partsSet({ byAgent, sheet }: Context, spec: ViewSpec): Partial<ViewSpec> {
  const isSearchHidden = spec.search !== '' && byAgent && sheet.columns.some(isForbidden);
  return Object.fromEntries(
    Object.entries(isSearchHidden ? { ...spec, search: '(hidden)' } : spec).filter(
      ([part, value]) => !isSameData(value, PLAIN_VIEW[part as keyof ViewSpec]),
    ),
  );
}

/** Changes parts of the view, and answers with what it then is. */
export function showView(context: Context, changes: Partial<ViewSpec>): ViewAnswer {
  context.controls.setView(changes);
  const { spec, rows } = context.view();
  rows.waitFor(0, 0);
  return { view: partsSet(context, spec), rowCount: rows.total, ...(spec.page && { page: rows.page }) };
}

function change(context: Context, input: Partial<ViewInput>): ViewAnswer {
  return showView(context, viewChanges(context, context.view().spec, input));
}

export const setView = defineAnswer({
  name: 'setView',
  kind: 'view',
  input: viewInput,
  run: (input, context) => change(context, input),
});

export const setSort = defineAnswer({
  name: 'setSort',
  kind: 'view',
  input: v.strictObject({ specs: sortKeyList }),
  rephrase: ({ sort, ...rest }) => ({ specs: sort, ...rest }),
  run: ({ specs }, context) => change(context, { sort: specs }),
});

export const clearSort = defineAnswer({
  name: 'clearSort',
  kind: 'view',
  input: v.strictObject({}),
  run: (_, context) => change(context, { sort: null }),
});

export const setFilter = defineAnswer({
  name: 'setFilter',
  kind: 'view',
  input: v.strictObject({ where: v.nullable(whereSchema) }),
  rephrase: ({ column, op, value, ...rest }) =>
    column === undefined ? rest : { where: { column, op, value }, ...rest },
  run: ({ where }, context) => change(context, { filter: where }),
});
