/** Whether two lists hold the same items in the same order. */
export function isSameList<T>(a: ArrayLike<T>, b: ArrayLike<T>, isSame = (x: T, y: T): boolean => x === y): boolean {
  if (a === b || a.length !== b.length) return a === b;
  for (let i = 0; i < a.length; i++) if (!isSame(a[i], b[i])) return false;
  return true;
}

/** Equality of plain JSON data. */
export function isSameData(a: unknown, b: unknown): boolean {
  return a === b || (typeof a === 'object' && JSON.stringify(a) === JSON.stringify(b));
}
