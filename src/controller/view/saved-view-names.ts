import { listViews, type SavedViews } from '../../operations/view/saved-views.js';
import { internalsOf } from '../controller.js';
import { callNow } from '../pipeline/run.js';
import type { GridController } from '../types.js';

/** The names of the saved views of the table that the person is in. Unlike `execute` it is synchronous, so that a menu can open at once. */
export function savedViewNames(controller: GridController): string[] {
  const { state, caller } = internalsOf(controller);
  const result = callNow(state, listViews, {}, caller);
  return result.ok ? (result.value as SavedViews).names : [];
}
