import { findColumn } from '../store/lookup.js';
import type { Slots } from '../store/rows/slots.js';
import { findCoded } from '../store/vectors/cells.js';
import { isDateType, type ColumnType } from '../values/scalar.js';
import { typeOfNode } from './result-type.js';
import { tableNamedBy, type FormulaScope } from './scope.js';
import { FIRST_CELL } from './syntax/area-reference.js';
import { childrenOf, parse, type Node } from './syntax/parse.js';
import { rewriteTokens, tokenize, withEqualsSign } from './syntax/tokenize.js';
import { comparisonOf } from './syntax/comparison.js';

/** Below any number that a cell holds. By Excel's rule text is above them all. */
const LOWEST = '-9.99999999999999E+307';

const isFigure = (type: ColumnType | undefined): boolean => type === 'number' || isDateType(type ?? 'any');

/** The references under `node` that a comparison with a number or a date asks to be the greater side. */
function greaterSides(node: Node, scope: FormulaScope): Node[] {
  const inner = childrenOf(node).flatMap((child) => greaterSides(child, scope));
  const comparison = comparisonOf(node);
  if (!comparison || !/^[<>]=?$/.test(comparison.operator)) return inner;
  const { operator, left, right } = comparison;
  const [greater, lesser] = operator.startsWith('>') ? [left, right] : [right, left];
  const isOneCell =
    greater.kind === 'columns' ? greater.reference.isThisRow : greater.kind === 'area' && greater.reference.isCell;
  const [own, other] = [typeOfNode(greater, scope), typeOfNode(lesser, scope)];
  return isOneCell && (isFigure(other) || (isFigure(own) && other === undefined)) ? [...inner, greater] : inner;
}

/** False where a reference surely finds no text in these rows, which keeps the condition on the fast path. */
function mayFindText(node: Node, scope: FormulaScope, slots: Slots): boolean {
  if (node.kind !== 'columns' || tableNamedBy(node.reference, scope) !== scope.table) return true;
  const column = findColumn(scope.table.columns, node.reference.columns[0]);
  return !column || findCoded(column.values.gather(slots), (value) => typeof value === 'string') >= 0;
}

/**
 * A well-written condition in which stray text, such as "N/A" among numbers, is neither above nor below a number. By Excel's
 * rule `[@qty]>1` would pass that row, and have it updated or deleted.
 */
export function withTextUnordered(text: string, scope: FormulaScope, slots: Slots): string {
  if (!/[<>]/.test(text)) return text;
  const formula = withEqualsSign(text);
  const sides = greaterSides(parse(formula, FIRST_CELL), scope).filter((node) => mayFindText(node, scope, slots));
  if (sides.length === 0) return text;
  return rewriteTokens(tokenize(formula, FIRST_CELL), ({ start, text: reference }) =>
    sides.some(({ at }) => at === start) ? `IF(ISTEXT(${reference}),${LOWEST},${reference})` : undefined,
  );
}
