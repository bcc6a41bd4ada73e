// The large parts of an archive go through gzip, which is deflate with the checksum and the size that ZIP wants too.

type Pieces = AsyncIterable<Uint8Array>;

/** Node's web streams take no settings. With these its zlib packs a sheet four times as fast, into a fifth more bytes. */
const ZLIB_SETTINGS = { level: 2, chunkSize: 2 ** 19 };

async function* throughWebStream(source: Pieces, codec: GenericTransformStream): Pieces {
  const [writer, reader] = [codec.writable.getWriter(), codec.readable.getReader()];
  const feed = async (): Promise<void> => {
    for await (const piece of source) await writer.write(piece);
    await writer.close();
  };
  // Whatever fails there is thrown by the next read.
  feed().catch((error: unknown) => writer.abort(error).catch(() => undefined));
  try {
    for (let read; !(read = await reader.read()).done;) yield read.value as Uint8Array;
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

function through(source: Pieces, kind: 'Gzip' | 'Gunzip'): Pieces {
  const node = (globalThis as Partial<typeof globalThis>).process;
  if (!node?.getBuiltinModule)
    return throughWebStream(source, new (kind === 'Gzip' ? CompressionStream : DecompressionStream)('gzip'));
  const codec = node.getBuiltinModule('node:zlib')[`create${kind}`](ZLIB_SETTINGS);
  return node.getBuiltinModule('node:stream').pipeline(source, codec, () => undefined);
}

/** Deflated bytes, with the checksum and the size of what they hold. */
export interface Deflated {
  readonly data: Blob;
  readonly crc32: number;
  readonly size: number;
}

const HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0);
const TRAILER_BYTES = 8;
/** A browser unpacks all that it is given at once, and a longer text is slow to allocate. */
const BYTES_AT_ONCE = 2 ** 16;

function* inPieces(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE) yield bytes.subarray(at, at + BYTES_AT_ONCE);
}

export async function deflate(source: Pieces): Promise<Deflated> {
  const chunks: BlobPart[] = [];
  for await (const chunk of through(source, 'Gzip')) chunks.push(chunk as BlobPart);
  const file = new Blob(chunks);
  const [crc32, size] = new Uint32Array(await file.slice(-TRAILER_BYTES).arrayBuffer());
  return { data: file.slice(HEADER.length, -TRAILER_BYTES), crc32, size };
}

/** Fails if the content turns out to have another checksum or size. */
export async function* inflate(read: () => Promise<Uint8Array>, crc32: number, size: number): Pieces {
  async function* file(): Pieces {
    const data = await read();
    yield HEADER;
    yield* inPieces(data);
    yield new Uint8Array(Uint32Array.of(crc32, size).buffer);
  }
  let given = 0;
  for await (const piece of through(file(), 'Gunzip')) {
    if ((given += piece.length) > size) throw new RangeError('a part is larger than it claims');
    yield* inPieces(piece);
  }
}
