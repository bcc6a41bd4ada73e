import type { GridController } from '../../controller/types.js';
import { fail, unwrap } from '../../base/failure.js';
import { exportFile } from '../export.js';
import type { ExportFormat } from '../../operations/ports.js';
import { quote } from '../../values/names.js';
import type { Opened } from '../open.js';
import { changesOfForm, lossesAsText, lossesIn, type StoredBytes } from './losses.js';

/** What came of a write: the file's new version, or the one that someone else has made of it meanwhile. */
export type Replaced =
  | {
      readonly version: string;
      /** The name under which the replaced file is kept, if it wasn't one of our own saves. */
      readonly kept?: string;
    }
  | { readonly changedTo: string };

/** A file on disk that is saved in place. */
export interface SaveTarget {
  readonly name: string;
  readonly format: ExportFormat;
  /** As it was when it was read. */
  readonly version: string;
  read(): Promise<StoredBytes>;
  /** Writes it whole or not at all, and only if it is still at this version. */
  replace(contents: File, version: string): Promise<Replaced>;
}

type NamedOpening = Opened & { readonly name: string };

export interface SaveReport {
  readonly saved: string;
  /** The copy of the file that was replaced. */
  readonly kept?: string;
  /** What the person agreed to save without. */
  readonly losses: readonly string[];
}

type Confirm = (warnings: readonly string[], signal?: AbortSignal) => Promise<boolean>;

/** Writes the accepted data back to the file. The person agrees to each loss once, whoever asked for the save. */
export class Saver {
  #version: string;
  #opened?: NamedOpening;
  #otherFile?: string;
  #changesOfForm?: Promise<readonly string[]>;
  readonly #agreed = new Set<string>();

  constructor(
    private readonly file: SaveTarget,
    private readonly controller: GridController,
    private readonly confirm: Confirm,
  ) {
    this.#version = file.version;
  }

  /** False until the file has been read, so that an empty grid is never saved over it. */
  get isReady(): boolean {
    return this.#opened !== undefined;
  }

  noteOpening(opened: NamedOpening): void {
    if (opened.name === this.file.name) this.#opened = opened;
    else this.#otherFile = opened.name;
    // Checked now, while the file on disk is still the one that was read.
    this.#changesOfForm ??= changesOfForm(this.file.name, this.file.format, () => this.file.read());
  }

  /** It rejects with the reason if nothing was saved. */
  async save(signal?: AbortSignal): Promise<SaveReport> {
    const { file, controller } = this;
    const opened = this.#opened ?? fail('conflict', `${quote(file.name)} hasn't been read, so it can't be saved over.`);
    const { sheets } = unwrap(controller.getWorkbook());
    // The file's own sheet, and not a pivot table that happens to be in front.
    const { name: sheet } = sheets.find(({ name }) => name === opened.sheets[0].name) ?? sheets[0];
    const exported = await exportFile(controller, { format: file.format, scope: 'all', sheet, signal });
    if (!exported.ok) fail(exported.code, exported.message);
    const losses = [
      ...(this.#otherFile
        ? [`You have opened ${quote(this.#otherFile)} here. What the grid shows replaces the file.`]
        : []),
      // A formula that opened with its saved value is saved as it came.
      ...lossesIn([...opened.notes.filter(({ kind }) => kind !== 'saved_value'), ...exported.notes]),
      ...((await this.#changesOfForm) ?? []),
      ...(file.format === 'xlsx' ? [] : lossesAsText(controller, sheet)),
    ];
    await this.#ask(
      losses.filter((loss) => !this.#agreed.has(loss)),
      signal,
    );
    for (const loss of losses) this.#agreed.add(loss);
    return { saved: file.name, kept: await this.#upload(exported.value, this.#version, signal), losses };
  }

  async #ask(warnings: readonly string[], signal?: AbortSignal): Promise<void> {
    if (warnings.length > 0 && !(await this.confirm(warnings, signal)))
      fail('denied', `Not saved, as the person didn't agree to this: ${warnings.join(' ')}`);
  }

  async #upload(body: File, replaces: string, signal?: AbortSignal): Promise<string | undefined> {
    signal?.throwIfAborted();
    const answer = await this.file.replace(body, replaces);
    if ('changedTo' in answer) {
      await this.#ask(
        ['The file has changed on disk since it was opened here. Saving replaces those changes.'],
        signal,
      );
      return this.#upload(body, answer.changedTo, signal);
    }
    this.#version = answer.version;
    return answer.kept;
  }
}
