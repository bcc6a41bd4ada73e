import * as v from 'valibot';
import { defineAnswer, defineWrite } from '../define.js';
import { colour, describedAs } from '../input/fields.js';
import { bareWhereSchema } from '../input/where-schema.js';
import { lazyBodies } from '../load-bodies.js';

const condition = v.optional(bareWhereSchema);

export const addHighlight = defineWrite({
  name: 'addHighlight',
  takesTable: true,
  kind: 'write',
  effects: ['grid.set_object'],
  isNotable: true,
  description: 'Colour the rows (or only columns) that match where, live. scale or bar shades columns by value.',
  guide: [
    'Example: {where:"=[@price]<[@cost]",background:"#ffd6d6"}.',
    'scale is true, or two or three colours from lowest to highest. bar is true, or a colour. Both need columns. Values never change.',
  ].join('\n'),
  input: v.strictObject({
    where: condition,
    columns: v.optional(v.array(v.string())),
    background: v.optional(colour),
    color: v.optional(colour),
    bold: v.optional(v.boolean()),
    scale: v.optional(
      describedAs(v.union([v.boolean(), v.pipe(v.array(colour), v.minLength(2), v.maxLength(3))]), { type: 'boolean' }),
    ),
    bar: v.optional(describedAs(v.union([v.boolean(), colour]), { type: 'boolean' })),
  }),
  run: (input, context) => lazyBodies.get().runAddHighlight(input, context),
});

export const listVisuals = defineAnswer({
  name: 'listVisuals',
  kind: 'read',
  description: "List a sheet's charts, pictures, shapes and highlight rules, with their ids.",
  input: v.strictObject({}),
  run: (_, context) => ({ visuals: lazyBodies.get().visualsListed(context) }),
});

export const removeVisual = defineWrite({
  name: 'removeVisual',
  kind: 'write',
  effects: ['grid.set_object'],
  isNotable: true,
  description: 'Remove a chart, a picture, a shape or a highlight rule by its id, which grid_list_visuals gives.',
  input: v.strictObject({ id: v.string() }),
  run({ id }, context) {
    lazyBodies.get().requireVisual(context, id);
    context.edit.apply({ kind: 'object', sheetId: context.sheet.id, id });
    return undefined;
  },
});
