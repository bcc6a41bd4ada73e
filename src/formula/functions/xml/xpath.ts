// XPath 1.0, evaluated here so that every step is charged to the formula's budget.

import { ERRORS } from '../../../values/scalar.js';
import { raise, spend } from '../../runtime.js';
import type { XmlNode } from './document.js';
import { FUNCTIONS, OPERATORS, holds, isNodes, numberOf, type Focus, type PathValue } from './values.js';

type Path = (focus: Focus) => PathValue;
type Step = (nodes: readonly XmlNode[]) => XmlNode[];
type Axis = (node: XmlNode, all: readonly XmlNode[]) => XmlNode[];

const STEPS_PER_NODE = 32;
const TOKEN =
  /"[^"]*"|'[^']*'|\d+\.?\d*|\.\d+|[\p{L}_][\p{L}\p{N}_.-]*(?::[\p{L}_][\p{L}\p{N}_.-]*)?|\/\/|::|\.\.|[<>!]=|\S/gu;
const STARTS_STEP = /^(?:[\p{L}_@*]|\.\.?$)/u;

function between(all: readonly XmlNode[], start: number, end: number, parent?: XmlNode): XmlNode[] {
  spend((end - start) * STEPS_PER_NODE);
  return all.slice(start, end).filter((node) => node.kind !== 'attribute' && (!parent || node.parent === parent));
}

function ancestors(node: XmlNode): XmlNode[] {
  const found: XmlNode[] = [];
  for (let { parent } = node; parent; parent = parent.parent) found.push(parent);
  return found;
}

/** Each gives its nodes from the nearest on. */
const AXES = new Map(
  Object.entries<Axis>({
    self: (node) => [node],
    parent: ({ parent }) => (parent ? [parent] : []),
    child: (node, all) => between(all, node.start + 1, node.end, node),
    attribute: (node, all) =>
      all.slice(node.start, node.end).filter(({ kind, parent }) => kind === 'attribute' && parent === node),
    descendant: ({ start, end }, all) => between(all, start + 1, end),
    'descendant-or-self': ({ start, end }, all) => between(all, start, end),
    ancestor: ancestors,
    'ancestor-or-self': (node) => [node, ...ancestors(node)],
    following: ({ end }, all) => between(all, end, all.length),
    preceding: ({ start }, all) =>
      between(all, 0, start)
        .filter(({ end }) => end <= start)
        .reverse(),
    'following-sibling': ({ end, parent }, all) => between(all, end, parent?.end ?? end, parent),
    'preceding-sibling': ({ start, parent }, all) => between(all, parent?.start ?? start, start, parent).reverse(),
  }),
);

const nodesOf = (value: PathValue): readonly XmlNode[] => (isNodes(value) ? value : raise(ERRORS.value));
const inOrder = (nodes: readonly XmlNode[]): XmlNode[] => [...new Set(nodes)].sort((a, b) => a.start - b.start);

class Parser {
  readonly #tokens: string[];
  #at = 0;

  constructor(
    text: string,
    readonly all: readonly XmlNode[],
  ) {
    this.#tokens = text.match(TOKEN) ?? [];
  }

  whole(): Path {
    const path = this.#binary(0);
    return this.#peek() === '' ? path : raise(ERRORS.value);
  }

  #peek(ahead = 0): string {
    return this.#tokens.at(this.#at + ahead) ?? '';
  }

  #next(): string {
    return this.#tokens.at(this.#at++) ?? '';
  }

  #take(token: string): boolean {
    return this.#peek() === token && this.#next() === token;
  }

  #closed<T>(inside: T, token: string): T {
    return this.#take(token) ? inside : raise(ERRORS.value);
  }

  #binary(level: number): Path {
    if (level === OPERATORS.length) return this.#union();
    let path = this.#binary(level + 1);
    while (OPERATORS[level].has(this.#peek())) {
      const [left, apply, right] = [path, OPERATORS[level].get(this.#next()), this.#binary(level + 1)];
      path = (focus) => apply?.(left(focus), right(focus)) ?? false;
    }
    return path;
  }

  #union(): Path {
    if (this.#take('-')) {
      const operand = this.#union();
      return (focus) => -numberOf(operand(focus));
    }
    const paths = [this.#path()];
    while (this.#take('|')) paths.push(this.#path());
    return paths.length === 1 ? paths[0] : (focus) => inOrder(paths.flatMap((path) => nodesOf(path(focus))));
  }

  #path(): Path {
    const primary = this.#primary();
    const isAbsolute = !primary && this.#peek().startsWith('/');
    const steps = primary ? (this.#peek() === '[' ? [this.#predicates()] : []) : isAbsolute ? [] : [this.#step()];
    while (this.#peek().startsWith('/')) {
      if (this.#next() === '//') steps.push(this.#along('descendant-or-self'));
      steps.push(this.#step());
    }
    if (primary && steps.length === 0) return primary;
    return (focus) =>
      steps.reduce((nodes, step) => step(nodes), nodesOf(primary?.(focus) ?? [isAbsolute ? this.all[0] : focus.node]));
  }

  #primary(): Path | undefined {
    const token = this.#peek();
    if (this.#take('(')) return this.#closed(this.#binary(0), ')');
    if (/^(?:["'][^]|\.?\d)/.test(token)) {
      const value = /^["']/.test(this.#next()) ? token.slice(1, -1) : Number(token);
      return () => value;
    }
    const call = this.#peek(1) === '(' ? FUNCTIONS.get(token) : undefined;
    if (!call) return undefined;
    this.#at += 2;
    const args: Path[] = [];
    while (this.#peek() !== ')' && (args.length === 0 || this.#take(','))) args.push(this.#binary(0));
    return this.#closed((focus) => call(args.length > 0 ? args.map((arg) => arg(focus)) : [[focus.node]], focus), ')');
  }

  #step(): Step {
    if (!STARTS_STEP.test(this.#peek())) raise(ERRORS.value);
    if (this.#peek().startsWith('.')) return this.#along(this.#next() === '.' ? 'self' : 'parent');
    const axis = this.#take('@') ? 'attribute' : this.#peek(1) === '::' ? this.#closed(this.#next(), '::') : 'child';
    const name = this.#next();
    const isKind = (name === 'text' || name === 'node') && this.#take('(') && this.#closed(true, ')');
    const kind = isKind ? name : axis === 'attribute' ? axis : 'element';
    const isWanted = (node: XmlNode): boolean =>
      (kind === 'node' || node.kind === kind) && (isKind || name === '*' || node.name === name);
    const passing = this.#predicates();
    return this.#along(axis, (nodes) => passing(nodes.filter(isWanted)));
  }

  #along(name: string, choose?: Step): Step {
    const axis = AXES.get(name) ?? raise(ERRORS.value);
    return (nodes) =>
      inOrder(
        nodes.flatMap((node) => {
          const found = axis(node, this.all);
          spend((found.length + node.end - node.start + 8) * STEPS_PER_NODE);
          return choose?.(found) ?? found;
        }),
      );
  }

  #predicates(): Step {
    const [first, tests] = [this.#at, [] as Path[]];
    while (this.#take('[')) tests.push(this.#closed(this.#binary(0), ']'));
    const steps = (this.#at - first) * STEPS_PER_NODE;
    const passes =
      (test: Path) =>
      (node: XmlNode, index: number, { length: size }: readonly XmlNode[]): boolean => {
        spend(steps);
        const result = test({ node, position: index + 1, size });
        return typeof result === 'number' ? result === index + 1 : holds(result);
      };
    return (nodes) => tests.reduce((left, test) => left.filter(passes(test)), [...nodes]);
  }
}

/** The nodes of a document that a path selects. Raises #VALUE! if it is no path, or gives anything but nodes. */
export function selectNodes(all: readonly XmlNode[], path: string): readonly XmlNode[] {
  return nodesOf(new Parser(path, all).whole()({ node: all[0], position: 1, size: 1 }));
}
