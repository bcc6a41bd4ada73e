// What this engine computes and Excel won't load. With one of these in a cell, Excel offers to repair the file.

import type { CellFormula } from '../../store/workbook.js';
import { foldCase } from '../../values/compare.js';
import { isError, type Scalar } from '../../values/scalar.js';
import { EXCEL_ROWS, type AreaReference, type Coordinate } from '../syntax/area-reference.js';
import { childrenOf, type Node, type NodeOf } from '../syntax/parse.js';
import { bindingsOfLet, isReference, rangeArguments, type Bindings } from './ranges.js';

export const EXCEL_ERRORS = new Set(['#NULL!', '#DIV/0!', '#VALUE!', '#REF!', '#NAME?', '#NUM!', '#N/A']);
export const LONGEST_LITERAL = 255;
const [SMALLEST_NUMBER, LARGEST_NUMBER] = [2.2250738585072e-308, 9.99999999999999e307];

/** A part of a formula that Excel won't take. */
export interface Refusal {
  readonly node: Node;
  /** Follows "Excel doesn't take". */
  readonly what: string;
  /** How to write the same in a way that it takes, if there is one. */
  readonly remedy?: 'join texts' | 'nest calls' | 'test items';
}

const CONDITIONAL = /^(?:(?:COUNT|SUM|AVERAGE)IFS?|(?:MIN|MAX)IFS)$/;

/** The positions of a conditional aggregate's criteria. Each tests the argument before it. */
export function criteriaAt(name: string, count: number): number[] {
  const first = name.endsWith('IF') || name === 'COUNTIFS' ? 1 : 2;
  return Array.from({ length: Math.floor((count - first + 1) / 2) }, (_, i) => first + 2 * i);
}

/** The value of a criterion that is spelled out and has no wildcard. Any other can mean too many things. */
export function plainCriterion(node: Node): string | number | boolean | undefined {
  if (node.kind === 'unary' && node.operator === '-' && node.operand.kind === 'literal')
    return typeof node.operand.value === 'number' ? -node.operand.value : undefined;
  if (node.kind !== 'literal' || typeof node.value === 'object') return undefined;
  return /[*?~#]/.test(String(node.value)) ? undefined : node.value;
}

function refusedValue(value: Scalar): string | undefined {
  if (isError(value)) return EXCEL_ERRORS.has(value.code) ? undefined : `${value.code} in a formula`;
  if (typeof value === 'string')
    return value.length > LONGEST_LITERAL ? `a text of over ${LONGEST_LITERAL} characters in a formula` : undefined;
  const size = Math.abs(Number(value));
  return size > LARGEST_NUMBER || (size > 0 && size < SMALLEST_NUMBER) ? `the number ${size}` : undefined;
}

function refusalsOfCall(node: NodeOf<'call'>, bindings: Bindings): Refusal[] {
  const [name, { args }] = [node.name.toUpperCase(), node];
  const most = /^(?:CONCAT|TEXTJOIN|[HV]STACK|CHOOSE(?:ROWS|COLS)|SWITCH|LET|LAMBDA|MAP)$/.test(name) ? 253 : 255;
  if (args.length > most) {
    const remedy = /^(?:SUM|COUNTA?|CONCAT(?:ENATE)?|[HV]STACK)$/.test(name) ? 'nest calls' : undefined;
    return [{ node, what: `over ${most} arguments in ${name}`, remedy }];
  }
  if (name === 'LET') {
    const names = args
      .slice(0, -1)
      .flatMap((arg, at) => (at % 2 === 0 && arg.kind === 'name' ? foldCase(arg.name) : []));
    return new Set(names).size < names.length ? [{ node, what: 'the same name twice in one LET' }] : [];
  }
  if (rangeArguments(name, args).every((arg) => isReference(arg, bindings))) return [];
  const isPlain =
    CONDITIONAL.test(name) && criteriaAt(name, args.length).every((at) => plainCriterion(args[at]) !== undefined);
  return [{ node, what: `an array where ${name} wants a range`, remedy: isPlain ? 'test items' : undefined }];
}

function ownRefusals(node: Node, bindings: Bindings): Refusal[] {
  if (node.kind === 'call') return refusalsOfCall(node, bindings);
  if (node.kind === 'literal' || node.kind === 'array') {
    const what = (node.kind === 'array' ? node.rows.flat() : [node.value]).map(refusedValue).find(Boolean);
    const isText = node.kind === 'literal' && typeof node.value === 'string';
    return what ? [{ node, what, remedy: isText ? 'join texts' : undefined }] : [];
  }
  const wantsRanges = node.kind === 'unary' ? node.operator === '#' : 'operands' in node && node.kind !== 'chain';
  return wantsRanges && !childrenOf(node).every((operand) => isReference(operand, bindings))
    ? [{ node, what: 'a value beside an operator on ranges' }]
    : [];
}

/** The parts of a formula that Excel won't take, outer ones first. */
export function refusalsOf(node: Node, bindings: Bindings = new Map()): Refusal[] {
  const scopes = node.kind === 'call' && node.name.toUpperCase() === 'LET' ? bindingsOfLet(node.args, bindings) : [];
  const found = ownRefusals(node, bindings);
  childrenOf(node).forEach((child, at) => found.push(...refusalsOf(child, scopes[at] ?? bindings)));
  return found;
}

export const PAST_LAST_ROW = `a reference past row ${EXCEL_ROWS.toLocaleString('en')}`;
/** These give the same whether or not a range goes on through blank rows. */
const PASS_OVER_BLANKS = /^(?:SUM|COUNTA?|AVERAGE|MIN|MAX|MEDIAN|PRODUCT|SUBTOTAL|LARGE|SMALL|VLOOKUP|MATCH|SUMIF)$/i;

/** The last rows in which a formula can stand before one of its references passes Excel's last row. */
export interface RowsThatFit {
  readonly asWritten: number;
  /** With those ranges cut at Excel's last row for which that changes nothing. */
  readonly whenCut: number;
}

function lastRowFor(end: Coordinate | undefined): number {
  if (!end || (end.isAbsolute && end.index < EXCEL_ROWS)) return Infinity;
  return end.isAbsolute ? -1 : EXCEL_ROWS - 1 - end.index;
}

export function rowsThatFit(root: Node): RowsThatFit {
  const fit = { asWritten: Infinity, whenCut: Infinity };
  const note = ({ top, bottom }: AreaReference, mayBeCut: boolean): void => {
    const both = Math.min(lastRowFor(top), lastRowFor(bottom));
    fit.asWritten = Math.min(fit.asWritten, both);
    fit.whenCut = Math.min(fit.whenCut, mayBeCut ? lastRowFor(top) : both);
  };
  const visit = (node: Node, mayBeCut: boolean): void => {
    if (node.kind === 'area') note(node.reference, mayBeCut);
    for (const child of childrenOf(node)) visit(child, node.kind === 'call' && PASS_OVER_BLANKS.test(node.name));
  };
  visit(root, false);
  return fit;
}

/** A formula that came from a file goes back with its text, whatever is in it. */
export function isFromFile(formula: Omit<CellFormula, 'template'>): boolean {
  return Boolean(formula.isLegacy || formula.isVerbatim || formula.isDynamicArray || formula.array);
}
