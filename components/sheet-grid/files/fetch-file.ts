import { fail } from '../../../src/base/failure.js';
import type { FileSource } from '../../../src/files/bytes.js';

/** The file name in an address. It never has the query, which may hold a token. */
export function nameIn(url: string): string {
  const name = /^(?:data|blob):/.test(url) ? '' : (url.split(/[?#]/)[0].split('/').findLast(Boolean) ?? '');
  try {
    return decodeURIComponent(name) || 'Data';
  } catch {
    return name;
  }
}

/** The file at an address, to be read while it downloads. */
export async function fetchFile(url: string, signal: AbortSignal): Promise<FileSource> {
  const response = await fetch(url, { signal }).catch(() => {
    signal.throwIfAborted();
    return fail('not_found', "Its server can't be reached, or doesn't let this page read it (CORS).");
  });
  const { ok, status, statusText, headers, body } = response;
  if (!ok) fail('not_found', `Its server answered ${`${status} ${statusText}`.trim()}.`);
  // The length of a compressed response says nothing about the file's.
  const size = headers.has('content-encoding') ? undefined : Number(headers.get('content-length')) || undefined;
  return { name: nameIn(url), size, stream: () => body ?? new Blob().stream() };
}
