/** An id that is as good as unique. `randomUUID` is missing on plain HTTP. */
export function randomId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
