const NAMES: Readonly<Record<string, string>> = {
  avg: 'Average',
  count_distinct: 'Distinct count',
  stdev: 'Standard deviation',
};

/** What a pivot calls an aggregate of something: "Sum of Qty", or just "Count". */
export function aggregateName(fn: string, subject?: string): string {
  const name = NAMES[fn] ?? fn[0].toUpperCase() + fn.slice(1);
  return subject === undefined ? name : `${name} of ${subject}`;
}
