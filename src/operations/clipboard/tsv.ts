/** A quoted cell counts only if its closing mark ends the cell, so `"5" nails` is read as it stands. */
function quotedEnd(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 2)) {
    if (text[at + 1] !== '"') return at + 1 === text.length || '\t\r\n'.includes(text[at + 1]) ? at + 1 : -1;
  }
  return -1;
}

/** Excel quotes no cell for its quotation marks, so two ditto marks look like the ends of one quoted cell. */
const DITTO_MARKS = /^"[\t\r](?:.*[\t\n])?"$/s;

/** Reads the tab-separated text that spreadsheets put on the clipboard. A final line break starts no row. */
export function parseTsv(source: string): string[][] {
  const text = source.replace(/^\ufeff/, '');
  const separator = /[\t\r\n]/g;
  const hasExcelsLineEnds = text.includes('\r\n');
  const rows: string[][] = [[]];
  for (let at = 0; ;) {
    const row = rows[rows.length - 1];
    let end = text[at] === '"' ? quotedEnd(text, at) : -1;
    if (end >= 0 && !(hasExcelsLineEnds && DITTO_MARKS.test(text.slice(at, end)))) {
      row.push(text.slice(at + 1, end - 1).replace(/""|\r\n/g, (pair) => pair[1]));
    } else {
      separator.lastIndex = at;
      end = separator.test(text) ? separator.lastIndex - 1 : text.length;
      row.push(text.slice(at, end));
    }
    at = end + (text.startsWith('\r\n', end) ? 2 : 1);
    if (text[end] === '\t') continue;
    if (at >= text.length) return rows;
    rows.push([]);
  }
}

const quoted = (cell: string): string => (/["\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

/** Writes rows as {@link parseTsv} and Excel read them. */
export function writeTsv(rows: readonly (readonly string[])[]): string {
  const lines = rows.map((row) => row.map(quoted).join('\t'));
  // Without a break of its own, a blank last line would be taken for the end of the one before.
  return lines.join('\n') + (lines.at(-1) === '' ? '\n' : '');
}

const RUNS_AS_FORMULA = /^'*(?:=|[+\-@].*[(|!])/s;

/** Text that a spreadsheet would run as a formula, behind an apostrophe. */
export function guardText(text: string): string {
  return RUNS_AS_FORMULA.test(text) ? `'${text}` : text;
}

/** The text that {@link guardText} hid, if this is its work. */
export function unguardText(text: string): string | undefined {
  return text[0] === "'" && RUNS_AS_FORMULA.test(text) ? text.slice(1) : undefined;
}
