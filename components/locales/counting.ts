/** Writes numbers, alone or with a noun, as a language does. */
export interface Counting {
  readonly number: (amount: number) => string;
  /** "1 row", "2 rows". */
  readonly count: (amount: number, one: string, other: string) => string;
  /** "row", "2 rows". */
  readonly some: (amount: number, one: string, other: string) => string;
}

export function countingIn(language: string): Counting {
  const plurals = new Intl.PluralRules(language);
  const number: Counting['number'] = (amount) => amount.toLocaleString(language);
  const count: Counting['count'] = (amount, one, other) =>
    `${number(amount)} ${plurals.select(amount) === 'one' ? one : other}`;
  return { number, count, some: (amount, one, other) => (amount === 1 ? one : count(amount, one, other)) };
}
