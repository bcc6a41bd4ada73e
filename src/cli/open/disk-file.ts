import { randomUUID } from 'node:crypto';
import { constants, createWriteStream, rmSync } from 'node:fs';
import { access, chmod, copyFile, realpath, rename, stat } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import { quote } from '../../values/names.js';
import { hasCode } from '../record-folder.js';

/** By a file's extension. A workbook with macros is saved as one. */
const FORMATS = new Map(Object.entries({ csv: 'csv', tsv: 'tsv', xlsx: 'xlsx', xlsm: 'xlsx' }));

/** The file on disk is no longer the version that a save was meant to replace. */
export interface Changed {
  readonly changedTo: string;
}

export interface Saved {
  readonly version: string;
  /** The name under which the replaced file is kept, if it wasn't one of our own saves. */
  readonly kept?: string;
}

async function* limited(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let bytes = 0;
  for await (const chunk of chunks) {
    checkLimit('bytesInFile', (bytes += chunk.length));
    yield chunk;
  }
}

/** The file that `open` was given. A save replaces it whole or not at all, and first copies what someone else wrote. */
export class DiskFile {
  #ownVersion?: string;
  #lastSave: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly path: string,
    readonly name: string,
    readonly format: string,
  ) {}

  static async at(given: string): Promise<DiskFile> {
    const { base, ext } = parse(given);
    const format = FORMATS.get(ext.slice(1).toLowerCase());
    if (/^\.(?:xlsb?|ods)$/i.test(ext))
      fail('unsupported', `open saves in place, and can't write ${ext} files. Save ${quote(base)} as .xlsx first.`);
    if (!format) fail('unsupported', `open takes a .csv, .tsv, .xlsx or .xlsm file, not ${quote(base)}.`);
    // Past any link, which a save would otherwise replace.
    const path = await realpath(given).catch((error: unknown) =>
      hasCode(error, 'ENOENT') ? fail('not_found', `There is no file ${quote(given)}.`) : Promise.reject(error),
    );
    const stats = await stat(path);
    if (!stats.isFile()) fail('invalid_argument', `${quote(given)} isn't a file.`);
    checkLimit('bytesInFile', stats.size);
    await access(path, constants.R_OK);
    return new DiskFile(path, base, format);
  }

  /** Differs whenever the file does. */
  async version(): Promise<string> {
    try {
      const { ino, size, mtimeNs } = await stat(this.path, { bigint: true });
      return [ino, size, mtimeNs].join('-');
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return 'missing';
      throw error;
    }
  }

  /** Saves run one at a time. */
  save(contents: AsyncIterable<Buffer>, replaces: string): Promise<Saved | Changed> {
    const saving = this.#lastSave.then(() => this.#save(contents, replaces));
    this.#lastSave = saving.catch(() => undefined);
    return saving;
  }

  async #save(contents: AsyncIterable<Buffer>, replaces: string): Promise<Saved | Changed> {
    const { dir, base } = parse(this.path);
    const draft = join(dir, `.${base}.${randomUUID().slice(0, 8)}.tmp`);
    const discard = (): void => rmSync(draft, { force: true });
    process.on('exit', discard);
    try {
      await pipeline(limited(contents), createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true }));
      const current = await this.version();
      if (current !== replaces) return { changedTo: current };
      let kept: string | undefined;
      if (current !== 'missing') {
        // Renaming would replace a write-protected file without complaint.
        await access(this.path, constants.W_OK);
        await chmod(draft, (await stat(this.path)).mode);
        if (current !== this.#ownVersion) kept = await this.#keepCopy();
      }
      await rename(draft, this.path);
      this.#ownVersion = await this.version();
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
