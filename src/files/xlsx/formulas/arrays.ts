import { loadedFunction } from '../../../formula/functions/loading.js';
import { positionOf } from '../../../formula/syntax/area-reference.js';
import { childrenOf, type Node } from '../../../formula/syntax/parse.js';
import { GIVE_ARRAYS } from './function-names.js';

function isMany(node: Node): boolean {
  if (node.kind === 'area') return !node.reference.isCell;
  if (node.kind === 'columns') return !node.reference.isThisRow || node.reference.columns.length !== 1;
  return (
    ['array', 'name', 'span', 'union', 'intersection'].includes(node.kind) ||
    (node.kind === 'unary' && node.operator === '#')
  );
}

function takesRange(name: string, at: number): boolean {
  const params = loadedFunction(name)?.params.filter(({ passing }) => passing !== 'frame') ?? [];
  const repeats = at >= params.length - 1 ? params.at(-1)?.repeats : undefined;
  const passing = (repeats ? repeats[(at - params.length + 1) % repeats.length] : params[at])?.passing;
  return passing !== undefined && passing !== 'scalar' && !/^(?:IFS?|IFERROR|IFNA|ROW|COLUMN)$/.test(name);
}

/** Whether several values meet an operator or a parameter that takes one. */
function worksOnArrays(node: Node): boolean {
  if (node.kind === 'chain') return node.operands.some(needsArrayFlag);
  if (node.kind === 'unary') return node.operator !== '@' && needsArrayFlag(node.operand);
  if (node.kind !== 'call') return node.kind === 'invoke';
  const name = node.name.toUpperCase();
  return (
    GIVE_ARRAYS.has(name) || node.args.some((arg, at) => (isMany(arg) && !takesRange(name, at)) || worksOnArrays(arg))
  );
}

/** Whether a file has to say that a formula works on arrays. Otherwise Excel takes one cell of each range. */
export function needsArrayFlag(node: Node): boolean {
  return isMany(node) || worksOnArrays(node);
}

/** These take ranges, and give at least as many rows. */
const KEEP_ROWS = /^(?:SORT|SORTBY|[HV]STACK|CHOOSECOLS|BYROW|MAP|SCAN)$/;

/** Whether a formula in a row gives a result for each row of `A:A` or `A2:A`, and starts too far down for those to fit in Excel. */
export function spillsPastLastRow(node: Node, row: number): boolean {
  const spills = (child: Node): boolean => spillsPastLastRow(child, row);
  if (node.kind === 'area') {
    const { top, bottom, isCell } = node.reference;
    return !isCell && !bottom && (top ? positionOf(top, row) : 0) < row;
  }
  if (node.kind === 'chain' || (node.kind === 'unary' && node.operator !== '@')) return childrenOf(node).some(spills);
  if (node.kind !== 'call') return false;
  const name = node.name.toUpperCase();
  return node.args.some((arg, at) => (KEEP_ROWS.test(name) || !takesRange(name, at)) && spills(arg));
}
