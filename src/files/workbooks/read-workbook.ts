import { Failure, fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import type { Contents, Note, ReadJob, WorkOptions } from '../types.js';
import { unzip } from '../xlsx/package/zip.js';
import { readXlsx } from '../xlsx/read/read-workbook.js';
import { openCompoundFile } from './compound-file.js';

/** Excel encrypts some protected workbooks with this, and opens them without asking. */
const DEFAULT_PASSWORD = 'VelvetSweatshop';
const DECRYPTED: Note = {
  kind: 'changed',
  message: 'The file has a password. What is saved or exported from here has none.',
};

async function readArchive(file: Blob, job: ReadJob, work: WorkOptions): Promise<Contents> {
  const entries = await unzip(file);
  if (entries.some(({ isEncrypted }) => isEncrypted))
    fail('unsupported', 'The file is an encrypted ZIP archive. Unpack it first.');
  const size = entries.reduce((sum, entry) => sum + entry.size, 0);
  checkLimit('bytesInFile', size, 'That is the size of the workbook once unpacked. Split it.');
  const binary = entries.find(({ path }) => path === 'xl/workbook.bin');
  if (binary) return (await import('./read-binary.js')).readXlsbFile(file, await binary.bytes(), job);
  if (entries.some(({ path }) => path === 'META-INF/manifest.xml'))
    return (await import('./ods/read-ods.js')).readOds(entries, job, work);
  return readXlsx(entries, job, work);
}

async function readCompound(file: Blob, job: ReadJob, work: WorkOptions): Promise<Contents> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const streamOf = openCompoundFile(bytes);
  const [info, content] = ['EncryptionInfo', 'EncryptedPackage'].map(streamOf);
  if (!info || !content) {
    const records = streamOf('Workbook') ?? streamOf('Book');
    if (!records) fail('unsupported', 'The file is an Office document, but not a workbook.');
    return (await import('./read-binary.js')).readXlsFile(bytes, records, job);
  }
  const { password } = job.options;
  const { decryptPackage } = await import('./decrypt.js');
  const plain = await decryptPackage({ info, content, password: password || DEFAULT_PASSWORD, pause: job.pause });
  if (!plain && password) fail('invalid_argument', 'The password is wrong.', { password: 'wrong' });
  if (!plain) fail('invalid_argument', 'The workbook needs its password.', { password: 'missing' });
  const contents = await readArchive(new Blob([plain as BlobPart]), job, work);
  if (!password) return contents;
  return { ...contents, settings: { ...contents.settings, hadPassword: true }, notes: [DECRYPTED, ...contents.notes] };
}

/** Reads a workbook of any format, by what its container holds. */
export async function readWorkbook(
  file: Blob,
  container: 'zip' | 'compound',
  job: ReadJob,
  work: WorkOptions,
): Promise<Contents> {
  try {
    return await (container === 'zip' ? readArchive : readCompound)(file, job, work);
  } catch (error) {
    await job.pause();
    if (error instanceof Failure) throw error;
    const cause = error instanceof Error ? error.message : String(error);
    return fail('invalid_argument', `The workbook is damaged or cut short (${cause}). Save or download it again.`);
  }
}
