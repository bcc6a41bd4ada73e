import { recalculate } from '../formula/recalculate.js';
import type { Edit } from '../store/edit.js';

/** Brings everything that is computed up to date with an edit's patches. Every write ends with this. */
export function settle(edit: Edit): void {
  recalculate(edit);
}
