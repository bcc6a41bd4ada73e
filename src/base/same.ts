/** Whether two lists hold the same items in the same order. */
export function isSameList<T>(a: ArrayLike<T>, b: ArrayLike<T>, isSame = (x: T, y: T): boolean => x === y): boolean {
  if (a === b || a.length !== b.length) return a === b;
  for (let i = 0; i < a.length; i++) if (!isSame(a[i], b[i])) return false;
  return true;
}

/** A replacer for `JSON.stringify`, with which equal objects are spelled alike. */
export function withSortedKeys(_key: string, value: unknown): unknown {
  const isRecord = typeof value === 'object' && value !== null && !Array.isArray(value);
  return isRecord ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

/** Equality of plain JSON data, whatever the order of its keys, which storing it changes. */
export function isSameData(a: unknown, b: unknown): boolean {
  if (a === b || typeof a !== 'object') return a === b;
  const [first, second] = [JSON.stringify(a), JSON.stringify(b)];
  if (first === second || first.length !== second?.length) return first === second;
  return JSON.stringify(a, withSortedKeys) === JSON.stringify(b, withSortedKeys);
}
