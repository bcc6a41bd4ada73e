import { loadedFunction } from '../../../formula/functions/loading.js';
import type { Node } from '../../../formula/syntax/parse.js';
import { GIVE_ARRAYS } from './function-names.js';

function isMany(node: Node): boolean {
  if (node.kind === 'area') return !node.reference.isCell;
  if (node.kind === 'columns') return !node.reference.isThisRow || node.reference.columns.length !== 1;
  return (
    ['array', 'name', 'span', 'union', 'intersection'].includes(node.kind) ||
    (node.kind === 'unary' && node.operator === '#')
  );
}

/** Whether several values meet an operator or a parameter that takes one. */
function worksOnArrays(node: Node): boolean {
  if (node.kind === 'chain') return node.operands.some(needsArrayFlag);
  if (node.kind === 'unary') return node.operator !== '@' && needsArrayFlag(node.operand);
  if (node.kind !== 'call') return node.kind === 'invoke';
  const name = node.name.toUpperCase();
  const params = loadedFunction(name)?.params.filter(({ passing }) => passing !== 'frame') ?? [];
  const takesRange = (at: number): boolean => {
    const repeats = at >= params.length - 1 ? params.at(-1)?.repeats : undefined;
    const passing = (repeats ? repeats[(at - params.length + 1) % repeats.length] : params[at])?.passing;
    return passing !== undefined && passing !== 'scalar' && !/^(?:IFS?|IFERROR|IFNA|ROW|COLUMN)$/.test(name);
  };
  return GIVE_ARRAYS.has(name) || node.args.some((arg, at) => (isMany(arg) && !takesRange(at)) || worksOnArrays(arg));
}

/** Whether a file has to say that a formula works on arrays. Otherwise Excel takes one cell of each range. */
export function needsArrayFlag(node: Node): boolean {
  return isMany(node) || worksOnArrays(node);
}
