import { runToEnd, type Sliced } from '../base/slices.js';
import { recalculating } from '../formula/recalculate.js';
import { extendTotals, type MayRewrite } from '../formula/structure/extend-totals.js';
import { isAttachment } from '../rules/attachment.js';
import type { Edit } from '../store/edit.js';
import { findEnteredTables } from '../store/tables/find-entered.js';
import { adoptColumns, followHeaders, type Conceal } from '../store/tables/grow.js';
import { hasPivot } from './analysis/pivot-object.js';
import { uncoverEntries } from './layout/merges.js';
import { upkeepCode } from './load-upkeep.js';
import type * as Upkeep from './upkeep.js';

/** That code, if the workbook needs it. The write that brings the first pivot or rule waits for it, so no later one has to. */
function upkeepFor({ workbook: { sheets } }: Edit): typeof Upkeep | undefined {
  return sheets.some((sheet) => hasPivot(sheet) || sheet.objects.some(isAttachment)) ? upkeepCode.get() : undefined;
}

/** Brings everything that is computed up to date with an edit's patches. Every write ends with this. */
export function* settling(edit: Edit): Sliced<void> {
  yield* recalculating(edit);
  const { recomputePivots } = upkeepFor(edit) ?? {};
  if (!recomputePivots) return;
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
  upkeepFor(edit)?.extendRules(edit);
  extendTotals(edit, mayRewrite);
  yield* settling(edit);
  const { length } = edit.patches;
  uncoverEntries(edit);
  findEnteredTables(edit, conceal);
  followHeaders(edit, () => conceal(edit.workbook) !== edit.workbook);
  if (edit.patches.length > length) yield* settling(edit);
}
