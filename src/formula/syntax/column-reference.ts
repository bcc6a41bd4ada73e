import { writeSheetName } from './area-reference.js';

/** A reference by column name: `[price]`, `[@price]`, `Sales[[jan]:[dec]]`. */
export interface ColumnReference {
  readonly sheet?: string;
  /** One id or header, the first and the last of several, or none for all columns. */
  readonly columns: readonly string[];
  readonly isThisRow: boolean;
}

const ESCAPABLE = "[]#'@";
const SECTION = /^\s*\[?#(this row|data)\]?\s*(?:,\s*|$)/i;

/** The position after the bracket that closes the one at `start`, or -1. Brackets in a header may nest unescaped. */
function endOfBrackets(text: string, start: number): number {
  for (let at = start, depth = 0; at < text.length; at++) {
    if (text[at] === "'" && ESCAPABLE.includes(text[at + 1])) at++;
    else if (text[at] === '[') depth++;
    else if (text[at] === ']' && --depth === 0) return at + 1;
  }
  return -1;
}

function namesIn(text: string): string[] {
  const trimmed = text.trim();
  const end = trimmed.startsWith('[') ? endOfBrackets(trimmed, 0) : -1;
  if (end === trimmed.length) return [trimmed.slice(1, -1)];
  const last = end < 0 ? null : /^\s*:\s*\[([^]*)\]$/.exec(trimmed.slice(end));
  if (last) return [trimmed.slice(1, end - 1), last[1]];
  return trimmed === '' ? [] : [text];
}

/** Reads the reference whose opening bracket is at `start`, unless it is never closed. */
export function readColumnReference(
  text: string,
  start: number,
): { reference: ColumnReference; end: number } | undefined {
  const end = endOfBrackets(text, start);
  if (end < 0) return undefined;
  const inside = text.slice(start + 1, end - 1);
  const section = SECTION.exec(inside);
  const marker = section?.[0] ?? /^\s*@/.exec(inside)?.[0] ?? '';
  const columns = namesIn(inside.slice(marker.length)).map((name) => name.replace(/'([[\]#'@])/g, '$1'));
  return { reference: { columns, isThisRow: marker !== '' && section?.[1].toLowerCase() !== 'data' }, end };
}

/** A reference as Excel would spell it, whatever characters the names hold. */
export function writeColumns({ sheet, columns, isThisRow }: ColumnReference): string {
  const names = columns.map((name) => name.replace(/[[\]#'@]/g, "'$&"));
  const isBare = names.length === 1 && (isThisRow ? /^[\p{L}\p{N}_]+$/u : /\S/).test(names[0]);
  const inside = isBare ? names[0] : names.map((name) => `[${name}]`).join(':');
  return `${sheet === undefined ? '' : writeSheetName(sheet)}[${isThisRow ? '@' : ''}${inside}]`;
}
