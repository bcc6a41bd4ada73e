import type { Edit } from '../../store/edit.js';
import type { CellFormula, Sheet, SheetColumn } from '../../store/workbook.js';
import { findSheet } from '../../store/lookup.js';
import { writeArea, type Coordinate } from '../syntax/area-reference.js';
import { rewriteTokens, tokenize, type Token } from '../syntax/tokenize.js';
import { FormulaWrites } from './follow-cells.js';
import { formulaRenewer } from './rewriter.js';

/**
 * After the cells of some columns of `sheet` have been sorted. As in Excel, a formula that was moved reads its own sheet
 * as a copy of it would, but other sheets where it did before.
 */
export function followSort(edit: Edit, sheet: Sheet, columns: readonly SheetColumn[]): void {
  const { order } = edit.sheet(sheet.id);
  const isAway = (token: Token): boolean =>
    token.kind === 'area' && token.reference.sheet !== undefined && !findSheet([sheet], token.reference.sheet);
  const [writes, renew, known] = [new FormulaWrites(sheet.id), formulaRenewer(), new Map<CellFormula, Token[]>()];
  for (const { key, formulas } of columns) {
    formulas.forEach((formula, slot) => {
      const distance = formula.template.includes('!') ? order.rowOf(slot) - sheet.order.rowOf(slot) : 0;
      if (distance === 0) return;
      const tokens = known.get(formula) ?? tokenize(formula.template);
      known.set(formula, tokens);
      const held = (end?: Coordinate): Coordinate | undefined =>
        end && !end.isAbsolute ? { ...end, index: end.index - distance } : end;
      const template = rewriteTokens(tokens, (token) => {
        if (token.kind !== 'area' || !isAway(token)) return undefined;
        return writeArea({ ...token.reference, top: held(token.reference.top), bottom: held(token.reference.bottom) });
      });
      if (template !== formula.template) writes.add(key, slot, renew(formula, template));
    });
  }
  edit.applyAll(writes.finish());
}
