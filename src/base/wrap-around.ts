/** The remainder that is never negative, for walking round a list in both directions. */
export function wrapAround(position: number, length: number): number {
  return ((position % length) + length) % length;
}
