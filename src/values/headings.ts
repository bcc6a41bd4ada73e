// What headers and totals look like, in a text file and on a sheet alike.

const TOTAL =
  '(?:(?:grand |sub-?)?tota(?:l|ls|le|les|ux|al)|(?:gesamt|zwischen|end)?summe|sum|summa|suma|som|gesamt(?:ergebnis)?|insgesamt|razem|celkem|toplam|итого|всего|合計|合计|总计|総計|小計|합계)';
export const MENTIONS_TOTAL = new RegExp(`(?:^|[\\s(*])${TOTAL}(?:$|[\\s:)*])`, 'i');
/** `Total`, `North Total` and `Total for North`, but not `Total Recall`. */
export const NAMES_TOTAL = new RegExp(`^\\s*(?:${TOTAL}:?|[^,]+ Total|Total for .+)\\s*$`, 'i');

const isYears = (numbers: readonly number[]): boolean =>
  numbers.every((n) => Number.isInteger(n) && n >= 1900 && n <= 2100);

const isSteps = (numbers: readonly number[]): boolean =>
  numbers.length > 1 && numbers.slice(1).every((n, i) => n > numbers[i] && n - numbers[i] === numbers[1] - numbers[0]);

/** Whether a row's numbers name columns: years, or even steps such as 1, 2, 3, that the next row doesn't have. */
export function isScale(numbers: readonly number[], next: readonly number[] | undefined): boolean {
  return [isYears, isSteps].some((test) => test(numbers) && !(next && test(next)));
}
