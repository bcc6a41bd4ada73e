import { fail } from '../base/failure.js';
import { checkLimit } from '../base/limits.js';
import { checkCancelled } from './pace.js';
import type { WorkOptions } from './types.js';

/** A `File` or a `Blob`, or anything else that can stream its bytes. */
export interface FileSource {
  readonly name?: string;
  /** In bytes, if it is known beforehand. */
  readonly size?: number;
  readonly lastModified?: number;
  /** Where it was fetched from, without the query. */
  readonly address?: string;
  stream(): ReadableStream<Uint8Array>;
}

/** Small enough that a block's rows are garbage before the collector has to move them. */
const BLOCK_BYTES = 2 ** 17;

/** One array with the bytes of several. */
export function joinBytes(chunks: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  chunks.reduce((at, chunk) => (whole.set(chunk, at), at + chunk.length), 0);
  return whole;
}

/** A file's bytes in blocks of one size, so that how they happened to arrive makes no difference to a reader. */
export async function* blocksOf(file: FileSource, { signal, onProgress }: WorkOptions): AsyncGenerator<Uint8Array> {
  const checkSize = (bytes: number): void => checkLimit('bytesInFile', bytes, 'Split the file.');
  checkSize(file.size ?? 0);
  const reader = file.stream().getReader();
  const stop = (): void => void reader.cancel().catch(() => undefined);
  const next = (): Promise<ReadableStreamReadResult<Uint8Array>> =>
    reader.read().catch((error: Error) => {
      checkCancelled(signal);
      return fail('invalid_argument', `The file could not be read to its end (${error.message}). Try again.`);
    });
  signal?.addEventListener('abort', stop);
  try {
    let rest: Uint8Array = new Uint8Array(0);
    let given = 0;
    for (let read = await next(); !read.done; read = await next()) {
      rest = rest.length > 0 ? joinBytes([rest, read.value]) : read.value;
      checkSize(given + rest.length);
      for (; rest.length >= BLOCK_BYTES; rest = rest.subarray(BLOCK_BYTES)) {
        yield rest.subarray(0, BLOCK_BYTES);
        given += BLOCK_BYTES;
        if (file.size) onProgress?.(Math.min(1, given / file.size));
      }
    }
    checkCancelled(signal);
    if (rest.length > 0) yield rest;
  } finally {
    signal?.removeEventListener('abort', stop);
    stop();
  }
}

/** All the items of a stream. */
export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

/** The first items of a stream, and the whole stream again. */
export async function peek<T>(items: AsyncGenerator<T>, count = 1): Promise<[first: T[], all: AsyncGenerator<T>]> {
  const first: T[] = [];
  while (first.length < count) {
    const next = await items.next();
    if (next.done) break;
    first.push(next.value);
  }
  async function* all(): AsyncGenerator<T> {
    try {
      yield* first;
      yield* items;
    } finally {
      await items.return(undefined);
    }
  }
  return [first, all()];
}
