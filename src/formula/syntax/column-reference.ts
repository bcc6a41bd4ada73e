import { writeSheetName } from './area-reference.js';

/** The rows of a table that a reference can ask for. */
export type Section = 'All' | 'Headers' | 'Data' | 'Totals';

/** A reference by column name: `[price]`, `[@price]`, `Sales[[jan]:[dec]]`, `Sales[[#Totals],[price]]`. */
export interface ColumnReference {
  /** The name of a table, or of a sheet, which stands for its main table. */
  readonly sheet?: string;
  /** One id or header, the first and the last of several, or none for all columns. */
  readonly columns: readonly string[];
  readonly isThisRow: boolean;
  /** Without any, it means the records. */
  readonly sections?: readonly Section[];
}

const ESCAPABLE = "[]#'@";
const SECTIONS: readonly Section[] = ['All', 'Headers', 'Data', 'Totals'];
const MARKER = /^\s*\[?\s*#(this row|all|headers|data|totals)\s*\]?\s*(?:,\s*|$)/i;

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
  let inside = text.slice(start + 1, end - 1);
  const markers: string[] = [];
  for (let marker; (marker = MARKER.exec(inside)); inside = inside.slice(marker[0].length)) {
    markers.push(marker[1].toLowerCase());
  }
  const at = markers.length === 0 ? (/^\s*@/.exec(inside)?.[0] ?? '') : '';
  const columns = namesIn(inside.slice(at.length)).map((name) => name.replace(/'([[\]#'@])/g, '$1'));
  const reference = { columns, isThisRow: at !== '' || markers.includes('this row') };
  const sections = SECTIONS.filter((section) => markers.includes(section.toLowerCase()));
  return { reference: sections.some((section) => section !== 'Data') ? { ...reference, sections } : reference, end };
}

/** A reference as Excel would spell it, whatever characters the names hold. */
export function writeColumns({ sheet, columns, isThisRow, sections = [] }: ColumnReference): string {
  const names = columns.map((name) => name.replace(/[[\]#'@]/g, "'$&"));
  const items = sections.map((section) => `[#${section}]`);
  if (names.length > 0) items.push(names.map((name) => `[${name}]`).join(':'));
  const isBare =
    items.length === 1 && names.length < 2 && (isThisRow ? /^\[[\p{L}\p{N}_]+\]$/u : /^\[\s*[^\s\]]/).test(items[0]);
  const inside = isBare ? items[0].slice(1, -1) : items.join(',');
  return `${sheet === undefined ? '' : writeSheetName(sheet)}[${isThisRow ? '@' : ''}${inside}]`;
}
