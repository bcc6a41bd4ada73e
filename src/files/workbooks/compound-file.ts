// The container of `.xls` files, and of workbooks with a password: a small file system of chained sectors ([MS-CFB]).

import { joinBytes } from '../bytes.js';

const HEADER_SLOTS = { from: 76, to: 512 };
const ENTRY_BYTES = 128;
const MINI_SECTOR_BYTES = 64;
/** Numbers from here on mark the end of a chain, or a free sector. */
const NO_SECTOR = 0xfffffffa;

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function numbersIn(bytes: Uint8Array): Uint32Array {
  return new Uint32Array(bytes.slice().buffer, 0, bytes.length >> 2);
}

function chain(first: number, next: Uint32Array, sectorAt: (number: number) => Uint8Array): Uint8Array {
  const sectors: Uint8Array[] = [];
  for (let number = first; number < NO_SECTOR; number = next[number]) {
    if (sectors.push(sectorAt(number)) > next.length) throw new RangeError('its sectors form a loop');
  }
  return joinBytes(sectors);
}

/** Gives the function that finds a stream at the top of the file, where those of embedded documents aren't. */
export function openCompoundFile(bytes: Uint8Array): (name: string) => Uint8Array | undefined {
  const header = numbersIn(bytes.subarray(0, HEADER_SLOTS.from));
  const [tableCount, firstEntries, , miniLimit, firstMiniTable, , firstList] = header.subarray(11);
  const size = bytes[30] === 12 ? 4096 : 512;
  const sectorAt = (number: number): Uint8Array => {
    if ((number + 1) * size >= bytes.length) throw new RangeError('a sector is missing');
    return bytes.subarray((number + 1) * size, (number + 2) * size);
  };
  if (tableCount * size > bytes.length) throw new RangeError('a sector is missing');
  const tables = [...numbersIn(bytes.subarray(HEADER_SLOTS.from, HEADER_SLOTS.to))];
  for (let list = firstList; list < NO_SECTOR && tables.length < tableCount;) {
    tables.push(...numbersIn(sectorAt(list)));
    list = tables.pop() ?? NO_SECTOR;
  }
  const next = numbersIn(joinBytes(tables.slice(0, tableCount).map(sectorAt)));
  const entries = chain(firstEntries, next, sectorAt);
  const entryAt = (
    index: number,
  ): Record<'left' | 'right' | 'child' | 'first' | 'length', number> & { name: string } => {
    const entry = entries.subarray(index * ENTRY_BYTES, (index + 1) * ENTRY_BYTES);
    const { 17: left, 18: right, 19: child, 29: first, 30: length } = numbersIn(entry);
    const name = new TextDecoder('utf-16le').decode(entry.subarray(0, Math.max(0, entry[64] - 2)));
    return { name, left, right, child, first, length };
  };
  const root = entryAt(0);
  const top = new Set([root.child]);
  for (const index of top) if (index < NO_SECTOR) top.add(entryAt(index).left).add(entryAt(index).right);
  const streams = [...top].filter((index) => index < NO_SECTOR).map(entryAt);

  return (name) => {
    const stream = streams.find((other) => other.name.toLowerCase() === name.toLowerCase());
    if (!stream) return undefined;
    if (stream.length >= miniLimit) return chain(stream.first, next, sectorAt).subarray(0, stream.length);
    const mini = chain(root.first, next, sectorAt);
    const miniSectorAt = (at: number): Uint8Array =>
      mini.subarray(at * MINI_SECTOR_BYTES, (at + 1) * MINI_SECTOR_BYTES);
    const miniNext = numbersIn(chain(firstMiniTable, next, sectorAt));
    return chain(stream.first, miniNext, miniSectorAt).subarray(0, stream.length);
  };
}
