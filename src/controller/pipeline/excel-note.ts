import { PAST_LAST_ROW, isFromFile, refusalsOf, rowsThatFit } from '../../formula/excel/refusals.js';
import { FIRST_CELL, type Anchor } from '../../formula/syntax/area-reference.js';
import { treeOf } from '../../formula/syntax/parse.js';
import { columnByKey, sheetById } from '../../store/lookup.js';
import type { Patch } from '../../store/patches/patch.js';
import type { CellFormula, Workbook } from '../../store/workbook.js';

/** A formula, and the last row that it stands in. A template has no anchor. */
type Entered = readonly [text: string | undefined, anchor: Anchor | undefined, lastRow: number];

/** Formulas are read from the workbook and not from the patch, since the caller may not be allowed to see them all. */
function enteredBy(patch: Patch, workbook: Workbook): Entered[] {
  if (patch.kind === 'name') return [[patch.definition?.formula, FIRST_CELL, 0]];
  const sheet = 'sheetId' in patch ? sheetById(workbook, patch.sheetId) : undefined;
  if (!sheet) return [];
  const ofFields = (key: string): Entered[] =>
    Object.values(columnByKey(sheet, key)?.fields ?? {}).map(({ formula }) => [formula, FIRST_CELL, 0]);
  if (patch.kind === 'addColumns') return patch.columns.flatMap(({ key }) => ofFields(key));
  if (patch.kind === 'field' || (patch.kind === 'updateField' && patch.changes.formula))
    return ofFields(patch.columnKey);
  if (patch.kind !== 'formulas') return [];
  const formulas = columnByKey(sheet, patch.columnKey)?.formulas;
  const lastRows = new Map<CellFormula, number>();
  const rows = sheet.order.rowsOf(patch.slots);
  for (let i = 0; i < rows.length; i++) {
    const formula = formulas?.get(sheet.order.slotAt(rows[i]));
    while (i + 1 < rows.length && formulas?.get(sheet.order.slotAt(rows[i + 1])) === formula) i++;
    if (formula && !isFromFile(formula)) lastRows.set(formula, rows[i]);
  }
  return Array.from(lastRows, ([{ template }, row]) => [template, undefined, row]);
}

/** What the author of a formula should know if it works here and Excel won't take it. */
export function excelNote(patches: readonly Patch[], workbook: Workbook): string | undefined {
  let rewritten: string | undefined;
  for (const [text, anchor, row] of patches.flatMap((patch) => enteredBy(patch, workbook))) {
    const root = text === undefined ? undefined : treeOf(text, anchor);
    if (!root) continue;
    const [refusals, { asWritten, whenCut }] = [refusalsOf(root), rowsThatFit(root)];
    const lost = row > whenCut ? PAST_LAST_ROW : refusals.find(({ remedy }) => !remedy)?.what;
    if (lost) return `Excel doesn't take ${lost}, so an XLSX file will hold this formula's value only.`;
    rewritten ??= row > asWritten ? PAST_LAST_ROW : refusals.at(0)?.what;
  }
  return rewritten && `Excel doesn't take ${rewritten}, so an XLSX file will hold an equivalent formula.`;
}
