import { lstat, readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { fail } from '../../base/failure.js';
import { quote } from '../../values/names.js';
import { readablePath } from './disk-file.js';

const LISTED = /\.(?:csv|tsv|xls[xmb]?|ods)$/i;
const OPENED = /\.(?:csv|tsv|xls[xmb]?|ods|json|jsonl)$/i;
/** Hidden files, Excel's lock files, and packages. */
const PASSED_OVER = /^(?:\.|~\$|node_modules$)/;

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** A folder whose files can be reached by name, and from which no name or link leads out. */
export class Folder {
  private constructor(
    private readonly given: string,
    private readonly root: string,
  ) {}

  static async at(given: string): Promise<Folder> {
    const root = given && (await realpath(given).catch(() => undefined));
    if (!root || !(await stat(root)).isDirectory()) fail('not_found', `There is no folder ${quote(given)}.`);
    return new Folder(resolve(given), root);
  }

  /** A path as tools tell it. */
  nameOf(path: string): string {
    return relative(this.root, path).replaceAll(sep, '/');
  }

  /** The spreadsheets at any depth, nearest first. Links aren't followed. */
  async *list(): AsyncIterable<string> {
    const folders = [this.root];
    for (const folder of folders) {
      const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
      for (const entry of entries.filter(({ name }) => !PASSED_OVER.test(name))) {
        if (entry.isDirectory()) folders.push(join(folder, entry.name));
        else if (entry.isFile() && LISTED.test(entry.name)) yield join(folder, entry.name);
      }
    }
  }

  /** Where a name leads, whether or not a file is there. The answer says nothing of what exists outside. */
  async locate(name: string): Promise<string> {
    const refuse = (): never =>
      fail('denied', `${quote(name)} isn't in the folder that is served. list_files shows what is.`);
    const asGiven = resolve(this.given, name);
    const path = isInside(this.given, asGiven) ? join(this.root, relative(this.given, asGiven)) : asGiven;
    if (!isInside(this.root, path)) refuse();
    if (!OPENED.test(path))
      fail('unsupported', `${quote(name)} isn't named as a spreadsheet is, such as .xlsx or .csv.`);
    const parent = await realpath(dirname(path)).catch(refuse);
    if (!isInside(this.root, parent)) refuse();
    const own = join(parent, basename(path));
    const isThere = await lstat(own).then(Boolean, () => false);
    const real = isThere ? await realpath(own).catch(refuse) : own;
    return isInside(this.root, real) ? real : refuse();
  }

  /** Refuses unless a located path is a file that can be read. */
  async checkReadable(path: string): Promise<void> {
    await readablePath(path, this.nameOf(path));
  }
}
