import { PAST_LAST_ROW, refusalsOf, rowsThatFit } from '../../../formula/excel/refusals.js';
import { FIRST_CELL } from '../../../formula/syntax/area-reference.js';
import { treeOf } from '../../../formula/syntax/parse.js';
import type { Sheet, SheetObject, Workbook } from '../../../store/workbook.js';
import type { WriteJob } from '../../types.js';

const RULES = new Map([
  ['validation', 'validation'],
  ['conditionalFormat', 'conditional format'],
]);

function refusedIn(formula: string): string | undefined {
  const root = treeOf(formula, FIRST_CELL);
  return root && (rowsThatFit(root).whenCut < 0 ? PAST_LAST_ROW : refusalsOf(root).at(0)?.what);
}

/** The workbook without the rules made here whose formulas Excel doesn't take. A rule has no value to stand in for it. */
export function withoutRefusedRules(workbook: Workbook, { notes }: WriteJob): Workbook {
  const isTaken = (object: SheetObject, { name }: Sheet): boolean => {
    const rule = 'source' in object && object.source ? undefined : RULES.get(object.kind);
    const refused = rule && object.formulas?.map(refusedIn).find(Boolean);
    if (!refused) return true;
    const message = `Not carried over: the ${rule} of ${object.ranges?.join(' ')}, as Excel doesn't take ${refused}.`;
    notes.push({ kind: 'left_out', message, sheet: name });
    return false;
  };
  const sheets = workbook.sheets.map((sheet) => ({
    ...sheet,
    objects: sheet.objects.filter((object) => isTaken(object, sheet)),
  }));
  return { ...workbook, sheets };
}
