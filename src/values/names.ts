import { shortened } from '../base/shortened.js';

const LONGEST_COMPARED = 64;

/** How many letters have to be added, removed or replaced to turn one text into the other. */
export function editDistance(a: string, b: string): number {
  const row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    let diagonal = row[0]++;
    for (let j = 1; j <= b.length; j++) {
      const replaced = diagonal + (a[i - 1] === b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = Math.min(replaced, row[j] + 1, row[j - 1] + 1);
    }
  }
  return row[b.length];
}

/** The names that a mistyped one most likely meant, best first. */
export function nearestNames(wanted: string, names: Iterable<string>, count = 5): string[] {
  const comparable = (name: string): string => name.slice(0, LONGEST_COMPARED).toLowerCase();
  const target = comparable(wanted);
  return [...new Set(names)]
    .map((name) => {
      const candidate = comparable(name);
      const overlaps = candidate.includes(target) || target.includes(candidate);
      return { name, distance: editDistance(target, candidate) / (overlaps ? 3 : 1) };
    })
    .sort((a, b) => a.distance - b.distance)
    .slice(0, count)
    .map(({ name }) => name);
}

/** Text as a message shows it: in quotes, and cut when long. */
export function quote(text: unknown): string {
  return JSON.stringify(shortened(String(text), 80));
}

/** `name`, or the first of `name` + separator + 2, 3, … that isn't taken. */
export function unusedName(name: string, isTaken: (name: string) => boolean, separator = '_'): string {
  let candidate = name;
  for (let n = 2; isTaken(candidate); n++) candidate = `${name}${separator}${n}`;
  return candidate;
}

/** "1 row", "2,000 rows". */
export function countOf(count: number, noun: string): string {
  // The first use of `Intl` for numbers costs a page about 10 ms, and every filter announces its count.
  return `${String(count).replace(/\B(?=(?:\d{3})+$)/g, ',')} ${noun}${count === 1 ? '' : 's'}`;
}
