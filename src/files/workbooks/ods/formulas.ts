// OpenFormula as Excel spells it: `of:=SUM([$Rates.A1:.B2];1)` is `SUM(Rates!A1:B2,1)`.

const TOKEN = /"(?:[^"]|"")*"|\[(?:'(?:[^']|'')*'|[^\]'])*\]|#[A-Z/\d]+[!?]|[\p{L}_][\p{L}\d._]*\(?|[;|~!]/gu;
const QUOTED = String.raw`'(?:[^']|'')*'`;
const END = String.raw`\$?(${QUOTED}|[^.':]*)\.([$A-Z\d]+)`;
const REFERENCE = new RegExp(`^(?:(${QUOTED})#)?${END}(?::${END})?$`);
const SIGNS: Readonly<Record<string, string>> = { ';': ',', '|': ';', '~': ',', '!': ' ' };
/** Functions that Excel has under another name. Its own CEILING and FLOOR treat negative numbers otherwise. */
const RENAMED = new Map(
  Object.entries({
    CEILING: 'CEILING.MATH',
    FLOOR: 'FLOOR.MATH',
    FORMULA: 'FORMULATEXT',
    SKEWP: 'SKEW.P',
    FDIST: 'F.DIST',
    FINV: 'F.INV',
  }),
);

const unquoted = (name: string): string => name.replace(/^'(.*)'$/s, '$1');
const isPlainName = (name: string): boolean => /^[a-z_]{4}\w*$/i.test(name) && !/^(?:true|false)$/i.test(name);

/** A reference without its brackets. */
export function referenceFromOds(text: string): string {
  const [, file, first, from, last, to] = REFERENCE.exec(text) ?? [];
  if (!from) return '#REF!';
  const sheets = [...new Set([first, last].filter(Boolean).map(unquoted))];
  const prefix = (file ? `[${unquoted(file).replace(/.*\//, '')}]` : '') + sheets.join(':');
  const area = to && (to !== from || sheets.length < 2) ? `${from}:${to}` : from;
  return prefix === '' ? area : !file && sheets.every(isPlainName) ? `${prefix}!${area}` : `'${prefix}'!${area}`;
}

function tokenFromOds(token: string): string {
  if (token.startsWith('[')) return referenceFromOds(token.slice(1, -1));
  if (!token.endsWith('(')) return token.length === 1 ? (SIGNS[token] ?? token) : token;
  const name = token.slice(0, -1);
  return `${RENAMED.get(name) ?? name.replace(/^(?:COM\.MICROSOFT|LEGACY)\./, '')}(`;
}

/** Without the equals sign. */
export function formulaFromOds(text: string): string {
  const body = text.replace(/^(?:\w+:)?=/, '');
  // Excel writes its own syntax where OpenFormula has no way to say something.
  return text.startsWith('msoxl:') ? body : body.replace(TOKEN, tokenFromOds);
}
