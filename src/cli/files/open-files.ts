import { stat } from 'node:fs/promises';
import { fail, toOpError } from '../../base/failure.js';
import type { ImportOptions } from '../../files/import.js';
import type { SaveReport } from '../../files/in-place/saver.js';
import { quote } from '../../values/names.js';
import { MISSING, versionOf } from './disk-file.js';
import type { Folder } from './folder.js';
import { WorkbookFile, requireFormat } from './workbook-file.js';

const MOST_LISTED = 200;
/** Beyond these, the files that were used longest ago are let go, unless they have unsaved changes. */
const MOST_HELD = 8;

export interface OpenRequest extends Pick<ImportOptions, 'locale' | 'headerRow' | 'password'> {
  readonly file: string;
  readonly create?: boolean;
  readonly discard?: boolean;
}

/** The files of a folder that one client has open. Its calls must come one at a time. */
export class OpenFiles {
  /** By path, the latest used last. */
  readonly #held = new Map<string, WorkbookFile>();
  /** The warnings that a refused save has told of. */
  readonly #told = new WeakMap<WorkbookFile, Set<string>>();

  constructor(private readonly folder: Folder) {}

  async list(): Promise<object> {
    const files: object[] = [];
    const unsaved = [...this.#held.values()].filter((file) => file.hasUnsavedChanges).map(({ name }) => name);
    for await (const path of this.folder.list()) {
      if (files.length === MOST_LISTED) return { files, unsaved, hasMore: true };
      files.push({ file: this.folder.nameOf(path), bytes: (await stat(path)).size });
    }
    return { files, unsaved };
  }

  async open({ file: name, create, discard, ...options }: OpenRequest): Promise<WorkbookFile> {
    const path = await this.folder.locate(name);
    if (this.#held.get(path)?.hasUnsavedChanges && !discard)
      fail('conflict', `${quote(name)} has unsaved changes. Save them, or pass discard.`);
    const file = new WorkbookFile(path, this.folder.nameOf(path), options);
    if (!create) await this.folder.checkReadable(path);
    else if ((await versionOf(path)) === MISSING) requireFormat(name);
    else fail('conflict', `There is already a file ${quote(name)}.`);
    return this.#hold(create ? file : await file.read());
  }

  /** The named file, else the one last used, else the only one. It is read anew if only the disk has changed. */
  async use(name: string | undefined): Promise<{ file: WorkbookFile; isFresh: boolean }> {
    const path = await this.folder.locate(name ?? (await this.#usual()));
    const held = this.#held.get(path);
    if (held && (held.hasUnsavedChanges || held.version === (await versionOf(path))))
      return { file: this.#hold(held), isFresh: false };
    return { file: await this.open({ ...held?.options, file: path }), isFresh: true };
  }

  /** `agree` covers only what an earlier refusal has told of. */
  async save(file: WorkbookFile, { as, agree }: { as?: string; agree?: boolean }): Promise<SaveReport> {
    const path = as === undefined ? file.path : await this.folder.locate(as);
    if (path !== file.path) {
      const name = this.folder.nameOf(path);
      if ((await versionOf(path)) !== MISSING)
        fail('conflict', `There is already a file ${quote(name)}. Use another name.`);
      return file.saveAs(path, name, MISSING);
    }
    if (!file.hasUnsavedChanges && file.version !== MISSING) return { saved: file.name, losses: [] };
    const told = this.#told.get(file) ?? new Set();
    this.#told.set(file, told);
    let refused: readonly string[] = [];
    file.confirm = (warnings) => {
      if (agree && warnings.every((warning) => told.has(warning))) return true;
      for (const warning of (refused = warnings)) told.add(warning);
      return false;
    };
    try {
      const report = await file.save();
      told.clear();
      return report;
    } catch (thrown) {
      const { code, message } = toOpError(thrown);
      const advice = 'Save under another name with "as" or, if the person agrees, call again with "agree".';
      return fail(code, refused.length > 0 ? `Not saved. ${refused.join(' ')} ${advice}` : message);
    }
  }

  async #usual(): Promise<string> {
    const last = [...this.#held.keys()].at(-1);
    if (last) return last;
    const found: string[] = [];
    for await (const path of this.folder.list()) if (found.push(path) > 1) break;
    return found.length === 1
      ? found[0]
      : fail('invalid_argument', 'Say which file with "file". list_files shows them.');
  }

  #hold(file: WorkbookFile): WorkbookFile {
    this.#held.delete(file.path);
    this.#held.set(file.path, file);
    for (const old of [...this.#held.values()].slice(0, -MOST_HELD))
      if (!old.hasUnsavedChanges) this.#held.delete(old.path);
    return file;
  }
}
