/** Text cut to a length, with a mark that says so. Any other value stays as it is. */
export function shortened<T>(value: T, length: number): T | string {
  if (typeof value !== 'string' || value.length <= length) return value;
  // Half of a surrogate pair is invalid Unicode, for which providers reject a whole request.
  return `${value.slice(0, length).replace(/\p{Surrogate}$/u, '')}…`;
}
