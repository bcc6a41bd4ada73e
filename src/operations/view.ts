import * as v from 'valibot';
import { fail } from '../failure.js';
import { sortByKeys } from '../query/view.js';
import { PLAIN_VIEW, type ViewSpec } from '../query/view-types.js';
import { isSameData } from '../store/transform.js';
import { nearestNames, quote } from '../values/names.js';
import { defineAnswer, defineWrite, type Context } from './define.js';
import { sortKeyList } from './query-schema.js';
import { viewChanges } from './view-changes.js';
import { viewInput, type ViewInput } from './view-schema.js';
import { whereSchema } from './where-schema.js';

export interface ViewAnswer {
  /** The parts of the view that are set. */
  readonly view: Partial<ViewSpec>;
  /** How many rows pass the filter and the search. */
  readonly rowCount: number;
  readonly page?: { readonly index: number; readonly count: number };
}

/** The parts of a view that differ from the plain one. */
export function partsSet(spec: ViewSpec): Partial<ViewSpec> {
  return Object.fromEntries(
    Object.entries(spec).filter(([part, value]) => !isSameData(value, PLAIN_VIEW[part as keyof ViewSpec])),
  );
}

function show(context: Context, changes: Partial<ViewSpec>): ViewAnswer {
  context.controls.setView(changes);
  const { spec, rows } = context.view();
  rows.waitFor(0, 0);
  return { view: partsSet(spec), rowCount: rows.total, ...(spec.page && { page: rows.page }) };
}

function change(context: Context, input: Partial<ViewInput>): ViewAnswer {
  return show(context, viewChanges(context, context.view().spec, input));
}

export const setView = defineAnswer({
  name: 'setView',
  kind: 'view',
  description:
    'Change the view, not the data. sort: [{columnId,direction}]; filter: as query\'s where; aggregations: {column:"sum"}; page: {index,size}. null clears filter or page; reset clears all.',
  guide: [
    'Each field that you give replaces that part of the view; the others stay. reset starts from the plain view.',
    'aggregations show on group rows, and with totals on a totals row: sum, avg, min, max, count, count_distinct, median.',
    'pinnedColumns is a list, or {start,end}. order lists the columns that come first. widths is {column:pixels}.',
    'page is {index,size} from 0 or {number,size} from 1. Edited rows stay where they are until reapply.',
  ].join('\n'),
  input: viewInput,
  run: (input, context) => change(context, input),
});

export const setSort = defineAnswer({
  name: 'setSort',
  kind: 'view',
  description: 'Sort the view by one or more columns. Blanks come last. The stored order stays.',
  input: v.strictObject({ specs: sortKeyList }),
  rephrase: ({ sort, ...rest }) => ({ specs: sort, ...rest }),
  run: ({ specs }, context) => change(context, { sort: specs }),
});

export const clearSort = defineAnswer({
  name: 'clearSort',
  kind: 'view',
  description: 'Show the rows in their stored order.',
  input: v.strictObject({}),
  run: (_, context) => change(context, { sort: null }),
});

export const setFilter = defineAnswer({
  name: 'setFilter',
  kind: 'view',
  description: 'Show only the rows that pass a condition; null shows all.',
  input: v.strictObject({ where: v.nullable(whereSchema) }),
  rephrase: ({ column, op, value, ...rest }) =>
    column === undefined ? rest : { where: { column, op, value }, ...rest },
  run: ({ where }, context) => change(context, { filter: where }),
});

export const applySort = defineWrite({
  name: 'applySort',
  kind: 'write',
  effects: ['grid.move_row'],
  description:
    "Store the rows in the order of the view's sort, or of the one given. Rows that a filter hides are sorted too.",
  guide: "As in Excel's sort, formulas move with their rows and references to those rows are not rewritten.",
  input: v.strictObject({ sort: v.optional(sortKeyList) }),
  run({ sort }, context) {
    const { sheet, edit, controls } = context;
    const { spec } = context.view();
    const keys = viewChanges(context, spec, { sort }).sort ?? spec.sort;
    if (keys.length === 0) fail('invalid_argument', "The view isn't sorted. Sort it first, or give sort.");
    const slots = sortByKeys(context, keys, sheet.order.slots);
    if (slots.some((slot, row) => slot !== sheet.order.slotAt(row)))
      edit.apply({ kind: 'orderRows', sheetId: sheet.id, slots, isMove: false });
    if (spec.sort.length > 0) controls.setView({ sort: [] });
    return undefined;
  },
});

const viewName = v.strictObject({ name: v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(200)) });

export interface SavedViews {
  readonly names: string[];
}

const savedNames = ({ controls }: Context): SavedViews => ({ names: [...controls.savedViews().keys()] });

function requireSavedView(context: Context, name: string): ViewSpec {
  const spec = context.controls.savedViews().get(name);
  if (spec) return spec;
  const nearest = nearestNames(name, savedNames(context).names);
  const advice = nearest.length > 0 ? `Use one of: ${nearest.map(quote).join(', ')}.` : 'Save one first.';
  return fail('not_found', `This sheet has no saved view ${quote(name)}. ${advice}`, { nearest });
}

export const saveView = defineAnswer({
  name: 'saveView',
  kind: 'view',
  description: 'Save the current view under a name, replacing any of that name.',
  input: viewName,
  run({ name }, context) {
    context.controls.saveView(name, context.view().spec);
    return savedNames(context);
  },
});

export const applyView = defineAnswer({
  name: 'applyView',
  kind: 'view',
  description: 'Show a saved view.',
  input: viewName,
  run: ({ name }, context) => show(context, requireSavedView(context, name)),
});

export const deleteView = defineAnswer({
  name: 'deleteView',
  kind: 'view',
  description: 'Forget a saved view.',
  input: viewName,
  run({ name }, context) {
    requireSavedView(context, name);
    context.controls.saveView(name, undefined);
    return savedNames(context);
  },
});

export const listViews = defineAnswer({
  name: 'listViews',
  kind: 'read',
  description: "The names of the sheet's saved views.",
  input: v.strictObject({}),
  run: (_, context) => savedNames(context),
});
