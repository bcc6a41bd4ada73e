import * as v from 'valibot';
import { defineAnswer } from '../define.js';
import { cellValue, describedAs } from '../input/fields.js';
import { lazyBodies } from '../load-bodies.js';

export const trace = defineAnswer({
  name: 'trace',
  kind: 'read',
  isNotable: true,
  description:
    'The cells that a cell reads (precedents) or that read it (dependents), up to depth steps away (default 1).',
  input: v.strictObject({
    cell: v.string(),
    direction: v.optional(v.picklist(['precedents', 'dependents']), 'precedents'),
    depth: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)), 1),
  }),
  run: (input, context) => lazyBodies.get().runTrace(input, context),
});

export const audit = defineAnswer({
  name: 'audit',
  kind: 'read',
  isNotable: true,
  description:
    'Find likely mistakes on all sheets, or in a range: numbers typed over formulas, formulas unlike their neighbours, ' +
    'sums that stop short or count twice, numbers as text, and where errors arise.',
  input: v.strictObject({ range: v.optional(v.string()) }),
  run: (input, context) => lazyBodies.get().runAudit(input, context),
});

export const whatIf = defineAnswer({
  name: 'whatIf',
  kind: 'read',
  isNotable: true,
  description:
    'What the cells of read would be if others held the values of set, such as {"B2": 0.5}. Nothing changes.',
  input: v.strictObject({
    set: describedAs(v.record(v.string(), cellValue), { type: 'object' }),
    read: v.array(v.string()),
  }),
  run: (input, context) => lazyBodies.get().runWhatIf(input, context),
});

export const goalSeek = defineAnswer({
  name: 'goalSeek',
  kind: 'read',
  isNotable: true,
  description: 'The number that the cell "by" must hold for the formula in cell to give value. Nothing changes.',
  input: v.strictObject({ cell: v.string(), value: v.pipe(v.number(), v.finite()), by: v.string() }),
  run: (input, context) => lazyBodies.get().runGoalSeek(input, context),
});
