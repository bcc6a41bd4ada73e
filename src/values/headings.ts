// What headers and totals look like, in a text file and on a sheet alike.

const TOTAL =
  '(?:(?:grand |sub-?)?tota(?:l|ls|le|les|ux|al)|(?:gesamt|zwischen|end)?summe|sum|summa|suma|som|gesamt(?:ergebnis)?|insgesamt|razem|celkem|toplam|итого|всего|合計|合计|总计|総計|小計|합계)';
export const MENTIONS_TOTAL = new RegExp(`(?:^|[\\s(*])${TOTAL}(?:$|[\\s:)*])`, 'i');
/** `Total`, `North Total`, `Total: North` and `Total for North`, but not `Total Recall`. */
export const NAMES_TOTAL = new RegExp(
  `^\\s*(?:${TOTAL}(?::.*| [-–] .+| ?\\(.+\\))?|[^,]+ (?:Sub-?)?total:?|Total for .+|Sub-?total .+)\\s*$`,
  'i',
);

const isYears = (numbers: readonly number[]): boolean =>
  numbers.every((n) => Number.isInteger(n) && n >= 1900 && n <= 2100);

const isSteps = (numbers: readonly number[]): boolean =>
  numbers.length > 1 && numbers.slice(1).every((n, i) => n > numbers[i] && n - numbers[i] === numbers[1] - numbers[0]);

/** Whether a row's numbers name columns: years, or even steps such as 1, 2, 3, that the next row doesn't have. */
export function isScale(numbers: readonly number[], next: readonly number[] | undefined): boolean {
  return [isYears, isSteps].some((test) => test(numbers) && !(next && test(next)));
}

/** Matches any of some words, where they aren't part of a longer one. */
const anyWord = (words: string): RegExp => new RegExp(`(?<!\\p{L})(?:${words})s?(?!\\p{L})`, 'iu');
const inWords = (header: string): string => header.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');

const DATE = /(?<![a-z])date(?![a-z])|(?<=order|ship|birth|start|end|due)date|datum|fecha|日付|日期|дата/i;
const DAY = /^(?:day|dob|born|created|updated|posted|jour)$/i;
const WHEN = anyWord('day|time|hour|duration|dob|born|created|updated|posted|when|tag|zeit|data|jour|heure|hora');
const VERSIONS =
  'version|versión|versione|versão|ver|release|build|firmware|revision|section|chapter|clause|paragraph|wbs';
const VERSION = anyWord(VERSIONS);
const CODE = anyWord(
  `${VERSIONS}|\\p{L}*code|id|no|nr|number|\\p{L}*nummer|ref|reference|sku|part|serial|account|ratio|scale|score|verse`,
);

export const namesDates = (header: string): boolean => DATE.test(header) || DAY.test(header);

/** Whether a header speaks of days or times in any way. */
export const namesWhen = (header: string): boolean => namesDates(header) || WHEN.test(inWords(header));

/** Whether a header says that its figures name something, as "Sort code" and "Part no." do. */
export const namesCodes = (header: string): boolean => CODE.test(inWords(header)) && !namesWhen(header);

/** Whether a header says that the point in its figures parts two counts, so that 1.10 comes after 1.9. */
export const namesVersions = (header: string): boolean =>
  VERSION.test(
    inWords(header)
      .split(' ')
      .findLast((word) => !/^(?:no\.?|number|#)$/i.test(word)) ?? '',
  );
