import { analyse } from 'chardet';
import { fail } from '../base/failure.js';
import { quote } from '../values/names.js';
import { joinBytes, peek } from './bytes.js';
import type { Note } from './types.js';

const CODE_PAGES = [1252, 1250, 1251, 1253, 1254].map((page) => `windows-${page}`);
const COMMON_ENCODINGS = ['utf-8', ...CODE_PAGES, 'macintosh', 'shift_jis', 'gb18030', 'big5', 'euc-kr'];

const BYTE_ORDER_MARKS = { 'utf-8': [0xef, 0xbb, 0xbf], 'utf-16le': [0xff, 0xfe], 'utf-16be': [0xfe, 0xff] };

function markedEncoding(bytes: Uint8Array): string | undefined {
  return Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => mark.every((byte, at) => bytes[at] === byte))?.[0];
}

/** The detector is slow, so it reads only this much, around the first byte that isn't ASCII. */
const BYTES_TO_DETECT = 8192;
/** The least confidence that the detector gives to valid UTF-8. */
const VALID_UTF8 = 80;

function detectedEncoding(bytes: Uint8Array): string {
  const start = bytes.findIndex((byte) => byte >= 0x80);
  const matches = analyse(bytes.subarray(Math.max(0, start - 64), start + BYTES_TO_DETECT));
  // English with a few accents in UTF-8 scores higher as Latin-1, though legacy text is hardly ever valid UTF-8.
  const best = matches.find(({ name, confidence }) => name === 'UTF-8' && confidence >= VALID_UTF8) ?? matches.at(0);
  return best?.name ?? 'utf-8';
}

function isAscii(bytes: Uint8Array): boolean {
  for (let i = 0; i < bytes.length; i++) if (bytes[i] >= 0x80) return false;
  return true;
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
export async function* decodeText(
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
    const [next, rest] = await peek(bytes);
    const decoder = decoderFor(stated ?? markedEncoding(block) ?? detectedEncoding(joinBytes([block, ...next])));
    let hasLosses = false;
    const read = (chunk?: Uint8Array): string => {
      const text = decoder.decode(chunk, { stream: chunk !== undefined });
      hasLosses ||= text.includes('\uFFFD');
      return text;
    };
    yield read(block);
    for await (const chunk of rest) yield read(chunk);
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
