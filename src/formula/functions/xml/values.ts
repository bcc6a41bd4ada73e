// The values, operators and functions of XPath 1.0.

import { reserveText, spend } from '../../runtime.js';
import type { XmlNode } from './document.js';

export type PathValue = readonly XmlNode[] | string | number | boolean;

/** The node that an expression is about, and its place among those being tested. */
export interface Focus {
  readonly node: XmlNode;
  readonly position: number;
  readonly size: number;
}

export const isNodes = (value: PathValue): value is readonly XmlNode[] => typeof value === 'object';

function textOf(value: PathValue): string {
  const text = isNodes(value) ? (value.at(0)?.text ?? '') : String(value);
  return (spend(text.length), text);
}

export function numberOf(value: PathValue): number {
  if (typeof value === 'number' || typeof value === 'boolean') return Number(value);
  const text = textOf(value).trim();
  return /^-?(?:\d+(?:\.\d*)?|\.\d+)$/.test(text) ? Number(text) : NaN;
}

export const holds = (value: PathValue): boolean => (isNodes(value) ? value.length > 0 : Boolean(value));

type Binary = (a: PathValue, b: PathValue) => PathValue;

/** A comparison with nodes holds if it does for any of them. */
function comparison(test: (a: PathValue, b: PathValue) => boolean): Binary {
  const itemsOf = (value: PathValue, other: PathValue): PathValue[] =>
    !isNodes(value) ? [value] : typeof other === 'boolean' ? [holds(value)] : value.map(({ text }) => text);
  return (a, b) => {
    const [left, right] = [itemsOf(a, b), itemsOf(b, a)];
    spend(left.length * right.length * 8);
    return left.some((x) => right.some((y) => test(x, y)));
  };
}

function isEqual(a: PathValue, b: PathValue): boolean {
  if (typeof a === 'boolean' || typeof b === 'boolean') return holds(a) === holds(b);
  return typeof a === 'number' || typeof b === 'number' ? numberOf(a) === numberOf(b) : a === b;
}

const numeric =
  <T>(apply: (a: number, b: number) => T) =>
  (a: PathValue, b: PathValue): T =>
    apply(numberOf(a), numberOf(b));

/** From the loosest binding to the tightest. */
export const OPERATORS: readonly ReadonlyMap<string, Binary>[] = (
  [
    { or: (a, b) => holds(a) || holds(b) },
    { and: (a, b) => holds(a) && holds(b) },
    { '=': comparison(isEqual), '!=': comparison((a, b) => !isEqual(a, b)) },
    {
      '<': comparison(numeric((a, b) => a < b)),
      '<=': comparison(numeric((a, b) => a <= b)),
      '>': comparison(numeric((a, b) => a > b)),
      '>=': comparison(numeric((a, b) => a >= b)),
    },
    { '+': numeric((a, b) => a + b), '-': numeric((a, b) => a - b) },
    { '*': numeric((a, b) => a * b), div: numeric((a, b) => a / b), mod: numeric((a, b) => a % b) },
  ] as Record<string, Binary>[]
).map((level) => new Map(Object.entries(level)));

/** With no arguments, a function is given the node in focus. */
type PathFunction = (args: readonly PathValue[], focus: Focus) => PathValue;

const onTexts =
  (apply: (...texts: string[]) => PathValue): PathFunction =>
  (args) =>
    apply(...args.map(textOf));

const nodesIn = (value: PathValue): readonly XmlNode[] => (isNodes(value) ? value : []);

function substring([text, start = NaN, length = Infinity]: readonly PathValue[]): string {
  const from = Math.round(numberOf(start)) - 1;
  const to = from + Math.round(numberOf(length));
  return to > Math.max(0, from) ? textOf(text).slice(Math.max(0, from), to) : '';
}

export const FUNCTIONS = new Map(
  Object.entries<PathFunction>({
    last: (_, { size }) => size,
    position: (_, { position }) => position,
    count: ([nodes]) => nodesIn(nodes).length,
    name: ([nodes]) => nodesIn(nodes).at(0)?.name ?? '',
    'local-name': ([nodes]) => nodesIn(nodes).at(0)?.name.replace(/.*:/, '') ?? '',
    sum: ([nodes]) => nodesIn(nodes).reduce((sum, node) => sum + numberOf([node]), 0),
    not: ([value]) => !holds(value),
    boolean: ([value]) => holds(value),
    true: () => true,
    false: () => false,
    number: ([value]) => numberOf(value),
    floor: ([value]) => Math.floor(numberOf(value)),
    ceiling: ([value]) => Math.ceil(numberOf(value)),
    round: ([value]) => Math.round(numberOf(value)),
    substring,
    string: onTexts((text) => text),
    concat: onTexts((...texts) => (reserveText(texts.reduce((sum, { length }) => sum + length, 0)), texts.join(''))),
    contains: onTexts((text, part = '') => text.includes(part)),
    'starts-with': onTexts((text, part = '') => text.startsWith(part)),
    'string-length': onTexts(({ length }) => length),
    'substring-before': onTexts((text, part = '') => text.slice(0, Math.max(0, text.indexOf(part)))),
    'substring-after': onTexts((text, part = '') =>
      text.includes(part) ? text.slice(text.indexOf(part) + part.length) : '',
    ),
    'normalize-space': onTexts((text) => text.trim().replace(/\s+/g, ' ')),
    translate: onTexts((text, from = '', to = '') =>
      text.replace(/[^]/g, (it) => (from.includes(it) ? to.charAt(from.indexOf(it)) : it)),
    ),
  }),
);
