import { fail } from '../base/failure.js';
import { blocksOf, collect, peek, type FileSource } from './bytes.js';
import { readCsv } from './csv/read-csv.js';
import { decodeText } from './decode-text.js';
import type { Contents, Note, ReadJob, WorkOptions } from './types.js';

/** Files that people try by mistake, by how they start. */
const FOREIGN: readonly [start: RegExp, what: string][] = [
  [/^%PDF-/, 'a PDF document'],
  [/^(?:‰PNG|ÿØÿ|GIF8[79]a|RIFF....WEBP)/s, 'an image'],
  [/^(?:\p{Cc}‹\cH|7z¼¯|Rar!\cZ)/u, 'a compressed archive'],
  [/^PAR1\cU/, 'a Parquet file'],
  [/^SQLite format 3/, 'an SQLite database'],
  [/^(?:ï»¿)?\s*<(?:!doctype|html|head|body|table|meta|\?xml)\b/i, 'a web page or an XML file'],
];
const ZIP = [0x50, 0x4b, 0x03, 0x04];
/** The container of `.xls` files, and of workbooks with a password. */
const COMPOUND = [0xd0, 0xcf, 0x11, 0xe0];
const JSON_START = /^\s*(?:\{\s*["}]|\[\s*["[{\]])/;
/** Control characters, and those that Unicode leaves to private use. */
const NOT_TEXT = /[^\t-\uDFFF\uF900-\uFFFD]/g;
const ADVICE = 'Open a CSV, TSV, Excel, ODS, JSON or JSON Lines file.';

/** A file of another kind would still split into rows and fields, so it has to be told from text. */
function checkIsText(start: string): void {
  const sample = start.slice(0, 2000);
  if ((sample.match(NOT_TEXT)?.length ?? 0) > sample.length / 50 + 2) {
    fail('unsupported', `The file holds binary data, or UTF-16 text without a byte order mark. ${ADVICE}`);
  }
}

/** Reads a file of any kind that is supported. Its content says which, as names often lie. */
export async function readFile(file: FileSource, job: ReadJob, work: WorkOptions): Promise<Contents> {
  // A workbook's work starts once its bytes are in, so it reports its own progress.
  let isWorkbook = false;
  const onProgress = (fraction: number): void => void (isWorkbook || work.onProgress?.(fraction));
  const [[first], bytes] = await peek(blocksOf(file, { signal: work.signal, onProgress }));
  try {
    if (!first) fail('invalid_argument', 'The file is empty.');
    const startsWith = (signature: readonly number[]): boolean => signature.every((byte, at) => first[at] === byte);
    const container = startsWith(ZIP) ? 'zip' : startsWith(COMPOUND) ? 'compound' : undefined;
    if (container) {
      isWorkbook = true;
      const { readWorkbook } = await import('./workbooks/read-workbook.js');
      return await readWorkbook(new Blob((await collect(bytes)) as BlobPart[]), container, job, work);
    }
    const signature = new TextDecoder('windows-1252').decode(first.subarray(0, 256), { stream: true });
    const foreign = FOREIGN.find(([start]) => start.test(signature));
    if (foreign) fail('unsupported', `The file is ${foreign[1]}, not a table. ${ADVICE}`);

    const notes: Note[] = [];
    const [[start = ''], text] = await peek(decodeText(bytes, job.options.encoding, notes));
    checkIsText(start);
    const isJson =
      /\.(?:json|jsonl|ndjson)$/i.test(file.name ?? '') ||
      (JSON_START.test(start) && !/\.[ct]sv$/i.test(file.name ?? ''));
    if (!isJson && /\.(?:xls[xmb]|ods)$/i.test(file.name ?? '') && !/[,;\t]/.test(start)) {
      fail('invalid_argument', "The file is damaged: it is named as a workbook, but isn't one.");
    }
    const read = isJson ? (await import('./json/read-json.js')).readJson : readCsv;
    const contents = await read(text, job);
    return { ...contents, notes: [...notes, ...contents.notes] };
  } finally {
    await bytes.return(undefined);
  }
}
