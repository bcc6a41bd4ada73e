import * as v from 'valibot';
import { defineAnswer, defineWrite } from './define.js';
import { describedAs } from './input/fields.js';

export const undo = defineWrite({
  name: 'undo',
  isWorkbookWide: true,
  kind: 'write',
  input: v.strictObject({}),
  run: (_, { versions }) => versions.undo(),
});

export const redo = defineWrite({
  name: 'redo',
  isWorkbookWide: true,
  kind: 'write',
  input: v.strictObject({}),
  run: (_, { versions }) => versions.redo(),
});

export const snapshot = defineAnswer({
  name: 'snapshot',
  isWorkbookWide: true,
  kind: 'read',
  input: v.strictObject({}),
  run: (_, { controls }) => controls.snapshot(),
});

const handle = v.object({ id: v.string() });

export const restore = defineWrite({
  name: 'restore',
  isWorkbookWide: true,
  kind: 'destructive',
  input: v.strictObject({
    snapshot: describedAs(v.union([v.string(), handle]), { type: 'string', description: "The snapshot's id." }),
  }),
  run: (input, { versions }) =>
    void versions.restore(typeof input.snapshot === 'string' ? input.snapshot : input.snapshot.id),
});

const MOST_STEPS = 1000;

export const batch = defineWrite({
  name: 'batch',
  isWorkbookWide: true,
  kind: 'write',
  input: v.strictObject({
    steps: v.pipe(
      v.array(v.strictObject({ tool: v.string(), input: v.optional(describedAs(v.unknown(), { type: 'object' })) })),
      v.maxLength(MOST_STEPS),
    ),
  }),
  prepare: ({ steps }, { controls }) => controls.batch(steps),
  run(_, { versions }, results): { readonly results: unknown[] } {
    versions.merge();
    return { results };
  },
});
