import { readFile } from 'node:fs/promises';
import { parse } from 'node:path';
import { fail, unwrap } from '../../base/failure.js';
import { createGridController } from '../../entries/core.js';
import { exportFile } from '../../files/export.js';
import { importFile, type ImportOptions } from '../../files/import.js';
import { lossesAsText, lossesIn } from '../../files/in-place/losses.js';
import { Saver, type SaveReport } from '../../files/in-place/saver.js';
import type { Opened } from '../../files/open.js';
import type { ExportFormat } from '../../operations/ports.js';
import { quote } from '../../values/names.js';
import { DiskFile, MISSING, formatOf, versionOf } from './disk-file.js';

export function requireFormat(name: string): ExportFormat {
  return (
    formatOf(name) ??
    fail('unsupported', `${quote(name)} can't be written. Save it under a name that ends in .xlsx, .csv or .tsv.`)
  );
}

/** A file as a workbook in memory. Nobody is there to review a draft, so changes apply at once, and reach the disk by a save. */
export class WorkbookFile {
  readonly controller = createGridController({ approval: 'never' });
  opened: Opened = { sheets: [], notes: [] };
  /** The version on disk that was read, or last saved. */
  version = MISSING;
  /** Decides on what a save in place would lose or overwrite. */
  confirm: (warnings: readonly string[]) => boolean = () => false;
  #saver?: Saver;
  /** By path. Each knows its own saves, of which it keeps no copies. */
  readonly #written = new Map<string, DiskFile>();
  #edits = 0;
  #savedEdits = 0;

  constructor(
    readonly path: string,
    readonly name: string,
    readonly options: ImportOptions = {},
  ) {
    this.controller.on('transaction.committed', () => this.#edits++);
  }

  get hasUnsavedChanges(): boolean {
    return this.#edits !== this.#savedEdits;
  }

  async read(): Promise<this> {
    const { path, name, controller } = this;
    const version = await versionOf(path);
    const bytes = new File([await readFile(path)], parse(name).base);
    this.opened = unwrap(await importFile(controller, bytes, this.options));
    [this.version, this.#savedEdits] = [version, this.#edits];
    const format = formatOf(name);
    if (!format) return this;
    const disk = new DiskFile(path, name, format);
    const replace = async (contents: File, replaces: string): ReturnType<DiskFile['save']> => {
      const outcome = await disk.save(contents.stream(), replaces);
      if ('version' in outcome) this.version = outcome.version;
      return outcome;
    };
    const target = { name, format, version, read: () => Promise.resolve(bytes), replace };
    this.#saver = new Saver(target, controller, (warnings) => Promise.resolve(this.confirm(warnings)));
    this.#saver.noteOpening({ ...this.opened, name });
    return this;
  }

  /** Saves over the file that was read or, the first time, makes one that was new. */
  async save(): Promise<SaveReport> {
    const edits = this.#edits;
    const report = await (this.#saver?.save() ?? this.saveAs(this.path, this.name, this.version));
    this.#savedEdits = edits;
    if (!this.#saver) this.version = await versionOf(this.path);
    return report;
  }

  /** Writes another file. One of text gets the sheet in front. */
  async saveAs(path: string, name: string, replaces: string): Promise<SaveReport> {
    const { controller } = this;
    const format = requireFormat(name);
    const sheet = unwrap(controller.getWorkbook()).activeSheet;
    const exported = await exportFile(controller, { format, sheet, scope: 'all' });
    if (!exported.ok) fail(exported.code, exported.message);
    // Excel refuses a workbook whose name says otherwise than its contents about macros.
    const { ext } = parse(exported.value.name);
    if (format === 'xlsx' && !name.toLowerCase().endsWith(ext))
      fail(
        'invalid_argument',
        `This workbook has ${ext === '.xlsm' ? '' : 'no '}macros, so its name must end in ${ext}.`,
      );
    const disk = this.#written.get(path) ?? new DiskFile(path, name, format);
    this.#written.set(path, disk);
    const outcome = await disk.save(exported.value.stream(), replaces);
    if ('changedTo' in outcome)
      fail('conflict', `Not saved, as someone else has written ${quote(name)}. Use another name.`);
    const losses = [...lossesIn(exported.notes), ...(format === 'xlsx' ? [] : lossesAsText(controller, sheet))];
    return { saved: name, kept: outcome.kept, losses };
  }
}
