const OUTER_SPACES = /^[ \u00A0\u3000]+|(?<![ \u00A0\u3000])[ \u00A0\u3000]+$/g;
const COMBINING = /[\u0300-\u036F]|[\u1161-\u11C2]|[\u3099\u309A]/;

/** Unlike `trim`, this leaves tabs and line breaks. */
export function withoutOuterSpaces(text: string): string {
  return text.trim().length === text.length ? text : text.replace(OUTER_SPACES, '');
}

/** Joins letters and the accents that macOS stores apart, so that equal words compare equal. */
export function composed(text: string): string {
  return COMBINING.test(text) ? text.normalize() : text;
}
