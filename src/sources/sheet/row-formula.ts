import { fail } from '../../base/failure.js';
import { parse, type Node } from '../../formula/syntax/parse.js';

/** They reach other cells, or tell where a row is, without a reference to show it. */
const POSITIONAL = new Set(['INDIRECT', 'OFFSET', 'ROW', 'CELL']);

function readsOwnRowOnly(node: Node): boolean {
  switch (node.kind) {
    case 'area':
      return false;
    case 'columns':
      return node.reference.isThisRow;
    case 'call':
      return !POSITIONAL.has(node.name.toUpperCase()) && node.args.every(readsOwnRowOnly);
    case 'invoke':
      return [node.callee, ...node.args].every(readsOwnRowOnly);
    case 'unary':
      return readsOwnRowOnly(node.operand);
    default:
      return !('operands' in node) || node.operands.every(readsOwnRowOnly);
  }
}

/** Refuses a formula that reads other rows. It is computed in the page, where most of them are missing. */
export function checkRowFormula(formula: string): void {
  if (readsOwnRowOnly(parse(formula, { row: 0, column: 0 }))) return;
  fail(
    'unsupported',
    "In a database's table, a formula can read only its own row, as [@name]. Get other figures with a query first.",
  );
}
