import { Failure, fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import { quote } from '../../values/names.js';
import { CellError, type Scalar } from '../../values/scalar.js';
import type { Anchor, AreaReference } from './area-reference.js';
import type { ColumnReference } from './column-reference.js';
import { tokenize, type Token } from './tokenize.js';

export type ComparisonOperator = '=' | '<>' | '<' | '<=' | '>' | '>=';
export type Arithmetic = '+' | '-' | '*' | '/' | '^';
export type Operator = Arithmetic | ComparisonOperator | '&';

/** A node of a formula's syntax tree. `at` is where its text starts. */
export type Node = { readonly at: number } & (
  | { readonly kind: 'empty' }
  | { readonly kind: 'literal'; readonly value: Scalar }
  | { readonly kind: 'array'; readonly rows: readonly Scalar[][] }
  | { readonly kind: 'area'; readonly reference: AreaReference }
  | { readonly kind: 'columns'; readonly reference: ColumnReference }
  | { readonly kind: 'name'; readonly name: string; readonly sheet?: string }
  | { readonly kind: 'call'; readonly name: string; readonly sheet?: string; readonly args: readonly Node[] }
  | { readonly kind: 'invoke'; readonly callee: Node; readonly args: readonly Node[] }
  | { readonly kind: 'unary'; readonly operator: '-' | '%' | '@' | '#'; readonly operand: Node }
  /** Operators applied from left to right. A list, so that a sum of a thousand terms isn't a thousand levels deep. */
  | { readonly kind: 'chain'; readonly operators: readonly Operator[]; readonly operands: readonly Node[] }
  | { readonly kind: 'span' | 'intersection' | 'union'; readonly operands: readonly Node[] }
);

export type NodeOf<Kind extends Node['kind']> = Node & { readonly kind: Kind };

const PRECEDENCE = new Map(
  ['= <> < <= > >=', '&', '+ -', '* /', '^'].flatMap((level, rank) =>
    level.split(' ').map((text) => [text, rank] as const),
  ),
);
const STARTS_REFERENCE = new Set<Token['kind']>(['area', 'columns', 'name', 'function']);
/** How XLSX files spell `@` and `#`. */
const OPERATOR_FUNCTIONS = new Map<string, '@' | '#'>([
  ['SINGLE', '@'],
  ['ANCHORARRAY', '#'],
]);

function literalOf(token: Token): Scalar | undefined {
  switch (token.kind) {
    case 'number':
      return Number.isFinite(+token.text) ? +token.text : undefined;
    case 'text':
      return token.text.slice(1, -1).replaceAll('""', '"');
    case 'error':
      return CellError.of(
        /#REF!/i.test(token.text) ? '#REF!' : token.text.slice(token.text.lastIndexOf('#')).toUpperCase(),
      );
    case 'name':
      return /^(?:true|false)$/i.test(token.name) ? token.name.length === 4 : undefined;
    default:
      return undefined;
  }
}

function adviceOn({ text }: Token): string {
  if (text.startsWith('"')) return 'Close the text with a double quote.';
  if (text.includes('[')) return 'Write a column as [@name] for this row, or [name] for all rows.';
  if (/^['‘“„]/.test(text)) return 'Text goes in straight double quotes.';
  if (text === ';') return 'Separate arguments with commas.';
  if (text === '!') return 'Write "not equal" as <>.';
  if (text === '=') return 'Compare with a single =.';
  return /^(?:[&|]|and|or)$/i.test(text) ? 'Combine conditions with AND(a, b) or OR(a, b).' : '';
}

class Parser {
  readonly #tokens: Token[];
  readonly #length: number;
  #next = 0;
  #depth = -1;

  constructor(text: string, anchor?: Anchor) {
    this.#tokens = tokenize(text, anchor).filter(({ kind }) => kind !== 'space');
    this.#length = text.length;
  }

  formula(): Node {
    this.#take('=');
    const node = this.#nested(() => this.#chain(0));
    return this.#token ? this.#refuse('an operator') : node;
  }

  get #token(): Token | undefined {
    return this.#tokens[this.#next];
  }

  get #at(): number {
    return this.#token?.start ?? this.#length;
  }

  #take(symbol: string): boolean {
    const isNext = this.#token?.text === symbol;
    if (isNext) this.#next++;
    return isNext;
  }

  #refuse(expected: string): never {
    const [token, position] = [this.#token, this.#at + 1];
    const found = token ? `has ${quote(token.text)}` : 'ends';
    const message = `The formula ${found} at position ${position}, where ${expected} should be. ${token ? adviceOn(token) : ''}`;
    return fail('invalid_argument', message.trim(), { position });
  }

  #checkDepth(extra: number): void {
    checkLimit('nestingDepth', this.#depth + extra, 'Split the formula with LET or a helper column.');
  }

  #nested<T>(parse: () => T): T {
    this.#depth++;
    this.#checkDepth(0);
    const parsed = parse();
    this.#depth--;
    return parsed;
  }

  #chain(lowest: number): Node {
    const [at, operands, operators] = [this.#at, [this.#percent()], [] as Operator[]];
    for (;;) {
      const text = this.#token?.text ?? '';
      const rank = PRECEDENCE.get(text) ?? -1;
      if (rank < lowest) return operators.length === 0 ? operands[0] : { kind: 'chain', at, operators, operands };
      this.#next++;
      operators.push(text as Operator);
      operands.push(this.#chain(rank + 1));
    }
  }

  #percent(): Node {
    let node = this.#signed();
    for (let count = 1; this.#take('%'); count++) {
      this.#checkDepth(count);
      node = { kind: 'unary', at: node.at, operator: '%', operand: node };
    }
    return node;
  }

  #signed(): Node {
    const at = this.#at;
    while (this.#take('+'));
    const operator = this.#take('-') ? '-' : this.#take('@') ? '@' : undefined;
    return operator
      ? { kind: 'unary', at, operator, operand: this.#nested(() => this.#signed()) }
      : this.#intersection();
  }

  #intersection(): Node {
    const operands = [this.#span()];
    const mayIntersect = operands[0].kind !== 'literal' && operands[0].kind !== 'array';
    while (mayIntersect && this.#isAfterSpace() && this.#startsReference()) operands.push(this.#span());
    return operands.length === 1 ? operands[0] : { kind: 'intersection', at: operands[0].at, operands };
  }

  #isAfterSpace(): boolean {
    const previous = this.#tokens[this.#next - 1];
    return this.#at > previous.start + previous.text.length;
  }

  #startsReference(): boolean {
    const token = this.#token;
    if (!token || /^(?:and|or)$/i.test(token.text)) return false;
    return STARTS_REFERENCE.has(token.kind) || token.text === '(' || token.text === '#REF!';
  }

  #span(): Node {
    const operands = [this.#postfix()];
    while (this.#take(':')) operands.push(this.#postfix());
    return operands.length === 1 ? operands[0] : { kind: 'span', at: operands[0].at, operands };
  }

  #postfix(): Node {
    let node = this.#primary();
    if (this.#take('#')) return { kind: 'unary', at: node.at, operator: '#', operand: node };
    for (let count = 1; node.kind !== 'literal' && !this.#isAfterSpace() && this.#take('('); count++) {
      this.#checkDepth(count);
      node = { kind: 'invoke', at: node.at, callee: node, args: this.#arguments() };
    }
    return node;
  }

  #primary(): Node {
    const [token, at] = [this.#token, this.#at];
    if (this.#take('(')) return this.#group(at);
    if (this.#take('{')) return this.#array(at);
    const value = token && literalOf(token);
    if (!token || (value === undefined && !STARTS_REFERENCE.has(token.kind))) return this.#refuse('a value');
    this.#next++;
    if (value !== undefined) return { kind: 'literal', at, value };
    if (token.kind === 'area') return { kind: 'area', at, reference: token.reference };
    if (token.kind === 'columns') return { kind: 'columns', at, reference: token.reference };
    const { name, sheet } = token as Token & { name: string; sheet?: string };
    if (token.kind === 'name') return { kind: 'name', at, name, sheet };
    this.#take('(');
    const args = this.#arguments();
    const operator = args.length === 1 && OPERATOR_FUNCTIONS.get(name.toUpperCase());
    return operator ? { kind: 'unary', at, operator, operand: args[0] } : { kind: 'call', at, name, sheet, args };
  }

  #group(at: number): Node {
    const operands = this.#list(() => this.#chain(0));
    return operands.length === 1 ? operands[0] : { kind: 'union', at, operands };
  }

  #arguments(): Node[] {
    if (this.#take(')')) return [];
    return this.#list(() =>
      /^[,)]$/.test(this.#token?.text ?? '') ? { kind: 'empty', at: this.#at } : this.#chain(0),
    );
  }

  #list(item: () => Node): Node[] {
    const items: Node[] = [];
    do items.push(this.#nested(item));
    while (this.#take(','));
    return this.#take(')') ? items : this.#refuse('a comma or ")"');
  }

  #array(at: number): Node {
    const rows: Scalar[][] = [];
    do {
      const row: Scalar[] = [];
      do row.push(this.#constant());
      while (row.length !== rows[0]?.length && this.#take(','));
      if (row.length !== (rows[0] ?? row).length) this.#refuse('a comma, since the rows of an array are equally long,');
      rows.push(row);
    } while (this.#take(';'));
    return this.#take('}') ? { kind: 'array', at, rows } : this.#refuse('";" or "}"');
  }

  #constant(): Scalar {
    const isNegative = this.#take('-');
    if (!isNegative) this.#take('+');
    const value = this.#token && literalOf(this.#token);
    if (value === undefined || (isNegative && typeof value !== 'number')) return this.#refuse('a constant');
    this.#next++;
    return isNegative ? 0 - (value as number) : value;
  }
}

/** Refuses A1 text that is too long to be a formula. */
export function checkLength(text: string): void {
  checkLimit('charactersInFormula', text.length, 'Split the formula with a helper column.');
}

/** The syntax tree of A1 text written at `anchor`, or without one of a template. Refuses bad syntax with its position. */
export function parse(text: string, anchor?: Anchor): Node {
  if (anchor) checkLength(text);
  return new Parser(text, anchor).formula();
}

/** The syntax tree of a formula, unless it has none. */
export function treeOf(text: string, anchor?: Anchor): Node | undefined {
  try {
    return parse(text, anchor);
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

export function childrenOf(node: Node): readonly Node[] {
  if (node.kind === 'unary') return [node.operand];
  if (node.kind === 'invoke') return [node.callee, ...node.args];
  return 'args' in node ? node.args : 'operands' in node ? node.operands : [];
}
