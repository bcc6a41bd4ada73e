import {
  BlobReader,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
  type FileEntry,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { deflate, inflate } from './gzip.js';
import { decoderFor } from './xml.js';

/** The platform's own compression streams do the work, which needs neither a worker nor WebAssembly. */
const SETTINGS = { useWebWorkers: false, checkSignature: true, zip64: false, extendedTimestamp: false } as const;

const DEFLATE = 8;
const AS_IT_IS = { passThrough: true, checkSignature: false, compressionMethod: DEFLATE };

/** One file inside an archive. */
export interface Entry {
  readonly path: string;
  /** Unpacked, in bytes. Reading fails if the content turns out otherwise. */
  readonly size: number;
  readonly isEncrypted: boolean;
  bytes(): Promise<Uint8Array>;
  /** Hands over the text piece by piece, and waits for each to be taken. */
  stream(take: (piece: string) => Promise<void>): Promise<void>;
}

function entryOf(entry: FileEntry): Entry {
  return {
    path: entry.filename.replaceAll('\\', '/').replace(/^\//, ''),
    size: entry.uncompressedSize,
    isEncrypted: entry.encrypted,
    bytes: () => entry.getData(new Uint8ArrayWriter()),
    async stream(take) {
      let decoder: ReturnType<typeof decoderFor> | undefined;
      const write = (bytes: Uint8Array): Promise<void> =>
        take((decoder ??= decoderFor(bytes)).decode(bytes, { stream: true }));
      if (entry.compressionMethod !== DEFLATE) return void (await entry.getData(new WritableStream({ write })));
      const packed = (): Promise<Uint8Array> => entry.getData(new Uint8ArrayWriter(), AS_IT_IS);
      for await (const piece of inflate(packed, entry.crc32 ?? 0, entry.uncompressedSize)) await write(piece);
    },
  };
}

/** Lists the files of an archive. None is unpacked until it is read. */
export async function unzip(file: Blob): Promise<Entry[]> {
  const entries = await new ZipReader(new BlobReader(file), SETTINGS).getEntries();
  return entries.flatMap((entry) => (entry.directory ? [] : [entryOf(entry)]));
}

/** Packs files in order. One that is given in pieces isn't asked for them before its turn. */
export async function zip(
  files: Iterable<[path: string, content: Uint8Array | AsyncIterator<Uint8Array>]>,
): Promise<Blob> {
  const chunks: BlobPart[] = [];
  const writer = new ZipWriter(new WritableStream({ write: (chunk: BlobPart) => void chunks.push(chunk) }), SETTINGS);
  for (const [path, content] of files) {
    if (content instanceof Uint8Array) {
      await writer.add(path, new Uint8ArrayReader(content));
      continue;
    }
    const { data, crc32, size } = await deflate({ [Symbol.asyncIterator]: () => content });
    await writer.add(path, new BlobReader(data), { ...AS_IT_IS, crc32, uncompressedSize: size });
  }
  await writer.close();
  return new Blob(chunks);
}
