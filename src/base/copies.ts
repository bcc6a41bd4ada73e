/**
 * The first value that was registered under this name in the page. A page can hold two copies of the package, such as
 * a script tag's and a bundle's, and `instanceof` has to know the errors that one hands to the other.
 */
export function sharedByCopies<T>(name: string, own: T): T {
  const realm = globalThis as Record<symbol, T | undefined>;
  return (realm[Symbol.for(`agent-sheet.${name}`)] ??= own);
}
