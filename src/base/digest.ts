/** A digest with some text mixed into it, by FNV-1a. It tells whether data has changed, and keeps nothing secret. */
export function mixed(digest: number, text: string): number {
  for (let i = 0; i < text.length; i++) digest = Math.imul(digest ^ text.charCodeAt(i), 16_777_619);
  return digest;
}
