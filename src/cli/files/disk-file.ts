import { randomUUID } from 'node:crypto';
import { constants, createWriteStream, rmSync } from 'node:fs';
import { access, chmod, copyFile, realpath, rename, stat } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import type { Replaced } from '../../files/in-place/saver.js';
import type { ExportFormat } from '../../operations/ports.js';
import { quote } from '../../values/names.js';
import { hasCode } from '../record-folder.js';

/** By a file's extension. A workbook with macros is saved as one. */
const FORMATS = new Map<string, ExportFormat>(
  Object.entries({ csv: 'csv', tsv: 'tsv', xlsx: 'xlsx', xlsm: 'xlsx' } as const),
);
/** The version of a file that isn't there. */
export const MISSING = 'missing';

/** The format in which a file of this name is written, if there is one. */
export const formatOf = (name: string): ExportFormat | undefined => FORMATS.get(parse(name).ext.slice(1).toLowerCase());

/** The path of a file that can be read, past any link, which a save would otherwise replace. */
export async function readablePath(path: string, name = path): Promise<string> {
  const real = await realpath(path).catch((error: unknown) =>
    hasCode(error, 'ENOENT') ? fail('not_found', `There is no file ${quote(name)}.`) : Promise.reject(error),
  );
  const stats = await stat(real);
  if (!stats.isFile()) fail('invalid_argument', `${quote(name)} isn't a file.`);
  checkLimit('bytesInFile', stats.size);
  await access(real, constants.R_OK);
  return real;
}

/** Differs whenever the file does. */
export async function versionOf(path: string): Promise<string> {
  try {
    const { ino, size, mtimeNs } = await stat(path, { bigint: true });
    return [ino, size, mtimeNs].join('-');
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return MISSING;
    throw error;
  }
}

async function* limited(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let bytes = 0;
  for await (const chunk of chunks) {
    checkLimit('bytesInFile', (bytes += chunk.length));
    yield chunk;
  }
}

/** A file that the command saves. A save replaces it whole or not at all, and first copies what someone else wrote. */
export class DiskFile {
  #ownVersion?: string;
  #lastSave: Promise<unknown> = Promise.resolve();

  constructor(
    readonly path: string,
    readonly name: string,
    readonly format: ExportFormat,
  ) {}

  static async at(given: string): Promise<DiskFile> {
    const { base, ext } = parse(given);
    const format = formatOf(base);
    if (/^\.(?:xlsb?|ods)$/i.test(ext))
      fail('unsupported', `open saves in place, and can't write ${ext} files. Save ${quote(base)} as .xlsx first.`);
    if (!format) fail('unsupported', `open takes a .csv, .tsv, .xlsx or .xlsm file, not ${quote(base)}.`);
    return new DiskFile(await readablePath(given), base, format);
  }

  /** Saves run one at a time. */
  save(contents: AsyncIterable<Uint8Array>, replaces: string): Promise<Replaced> {
    const saving = this.#lastSave.then(() => this.#save(contents, replaces));
    this.#lastSave = saving.catch(() => undefined);
    return saving;
  }

  async #save(contents: AsyncIterable<Uint8Array>, replaces: string): Promise<Replaced> {
    const { dir, base } = parse(this.path);
    const draft = join(dir, `.${base}.${randomUUID().slice(0, 8)}.tmp`);
    const discard = (): void => rmSync(draft, { force: true });
    process.on('exit', discard);
    try {
      const mode = replaces === MISSING ? 0o666 : 0o600;
      await pipeline(limited(contents), createWriteStream(draft, { flags: 'wx', mode, flush: true }));
      const current = await versionOf(this.path);
      if (current !== replaces) return { changedTo: current };
      let kept: string | undefined;
      if (current !== MISSING) {
        // Renaming would replace a write-protected file without complaint.
        await access(this.path, constants.W_OK);
        await chmod(draft, (await stat(this.path)).mode);
        if (current !== this.#ownVersion) kept = await this.#keepCopy();
      }
      await rename(draft, this.path);
      this.#ownVersion = await versionOf(this.path);
      return { version: this.#ownVersion, kept };
    } finally {
      process.off('exit', discard);
      discard();
    }
  }

  async #keepCopy(): Promise<string> {
    const { dir, name, ext } = parse(this.path);
    for (let number = 1; ; number++) {
      const copy = `${name}.original${number > 1 ? `-${number}` : ''}${ext}`;
      try {
        await copyFile(this.path, join(dir, copy), constants.COPYFILE_EXCL);
        return copy;
      } catch (error) {
        if (!hasCode(error, 'EEXIST')) throw error;
      }
    }
  }
}
