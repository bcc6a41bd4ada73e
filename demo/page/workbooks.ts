import type { GridController } from '../../src/controller/types.js';
import { caption, chat, grid, progress } from './elements.js';
import { isWorkedOn, noteShown, noteWork } from './memory.js';
import { SAMPLES, type SampleName } from './samples.js';

/** Kept, so that looking at another sample loses no work. */
const workbooks = new Map<SampleName, Promise<GridController>>();
let wanted: SampleName;

/** Puts a sample in the grid, unless another is asked for while it is being generated. */
export async function showSample(name: SampleName): Promise<void> {
  wanted = name;
  caption.textContent = 'Generating…';
  const workbook = workbooks.get(name) ?? generate(name);
  workbooks.set(name, workbook);
  const controller = await workbook;
  if (wanted !== name) return;
  // The chat keeps a conversation for each id.
  grid.id = name;
  // A controller keeps what it was last told, and the options may have changed since.
  controller.setPolicy({ readOnly: grid.readonly, approval: grid.approval ?? undefined });
  grid.controller = controller;
  keepWork();
  noteShown(name);
  caption.textContent = SAMPLES[name].caption;
  offerPrompts();
}

/** Puts the shown sample back as it was generated, in a step that can be undone. */
export async function startAfresh(): Promise<void> {
  const [{ controller }, name] = [grid, grid.id as SampleName];
  const { fromJSON, toJSON } = await import('../../src/entries/files.js');
  const result = await fromJSON(controller, toJSON(await SAMPLES[name].create(showProgress)));
  if (wanted === name) caption.textContent = result.ok ? 'Started afresh. Undo brings your work back.' : result.message;
}

function keepWork(): void {
  const name = grid.id as SampleName;
  grid.persist = SAMPLES[name].isLarge && !isWorkedOn(name) ? undefined : `demo ${name}`;
}

function showProgress(fraction: number): void {
  Object.assign(progress, { value: fraction, hidden: fraction === 1 });
}

async function generate(name: SampleName): Promise<GridController> {
  const controller = await SAMPLES[name].create(showProgress);
  for (const type of ['transaction.committed', 'draft.changed'] as const)
    controller.on(type, () => {
      noteWork(name);
      keepWork();
    });
  for (const type of ['sheet.activated', 'transaction.committed', 'catalog.changed'] as const)
    controller.on(type, offerPrompts);
  return controller;
}

function offerPrompts(): void {
  const { policy } = grid.controller;
  const prompts = SAMPLES[grid.id as SampleName].prompts[grid.controller.getSchema().sheet];
  chat.suggestions = prompts && [...(policy.readOnly ? [] : prompts.changes), ...prompts.questions];
}
