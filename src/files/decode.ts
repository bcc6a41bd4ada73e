import { analyse } from 'chardet';
import { fail } from '../failure.js';
import { quote } from '../values/names.js';
import { peek } from './bytes.js';
import type { Note } from './types.js';

const BLOCKS_SAMPLED = 8;
const BYTES_SAMPLED = 4096;
const CONTEXT_BYTES = 6;
const COMMON_ENCODINGS = ['utf-8', 'windows-1252', 'windows-1250', 'windows-1251', 'shift_jis', 'gb18030', 'euc-kr'];

function isAscii(bytes: Uint8Array): boolean {
  let bits = 0;
  for (let i = 0; i < bytes.length; i++) bits |= bytes[i];
  return bits < 0x80;
}

/** The stretches around the bytes that aren't ASCII. In a table, all the rest would drown them out. */
function sampleOf(blocks: readonly Uint8Array[]): Uint8Array {
  const sample: number[] = [];
  for (const block of blocks) {
    for (let i = 0, copied = 0; i < block.length && sample.length < BYTES_SAMPLED; i++) {
      if (block[i] < 0x80) continue;
      sample.push(...block.subarray(Math.max(copied, i - CONTEXT_BYTES), (copied = i + 1 + CONTEXT_BYTES)));
    }
  }
  return Uint8Array.from(sample);
}

/** chardet gives a few characters of flawless UTF-8 only 80 of 100, which a chance likeness to Cyrillic can beat. */
function encodingOf(sample: Uint8Array): string {
  const matches = analyse(sample);
  return (matches.find(({ name, confidence }) => name === 'UTF-8' && confidence >= 80) ?? matches[0])?.name ?? 'utf-8';
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding);
  } catch {
    return fail('unsupported', `Text in the encoding ${quote(encoding)} can't be read. Save the file as UTF-8.`);
  }
}

function encodingNote(kind: Note['kind'], message: string, used: string): Note {
  const others = COMMON_ENCODINGS.filter((encoding) => encoding !== used);
  return { kind, message, alternatives: others.map((encoding) => ({ label: encoding, options: { encoding } })) };
}

/** Bytes as text. ASCII reads the same in every encoding, so the encoding is judged where the ASCII ends. */
export async function* decode(
  bytes: AsyncGenerator<Uint8Array>,
  stated: string | undefined,
  notes: Note[],
): AsyncGenerator<string> {
  const ascii = new TextDecoder();
  for await (const block of bytes) {
    if (!stated && isAscii(block)) {
      yield ascii.decode(block);
      continue;
    }
    const [ahead, rest] = await peek(bytes, BLOCKS_SAMPLED);
    const decoder = decoderFor(stated ?? encodingOf(sampleOf([block, ...ahead])));
    let hasLosses = false;
    const read = (part?: Uint8Array): string => {
      const text = decoder.decode(part, { stream: part !== undefined });
      hasLosses ||= text.includes('\uFFFD');
      return text;
    };
    yield read(block);
    for await (const part of rest) yield read(part);
    yield read();
    const { encoding } = decoder;
    if (hasLosses) {
      notes.push(encodingNote('ambiguous', `Some characters aren't valid ${encoding} and show as \uFFFD.`, encoding));
    } else if (!stated && !encoding.startsWith('utf')) {
      const message = `The text was read as ${encoding}. If letters look wrong, choose another encoding.`;
      notes.push(encodingNote('changed', message, encoding));
    }
  }
}
