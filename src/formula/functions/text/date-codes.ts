// Excel's TEXT takes the letters of the system's language for days and years, and a file holds them as they were typed.

const CYRILLIC = 'дd мm гy чh сs';
/** A language's own letters, each followed by the English one that it stands for. */
const LETTERS = new Map(
  Object.entries({
    de: 'td jy',
    nl: 'jy uh',
    fr: 'jd ay',
    it: 'gd ay',
    'es pt': 'ay',
    'sv da nb nn no': 'åy th',
    'pl cs sk': 'ry',
    ru: CYRILLIC,
  }).flatMap(([languages, letters]) => languages.split(' ').map((language) => [language, letters])),
);
/** These years are no code of any other language, so they are understood in every locale. */
const TELLING_YEARS: [RegExp, string][] = [
  [/åå/i, 'åy'],
  [/гг/i, CYRILLIC],
];
/** What a format shows as it is, or else one of its letters or placeholders. */
const PIECE = /"[^"]*"|\[[^\]]*\]|[\\_*].|([\p{L}0#?@])/gu;

/** A date format in English codes. One that has more than a language's codes for dates and times is left as it is. */
export function inEnglishCodes(pattern: string, locale: string): string {
  const letters = TELLING_YEARS.find(([year]) => year.test(pattern))?.[1] ?? LETTERS.get(locale.split('-')[0]);
  if (!letters) return pattern;
  const codes = new Map(`dd mm hh ss ${letters}`.split(' ').map(([own, english]) => [own, english]));
  const isDate = Array.from(pattern.matchAll(PIECE)).every(([, letter]) => !letter || codes.has(letter.toLowerCase()));
  return isDate ? pattern.replace(PIECE, (piece) => codes.get(piece.toLowerCase()) ?? piece) : pattern;
}
