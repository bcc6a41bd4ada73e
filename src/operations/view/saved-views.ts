import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import type { ViewSpec } from '../../query/view/view-types.js';
import { nearestNames, quote } from '../../values/names.js';
import { defineAnswer, type Context } from '../define.js';
import { showView } from './view.js';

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
  return fail('not_found', `This table has no saved view ${quote(name)}. ${advice}`, { nearest });
}

export const saveView = defineAnswer({
  name: 'saveView',
  takesTable: true,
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
  takesTable: true,
  kind: 'view',
  description: 'Show a saved view.',
  input: viewName,
  run: ({ name }, context) => showView(context, requireSavedView(context, name)),
});

export const deleteView = defineAnswer({
  name: 'deleteView',
  takesTable: true,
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
  takesTable: true,
  kind: 'read',
  description: "The names of the table's saved views.",
  input: v.strictObject({}),
  run: (_, context) => savedNames(context),
});
