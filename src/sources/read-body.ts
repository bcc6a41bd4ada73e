/** The body as text, or `undefined` as soon as it passes `maxBytes`. */
export async function readBody(request: Request, maxBytes: number): Promise<string | undefined> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  // eslint-disable-next-line local/supported-browsers -- Only a server reads a request.
  for await (const chunk of request.body ?? []) {
    if ((size += chunk.length) > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return new Blob(chunks).text();
}
