// Where Excel takes only a reference, though this engine takes an array too.

import { foldCase } from '../../values/compare.js';
import { ERRORS } from '../../values/scalar.js';
import { isFunctionName } from '../functions/loading.js';
import type { Node } from '../syntax/parse.js';

/** What LET has bound, by lower-case name: whether it is a reference. */
export type Bindings = ReadonlyMap<string, boolean>;

const RANGE_ARGUMENTS: readonly [names: RegExp, wantsRange: (index: number) => boolean][] = [
  [/^(?:COUNTIFS?|SUMIF|AVERAGEIF)$/, (index) => index % 2 === 0],
  [/^(?:SUM|AVERAGE|MIN|MAX)IFS$/, (index) => index === 0 || index % 2 === 1],
  [/^(?:COUNTBLANK|OFFSET|ROW|COLUMN|AREAS|ISFORMULA|FORMULATEXT|SHEETS)$/, (index) => index === 0],
  [/^(?:RANK(?:\.EQ|\.AVG)?|CELL|GETPIVOTDATA)$/, (index) => index === 1],
  [/^D(?:GET|COUNTA?|SUM|AVERAGE|MAX|MIN|PRODUCT|VARP?|STDEVP?)$/, (index) => index !== 1],
  [/^SUBTOTAL$/, (index) => index > 0],
];
/** From this number on, the functions of AGGREGATE take an array and a rank. */
const FIRST_RANKED = 14;

/** The arguments of a call that must be references. */
export function rangeArguments(name: string, args: readonly Node[]): readonly Node[] {
  const [first] = args;
  if (name === 'AGGREGATE') return first?.kind === 'literal' && Number(first.value) < FIRST_RANKED ? args.slice(2) : [];
  const wantsRange = RANGE_ARGUMENTS.find(([names]) => names.test(name))?.[1];
  return wantsRange ? args.filter((_, index) => wantsRange(index)) : [];
}

/** The bindings under which each argument of a LET is read. */
export function bindingsOfLet(args: readonly Node[], outer: Bindings): Bindings[] {
  let bindings = outer;
  return args.map((arg, at) => {
    const [before, name] = [bindings, args[at - 1]];
    if (at % 2 === 1 && name.kind === 'name')
      bindings = new Map(before).set(foldCase(name.name), isReference(arg, before));
    return before;
  });
}

function givesReference(name: string, args: readonly Node[], bindings: Bindings): boolean {
  const all = (isResult: (index: number) => boolean): boolean =>
    args.every((arg, index) => !isResult(index) || isReference(arg, bindings));
  if (/^(?:INDEX|TAKE|DROP|TRIMRANGE)$/.test(name)) return all((index) => index === 0);
  if (name === 'IF' || name === 'CHOOSE') return all((index) => index > 0);
  if (name === 'IFS') return all((index) => index % 2 === 1);
  if (name === 'SWITCH') return all((index) => index > 0 && (index % 2 === 0 || index === args.length - 1));
  if (name === 'XLOOKUP') return all((index) => index === 2);
  if (name === 'LET')
    return args.slice(-1).every((body) => isReference(body, bindingsOfLet(args, bindings)[args.length - 1]));
  return name === 'OFFSET' || name === 'INDIRECT' || !isFunctionName(name);
}

/** Whether Excel takes this for a reference. A defined name, and what a LAMBDA gives, pass for one. */
export function isReference(node: Node, bindings: Bindings): boolean {
  switch (node.kind) {
    case 'literal':
      return node.value === ERRORS.ref;
    case 'array':
    case 'chain':
      return false;
    case 'unary':
      return node.operator === '#' || (node.operator === '@' && isReference(node.operand, bindings));
    case 'name':
      return bindings.get(foldCase(node.name)) ?? true;
    case 'call':
      return givesReference(node.name.toUpperCase(), node.args, bindings);
    default:
      return true;
  }
}
