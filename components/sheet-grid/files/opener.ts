import { toOpError, type OpResult } from '../../../src/base/failure.js';
import type { GridController } from '../../../src/controller/types.js';
import { previewScreen } from '../../../src/controller/view/preview-screen.js';
import { askToConfirm, latestStep } from '../../../src/controller/view/screen.js';
import type { FileSource } from '../../../src/files/bytes.js';
import { importSource } from '../../../src/files/import.js';
import type { Opened } from '../../../src/files/open.js';
import { switchReading } from '../../../src/files/switch-reading.js';
import type { Alternative, FileReadOptions, Note } from '../../../src/files/types.js';
import type { Sheet } from '../../../src/store/workbook.js';
import { GridOpenEvent } from '../events.js';
import type { Grid, Status } from '../grid.js';
import { askPassword } from './ask-password.js';
import type { FileStatus } from './file-status.js';
import type { Line, Notice } from './notices.js';

/** A file to open, which can be fetched again to read it in another way. */
export interface Opening {
  readonly name: string;
  readonly controller: GridController;
  readonly stop: AbortController;
  readonly options?: FileReadOptions & { readonly add?: boolean };
  /** Whether it may go in without an undo step, as the host's own data. */
  readonly isHostUpdate?: () => boolean;
  source(signal: AbortSignal): FileSource | Promise<FileSource>;
}

/** More questions than this are listed with the other notes. */
const QUESTIONS_SHOWN = 3;

const LONGEST_FRAME_MS = 100;

/** Resolves once the page has been painted. A tab in the background isn't, so it doesn't wait for that. */
function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    if (document.hidden) return resolve();
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, LONGEST_FRAME_MS);
  });
}

/** Opens a file in the grid: progress and a preview meanwhile, and afterwards the notes or the reason for a failure. */
export class Opener {
  #current?: Opening;
  /** Covers the empty cells when `src` fails. */
  #failure?: Status;

  constructor(
    private readonly grid: Grid,
    private readonly fileStatus: FileStatus,
  ) {}

  async open(opening: Opening): Promise<OpResult<Opened>> {
    const { grid, fileStatus } = this;
    const { name, controller, stop, options, isHostUpdate } = opening;
    this.#current?.stop.abort();
    this.#current = opening;
    if (grid.preview) grid.refresh();
    grid.preview = undefined;
    const preview = (sheet: Sheet): Promise<void> => this.#preview(sheet, opening);
    const result = await fileStatus
      .track(grid.strings.openingFile(name), stop, async (work) =>
        importSource(controller, await opening.source(work.signal), { ...options, ...work, isHostUpdate, preview }),
      )
      .catch(toOpError);
    if (this.#current !== opening) return result;
    const problem = result.ok ? undefined : (result.details as { password?: string } | undefined)?.password;
    if (problem) {
      grid.status = undefined;
      const password = await askPassword(grid, { name, wasWrong: problem === 'wrong' }, stop.signal);
      if (this.#current !== opening) return result;
      // The same signal goes on, since it is how the one who asked for the file gives up on it.
      this.#current = undefined;
      if (password !== undefined) return this.open({ ...opening, options: { ...options, password } });
    }
    this.#current = undefined;
    grid.preview = undefined;
    const isEmpty = grid.screen.workbook.sheets.every(({ columns }) => columns.length === 0);
    grid.status = undefined;
    if (result.ok) {
      this.#report(opening, result.value);
      grid.announce(grid.strings.openedFile(name));
    } else if (result.code === 'cancelled') {
      grid.announce(grid.strings.openingCancelled);
    } else {
      const message = grid.strings.couldNotOpen(name, result.message);
      if (isEmpty && isHostUpdate) grid.status = this.#failure = { kind: 'error', message };
      else fileStatus.say('file', fileStatus.dismissible({ tone: 'error', text: message }));
    }
    return result;
  }

  /** Clears the error of a failed `src` once data has come from elsewhere. */
  uncoverData(): void {
    const { grid } = this;
    if (this.#failure && grid.status === this.#failure && grid.screen.sheet.columns.length > 0) grid.status = undefined;
  }

  /** Shows the first rows from a controller of their own, so that nothing can change them or see them as data. */
  async #preview(sheet: Sheet, opening: Opening): Promise<void> {
    if (this.#current !== opening) return;
    this.grid.preview = previewScreen(sheet, this.grid.screen.locale);
    this.grid.status = undefined;
    await this.grid.element.updateComplete;
    await nextFrame();
  }

  /** `asOpened` tells whether work has been done since. */
  #report(opening: Opening, opened: Opened, asOpened = latestStep(opening.controller)): void {
    const { grid, fileStatus } = this;
    const { notes, sheets } = opened;
    const { controller } = opening;
    const choose = async (note: Note, alternative: Alternative): Promise<void> => {
      if ('options' in alternative) {
        const hasWork = latestStep(controller) !== asOpened || controller.draft !== null;
        const question = grid.strings.reopenOverWork(opening.name);
        if (hasWork && !opening.options?.add && !(await askToConfirm(controller, question))) return;
        // A file that was added makes way for its new reading, unless work has been done since.
        const isTakenBack = opening.options?.add && !hasWork && controller.undo().ok;
        const options = merged(opening.options, alternative.options);
        const { ok } = await this.open({ ...opening, stop: new AbortController(), options });
        if (isTakenBack && !ok) controller.redo();
        return;
      }
      const { sheet, columnId = '' } = note;
      const result = await ('convert' in alternative
        ? grid.controller.execute('grid_convert_column', { sheet, column: columnId, ...alternative.convert })
        : switchReading(grid.controller, { sheet, columnId, reading: alternative.reading }));
      if (result.ok) this.#report(opening, { sheets, notes: notes.filter((other) => other !== note) }, asOpened);
      else grid.notify(result);
      grid.focus();
    };
    const lineOf = (note: Note): Line => ({
      text: sheets.length > 1 && note.sheet ? `${note.sheet}: ${note.message}` : note.message,
      actions: note.alternatives?.map((alternative) => ({
        label: alternative.label,
        run: () => choose(note, alternative),
      })),
    });
    const questions = notes.filter(({ kind }) => kind === 'ambiguous').slice(0, QUESTIONS_SHOWN);
    const details = notes.filter((note) => !questions.includes(note)).map(lineOf);
    const notices = questions.map((note): Notice => ({ tone: 'warning', ...lineOf(note) }));
    if (details.length > 0) notices.push({ tone: 'info', text: grid.strings.openedFile(opening.name), details });
    const names = new Set(sheets.map(({ name }) => name));
    const ids = new Set(grid.screen.committed.sheets.flatMap(({ id, name }) => (names.has(name) ? id : [])));
    const isOutdated = (): boolean => !grid.screen.committed.sheets.some(({ id }) => ids.has(id));
    fileStatus.say('file', ...notices.map((notice) => fileStatus.dismissible({ ...notice, isOutdated })));
    grid.element.dispatchEvent(new GridOpenEvent({ name: opening.name, sheets, notes }));
  }
}

function merged(earlier: FileReadOptions | undefined, later: FileReadOptions): FileReadOptions {
  return { ...earlier, ...later, headerRows: { ...earlier?.headerRows, ...later.headerRows } };
}
