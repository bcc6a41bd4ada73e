/** What a spreadsheet would run as a formula, behind any apostrophes that already guard it. */
const FORMULA_START = /^'*[=+\-@\t\r]/;

/** Text as a CSV file has to hold it so that a spreadsheet keeps it text. */
export function guarded(text: string): string {
  return FORMULA_START.test(text) ? `'${text}` : text;
}

/** Undoes {@link guarded}. */
export function unguarded(text: string): string {
  return text.startsWith("'") && FORMULA_START.test(text) ? text.slice(1) : text;
}
