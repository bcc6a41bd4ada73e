import { runToEnd, type Sliced } from '../base/slices.js';
import { recalculating } from '../formula/recalculate.js';
import { extendTotals, type MayRewrite } from '../formula/structure/extend-totals.js';
import { extendRules } from '../rules/attach.js';
import type { Edit } from '../store/edit.js';
import { findEnteredTables } from '../store/tables/find-entered.js';
import { adoptColumns, followHeaders, type Conceal } from '../store/tables/grow.js';
import { hasPivot } from './analysis/pivot-object.js';
import { uncoverEntries } from './layout/merges.js';
import { pivotCode } from './load-bodies.js';

/** Brings everything that is computed up to date with an edit's patches. Every write ends with this. */
export function* settling(edit: Edit): Sliced<void> {
  yield* recalculating(edit);
  if (!edit.workbook.sheets.some(hasPivot)) return;
  const { recomputePivots } = pivotCode.get();
  // Formulas may read pivots and pivots formulas, but without a circle no chain is longer than there are sheets.
  const { length } = edit.workbook.sheets;
  for (let round = 0; round <= length && (yield* recomputePivots(edit, round === length)); round++)
    yield* recalculating(edit);
}

/** {@link settling} in one go. */
export const settle = (edit: Edit): void => runToEnd(settling(edit));

/**
 * {@link settling} for what a caller has just entered, which tables grow to take in and take their names from. Agents are
 * told names and types, so those are inferred only from what `conceal` leaves.
 */
export function* settlingFresh(edit: Edit, conceal: Conceal, mayRewrite: MayRewrite): Sliced<void> {
  adoptColumns(edit, conceal);
  extendRules(edit);
  extendTotals(edit, mayRewrite);
  yield* settling(edit);
  const { length } = edit.patches;
  uncoverEntries(edit);
  findEnteredTables(edit, conceal);
  followHeaders(edit, () => conceal(edit.workbook) !== edit.workbook);
  if (edit.patches.length > length) yield* settling(edit);
}
