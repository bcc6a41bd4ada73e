import { readArea, type Anchor, type AreaReference } from './area-reference.js';
import { readColumnReference, type ColumnReference } from './column-reference.js';

type Content =
  | { readonly kind: 'area'; readonly reference: AreaReference }
  | { readonly kind: 'columns'; readonly reference: ColumnReference }
  /** `name` is without its sheet and without the prefixes of XLSX files. A function is a name before a parenthesis. */
  | { readonly kind: 'name' | 'function'; readonly name: string; readonly sheet?: string }
  | { readonly kind: 'error'; readonly sheet?: string }
  | { readonly kind: 'number' | 'text' | 'symbol' | 'space' | 'unknown' };

/** A piece of a formula. The texts of a formula's tokens add up to the formula. */
export type Token = Content & { readonly text: string; readonly start: number };

const QUOTED_SHEET = /'((?:[^']|'')+)'(?:!|(?=\[))/y;
const BARE_SHEET = /([\p{L}\p{N}\p{M}_.\\]+)(?:(:[\p{L}\p{N}\p{M}_.]+)?!|(?=\[))/uy;
/** `[1]Rates!`, `[1]!`, and `[1]!Sales` before its bracket. */
const OTHER_FILE = /(\[[^[\]@#]+\]![\p{L}\p{N}_.]+)(?=\[)|(\[[^[\]@#]+\][\p{L}\p{N}\p{M}_.:]*)!(?!=)/uy;
const NAME = /[\p{L}_\\][\p{L}\p{N}\p{M}_.?\\]*/uy;
const CALL = /\s*\(/y;
const ERROR =
  /#(?:REF!(?:\$?[A-Z]{1,3}\$?\d+(?::\$?[A-Z]{1,3}\$?\d+)?)?|N\/A|DIV\/0!|NAME\?|GETTING_DATA|[A-Z]{3,9}!)/iy;

const SIMPLE_TOKENS = [
  ['space', /\s+/y],
  ['text', /"(?:[^"]|"")*"(?!")/y],
  ['error', ERROR],
  ['symbol', /<>|<=|>=|[-+*/^&=<>%(),;:{}@#]/y],
] as const;
const NUMBER = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy;
/** An unclosed quote or bracket takes the rest, which is what someone still typing means. */
const UNKNOWN = /["[][^]*|[^]/uy;

function matchAt(pattern: RegExp, text: string, start: number): RegExpExecArray | null {
  pattern.lastIndex = start;
  return pattern.exec(text);
}

function readSheet(text: string, start: number): { sheet?: string; end: number } {
  const quoted = matchAt(QUOTED_SHEET, text, start);
  if (quoted) return { sheet: quoted[1].replaceAll("''", "'"), end: QUOTED_SHEET.lastIndex };
  const file = matchAt(OTHER_FILE, text, start);
  if (file) return { sheet: file[1] ?? file[2], end: OTHER_FILE.lastIndex };
  const bare = matchAt(BARE_SHEET, text, start);
  return bare ? { sheet: bare[1] + (bare[2] ?? ''), end: BARE_SHEET.lastIndex } : { end: start };
}

function readName(text: string, start: number, sheet?: string): [Content, number] | undefined {
  const written = matchAt(NAME, text, start)?.[0];
  if (written === undefined) return undefined;
  const end = start + written.length;
  // In a template such a name would read as a reference.
  if (/^R\d+C\d+$/.test(written)) return [{ kind: 'unknown' }, end];
  const name = written.replace(/^(?:_xl(?:fn|ws|pm|eta|op)\.)+/i, '');
  return [{ kind: matchAt(CALL, text, end) ? 'function' : 'name', name, ...(sheet !== undefined && { sheet }) }, end];
}

function readToken(text: string, start: number, anchor?: Anchor): [Content, number] {
  for (const [kind, pattern] of SIMPLE_TOKENS) if (matchAt(pattern, text, start)) return [{ kind }, pattern.lastIndex];
  const local = readArea(text, start, anchor);
  if (local) return [{ kind: 'area', reference: local.area }, local.end];
  const { sheet, end } = readSheet(text, start);
  const columns = text[end] === '[' ? readColumnReference(text, end) : undefined;
  if (columns) return [{ kind: 'columns', reference: { ...columns.reference, sheet } }, columns.end];
  if (sheet !== undefined) {
    const found = readArea(text, end, anchor);
    if (found) return [{ kind: 'area', reference: { ...found.area, sheet } }, found.end];
    if (matchAt(ERROR, text, end)) return [{ kind: 'error', sheet }, ERROR.lastIndex];
    return readName(text, end, sheet) ?? [{ kind: 'unknown' }, text[end] === '[' ? text.length : end];
  }
  const onOwnSheet = text[start] === '!' ? readArea(text, start + 1, anchor) : undefined;
  if (onOwnSheet) return [{ kind: 'area', reference: { ...onOwnSheet.area, sheet: '' } }, onOwnSheet.end];
  if (matchAt(NUMBER, text, start)) return [{ kind: 'number' }, NUMBER.lastIndex];
  return readName(text, start) ?? [{ kind: 'unknown' }, start + (matchAt(UNKNOWN, text, start)?.[0].length ?? 1)];
}

/** Splits A1 text written at `anchor`, or without one a template. Never refuses, so it serves half-typed formulas too. */
export function tokenize(text: string, anchor?: Anchor): Token[] {
  const tokens: Token[] = [];
  for (let start = 0; start < text.length;) {
    const [content, end] = readToken(text, start, anchor);
    tokens.push(Object.assign(content, { text: text.slice(start, end), start }));
    start = end;
  }
  return tokens;
}

/** The formula with the tokens for which `rewrite` gives text replaced. */
export function rewriteTokens(tokens: readonly Token[], rewrite: (token: Token) => string | undefined): string {
  return tokens.map((token) => rewrite(token) ?? token.text).join('');
}

/** Formulas may be given without their leading `=`. */
export function withEqualsSign(text: string): string {
  const trimmed = text.trim();
  return trimmed.startsWith('=') ? trimmed : `=${trimmed}`;
}
