import {
  BlobReader,
  BlobWriter,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
  type FileEntry,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { decoderFor } from './xml.js';

/** The platform's own compression streams do the work, which needs neither a worker nor WebAssembly. */
const SETTINGS = { useWebWorkers: false, checkSignature: true, zip64: false, extendedTimestamp: false } as const;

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
      await entry.getData(new WritableStream({ write }));
    },
  };
}

/** Lists the files of an archive. None is unpacked until it is read. */
export async function unzip(file: Blob): Promise<Entry[]> {
  const entries = await new ZipReader(new BlobReader(file), SETTINGS).getEntries();
  return entries.flatMap((entry) => (entry.directory ? [] : [entryOf(entry)]));
}

function streamOf(pieces: AsyncIterator<Uint8Array>): ReadableStream<Uint8Array> {
  return new ReadableStream(
    {
      async pull(controller) {
        const next = await pieces.next();
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      },
    },
    { highWaterMark: 0 },
  );
}

/** Packs files in order. One that is given in pieces isn't asked for them before its turn. */
export async function zip(
  files: Iterable<[path: string, content: Uint8Array | AsyncIterator<Uint8Array>]>,
): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter(), SETTINGS);
  for (const [path, content] of files) {
    await writer.add(path, content instanceof Uint8Array ? new Uint8ArrayReader(content) : streamOf(content));
  }
  return writer.close();
}
