import type { Node, Operator } from './parse.js';

/** The two sides of a node whose last operator is a comparison. */
export function comparisonOf(node: Node): { operator: Operator; left: Node; right: Node } | undefined {
  if (node.kind !== 'chain') return undefined;
  const { operators, operands } = node;
  const last = operators.length - 1;
  if (!/^[<=>]/.test(operators[last])) return undefined;
  const left =
    last === 0 ? operands[0] : { ...node, operators: operators.slice(0, -1), operands: operands.slice(0, -1) };
  return { operator: operators[last], left, right: operands[last + 1] };
}
