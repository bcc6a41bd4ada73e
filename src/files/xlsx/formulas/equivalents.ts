// Other ways to write what Excel won't take.

import { LIMITS } from '../../../base/limits.js';
import { booleanFromText, numberFromText } from '../../../formula/coerce.js';
import {
  LONGEST_LITERAL,
  criteriaAt,
  plainCriterion,
  refusalsOf,
  type Refusal,
} from '../../../formula/excel/refusals.js';
import type { Anchor } from '../../../formula/syntax/area-reference.js';
import { treeOf, type Node, type NodeOf } from '../../../formula/syntax/parse.js';
import { tokenize, type Token } from '../../../formula/syntax/tokenize.js';
import { literalOf, textLiteral } from '../../../rules/literals.js';

export const TOO_LONG = `a formula of over ${LIMITS.charactersInFormula.toLocaleString('en')} characters`;
const ARGUMENTS_IN_GROUP = 200;
/** These give a number or an error, whatever they are given. */
const GIVE_NUMBERS = /^(?:YEAR|MONTH|DAY|HOUR|MINUTE|WEEKDAY|WEEKNUM|ISOWEEKNUM|LEN|ABS|INT|MOD|ROUND(?:UP|DOWN)?)$/i;

function joinedTexts(text: string): string {
  const pieces = [''];
  for (const character of text) {
    if (pieces[pieces.length - 1].length + character.length > LONGEST_LITERAL) pieces.push('');
    pieces[pieces.length - 1] += character;
  }
  return `(${pieces.map(textLiteral).join('&')})`;
}

function nestedCalls(name: string, args: readonly string[]): string {
  const groups = Array.from({ length: Math.ceil(args.length / ARGUMENTS_IN_GROUP) }, (_, i) =>
    args.slice(i * ARGUMENTS_IN_GROUP, (i + 1) * ARGUMENTS_IN_GROUP),
  );
  // A group of one empty argument would read as a call with none.
  const calls = groups.map((group) => `${name}(${group.join(',') || ','})`);
  return `${name.startsWith('COUNT') ? 'SUM' : name}(${calls.join(',')})`;
}

/** 1 for each item of an array that meets a criterion, and 0 for the others, by the rules of COUNTIF. */
function itemTest(text: string, node: Node, criterion: string | number | boolean): string {
  const items = node.kind === 'call' || node.kind === 'area' || node.kind === 'columns' ? text : `(${text})`;
  const [, sign = '', rest] = /^(<>|[<>]=?|=)?(.*)$/s.exec(String(criterion)) as RegExpExecArray;
  const target = typeof criterion === 'string' ? (booleanFromText(rest) ?? numberFromText(rest) ?? rest) : criterion;
  const written = literalOf(target);
  const kind = typeof target === 'string' ? 'TEXT' : typeof target === 'number' ? 'NUMBER' : 'LOGICAL';
  const compared = (operator: string): string => `IFERROR(IS${kind}(${items})*(${items}${operator}${written}),0)`;
  if (rest === '') {
    const blank = sign === '' ? `IFERROR(--(${items}=""),0)` : `--ISBLANK(${items})`;
    return sign === '<>' ? `(1-${blank})` : sign === '' || sign === '=' ? `(${blank})` : `(0*${blank})`;
  }
  if (sign === '<>') return `(1-${compared('=')})`;
  if (sign !== '' && sign !== '=') return compared(sign);
  if (kind !== 'NUMBER') return compared('=');
  // Text that spells the number counts too.
  const isNumeric = node.kind === 'call' && GIVE_NUMBERS.test(node.name);
  return `IFERROR(--(${isNumeric ? items : `(${items}&"")+0`}=${written}),0)`;
}

function testedItems({ name: written, args }: NodeOf<'call'>, texts: readonly string[]): string {
  const name = written.toUpperCase();
  const tests = criteriaAt(name, args.length).map((at) =>
    itemTest(texts[at - 1], args[at - 1], plainCriterion(args[at]) ?? ''),
  );
  if (name.startsWith('COUNT')) return `SUMPRODUCT(${tests.join('*')})`;
  const values = (name.endsWith('IF') && texts[2]) || texts[0];
  // A blank would count as 0, where it has to be passed over.
  const chosen = `IF(${tests.join('*')},IF(ISBLANK(${values}),"",${values}),"")`;
  return `${name.replace(/IFS?$/, '')}(${chosen})`;
}

/** The texts of the arguments of the call that starts at a token, and where the call ends. */
function argumentsFrom(tokens: readonly Token[], first: number): { texts: string[]; end: number } {
  const texts = [''];
  let depth = 0;
  for (const { text, start } of tokens.slice(first + 1)) {
    if (text === ')' || text === '}') depth--;
    if (depth === 0 && text === ')') return { texts: texts.map((argument) => argument.trim()), end: start + 1 };
    if (depth === 1 && text === ',') texts.push('');
    else if (depth > 0) texts[texts.length - 1] += text;
    if (text === '(' || text === '{') depth++;
  }
  throw new TypeError('A call that was parsed has no end.');
}

function remedied(text: string, { node, remedy }: Refusal, anchor?: Anchor): string {
  const tokens = tokenize(text, anchor);
  const first = tokens.findIndex(({ start }) => start === node.at);
  const replaced = (end: number, other: string): string => text.slice(0, node.at) + other + text.slice(end);
  if (node.kind === 'literal') return replaced(node.at + tokens[first].text.length, joinedTexts(String(node.value)));
  const [call, { texts, end }] = [node as NodeOf<'call'>, argumentsFrom(tokens, first)];
  return replaced(
    end,
    remedy === 'nest calls' ? nestedCalls(call.name.toUpperCase(), texts) : testedItems(call, texts),
  );
}

/** A formula in words that Excel takes, or else as it was, with what Excel doesn't take. */
export function equivalentOf(given: string, anchor?: Anchor): { text: string; root?: Node; refused?: string } {
  const original = treeOf(given, anchor);
  for (let [text, root] = [given, original]; root; root = treeOf(text, anchor)) {
    const refusals = refusalsOf(root);
    if (refusals.length === 0) return { text, root };
    const refused = refusals.find(({ remedy }) => !remedy)?.what;
    if (refused) return { text: given, root: original, refused };
    text = remedied(text, refusals[0], anchor);
    // A template is longer than the text that a file gets, which is measured there.
    if (text.length > 8 * LIMITS.charactersInFormula) break;
  }
  return { text: given, root: original, refused: original && refusalsOf(original)[0].what };
}
