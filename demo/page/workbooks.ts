import type { GridController } from '../../src/controller/types.js';
import { caption, chat, grid, progress } from './elements.js';
import { SAMPLES, type SampleName } from './samples.js';
import type { Sample } from './samples/sample.js';

/** Kept, so that looking at another sample loses no work. */
const workbooks = new Map<SampleName, Promise<GridController>>();
let wanted: SampleName;

/** Puts a sample in the grid, unless another is asked for while it is being generated. */
export async function showSample(name: SampleName): Promise<void> {
  wanted = name;
  caption.textContent = 'Generating…';
  const workbook = workbooks.get(name) ?? generate(SAMPLES[name]);
  workbooks.set(name, workbook);
  const controller = await workbook;
  if (wanted !== name) return;
  // The chat keeps a conversation for each id.
  grid.id = name;
  // A controller keeps what it was last told, and the options may have changed since.
  controller.setPolicy({ readOnly: grid.readonly, approval: grid.approval ?? undefined });
  grid.controller = controller;
  caption.textContent = SAMPLES[name].caption;
  offerPrompts();
}

async function generate(sample: Sample): Promise<GridController> {
  const controller = await sample.create((fraction) =>
    Object.assign(progress, { value: fraction, hidden: fraction === 1 }),
  );
  for (const type of ['sheet.activated', 'transaction.committed', 'catalog.changed'] as const)
    controller.on(type, offerPrompts);
  return controller;
}

function offerPrompts(): void {
  const { policy } = grid.controller;
  const prompts = SAMPLES[grid.id as SampleName].prompts[grid.controller.getSchema().sheet];
  chat.suggestions = prompts && [...(policy.readOnly ? [] : prompts.changes), ...prompts.questions];
}
