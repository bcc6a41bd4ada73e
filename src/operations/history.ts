import * as v from 'valibot';
import { defineAnswer, defineWrite } from './define.js';
import { describedAs } from './input/fields.js';
import type { Snapshot } from './define.js';
import { positional, type WriteOptions, type Written } from './method.js';

export const undo = defineWrite({
  name: 'undo',
  isWorkbookWide: true,
  kind: 'write',
  description: "Take back your own last change. Other people's changes stay.",
  method: positional(),
  input: v.strictObject({}),
  run: (_, { versions }) => versions.undo(),
});

export const redo = defineWrite({
  name: 'redo',
  isWorkbookWide: true,
  kind: 'write',
  description: 'Make your last undone change again.',
  method: positional(),
  input: v.strictObject({}),
  run: (_, { versions }) => versions.redo(),
});

export const snapshot = defineAnswer({
  name: 'snapshot',
  isWorkbookWide: true,
  kind: 'read',
  description: 'Get a small handle on the workbook as it is now, for grid_restore. It holds no data.',
  input: v.strictObject({}),
  run: (_, { controls }) => controls.snapshot(),
});

const handle = v.object({ id: v.string() });

export const restore = defineWrite({
  name: 'restore',
  isWorkbookWide: true,
  kind: 'destructive',
  description:
    "Bring the whole workbook back to a snapshot, as one step that can be undone. It also takes back other people's changes since.",
  method: positional('snapshot'),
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
  description: 'Run several tools as one step, each seeing what the earlier ones did. If one fails, nothing changes.',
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

export interface HistoryMethods {
  undo(): Written;
  redo(): Written;
  restore(snapshot: Snapshot | string, options?: WriteOptions): Written;
}
