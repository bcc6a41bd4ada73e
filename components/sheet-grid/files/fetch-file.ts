import { fail } from '../../../src/base/failure.js';
import type { FileSource } from '../../../src/files/bytes.js';

/** An address without its query, which may hold a token. Data in the page has none. */
function addressIn(url: string): string | undefined {
  return /^(?:data|blob):/.test(url) ? undefined : url.split(/[?#]/)[0];
}

/** The file name in an address. */
export function nameIn(url: string): string {
  const name = addressIn(url)?.split('/').findLast(Boolean) ?? '';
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
  return { name: nameIn(url), address: addressIn(url), size, stream: () => body ?? new Blob().stream() };
}
