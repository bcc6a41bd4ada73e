import { detect } from 'chardet';
import { fail } from '../base/failure.js';
import { quote } from '../values/names.js';
import { peek } from './bytes.js';
import { encodingSample } from './encoding-sample.js';
import type { Note } from './types.js';

const CODE_PAGES = [1252, 1250, 1251, 1253, 1254].map((page) => `windows-${page}`);
const COMMON_ENCODINGS = ['utf-8', ...CODE_PAGES, 'macintosh', 'shift_jis', 'gb18030', 'big5', 'euc-kr'];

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
    const [[next], rest] = await peek(bytes);
    const decoder = decoderFor(stated ?? detect(encodingSample(block, next)) ?? 'utf-8');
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
