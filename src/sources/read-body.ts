/** The body as text, or `undefined` as soon as it passes `maxBytes`. */
export async function readBody(request: Request, maxBytes: number): Promise<string | undefined> {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const part of request.body ?? []) {
    if ((size += part.length) > maxBytes) return undefined;
    parts.push(part);
  }
  return new Blob(parts).text();
}
