/** Long enough for a browser that first asks where to save. */
const URL_LIFETIME_MS = 120_000;

/** Hands the person a file. */
export function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFETIME_MS);
}
