import { randomId } from '../../../src/base/random-id.js';
import type { GridController } from '../../../src/controller/types.js';
import { Screen } from '../../../src/controller/view/screen.js';
import { pacer } from '../../../src/files/pace.js';
import { fromPieces, toPieces, type SavedWork } from '../../../src/files/stored/pieces.js';
import { catchUp } from '../../../src/files/stored/catch-up.js';
import { isSameOnScreen, isSameWork, openWork, toStore, workIn, type Work } from '../../../src/files/stored/work.js';
import type { Note } from '../../../src/files/types.js';
import { MAIN_COPY, WorkbookStore, type SaveManifest } from './workbook-store.js';

/** Why the saved workbook differs from the grid's. */
export type Trouble =
  | { readonly kind: 'unsaved' | 'unreadable'; readonly error: unknown }
  /** `conflict`: another tab saved first, and this one saves beside it. `otherCopy`: an earlier tab did so. */
  | { readonly kind: 'conflict' | 'otherCopy'; readonly copy: string };

/** Keeps a controller's workbook and draft in IndexedDB, and in step with other tabs that do the same. */
export class Autosave {
  /** What the person should know about the saved work that was opened last, as after a change of format. */
  notes: readonly Note[] = [];
  trouble?: Trouble;
  readonly name: string;
  readonly #controller: GridController;
  readonly #store: WorkbookStore;
  readonly #onTrouble: () => void;
  #copy = MAIN_COPY;
  /** What the copy holds, as far as this tab knows. */
  #saved?: SaveManifest & Work;
  /** The last state that needs no saving. Until there is one, nothing is saved. */
  #settled?: Work;
  #queue: Promise<unknown> = Promise.resolve();
  #isSaveQueued = false;
  #hasFailed = false;
  #channel?: BroadcastChannel;

  constructor(controller: GridController, name: string, onTrouble: () => void) {
    this.#controller = controller;
    this.name = name;
    this.#store = new WorkbookStore(name);
    this.#onTrouble = onTrouble;
  }

  /** Resolves once the reading and writing that is under way has ended. */
  get idle(): Promise<unknown> {
    return this.#queue;
  }

  /** Opens the saved workbook, and says whether there was one. Else `fill` may load data that needn't be saved yet. */
  async start(fill: () => Promise<boolean>): Promise<boolean> {
    const isUnedited = (): boolean => !this.#controller.canUndo() && !this.#controller.draft;
    let isRestored: boolean;
    try {
      isRestored = await this.#inTurn(() => this.#load(MAIN_COPY, isUnedited));
    } catch (error) {
      this.#report({ kind: 'unreadable', error });
      await fill();
      return false;
    }
    const isFilled = !isRestored && (await fill()) && isUnedited();
    const state = workIn(this.#controller);
    const isBlank = state.workbook.sheets.every(({ columns }) => columns.length === 0);
    // A copy of the workbook never equals the live one, which makes rows that the host has set count as unsaved.
    this.#settled ??= isFilled || isBlank ? state : { ...state, workbook: { ...state.workbook } };
    void this.save();
    void this.#attempt(() => this.#lookForOtherCopies());
    return isRestored;
  }

  /** Saves each change and follows other tabs, until the signal aborts. */
  listen(signal: AbortSignal): void {
    const unwatch = new Screen(this.#controller).subscribe(() => void this.save());
    const channel = (this.#channel = new BroadcastChannel(`agent-sheet ${this.name}`));
    channel.onmessage = () => void this.#follow();
    const warn = (event: Event): void => void (this.#hasUnsavedData && event.preventDefault());
    addEventListener('beforeunload', warn, { signal });
    signal.addEventListener('abort', () => {
      unwatch();
      channel.close();
      if (this.#channel === channel) this.#channel = undefined;
    });
    void this.save();
    void this.#follow();
  }

  /** Saves what has changed. Changes that come while it writes go into one later write. */
  async save(): Promise<void> {
    if (this.#isSaveQueued || !this.#needsSaving) return;
    this.#isSaveQueued = true;
    await this.#attempt(async () => {
      this.#isSaveQueued = false;
      if (this.#needsSaving) await this.#write(this.#saved?.stamp);
    });
  }

  /** Makes the grid's workbook the saved one, whatever is there. */
  keepThisVersion(): Promise<void> {
    return this.#attempt(async () => {
      const own = this.#copy;
      [this.#copy, this.#saved] = [MAIN_COPY, undefined];
      await this.#write('any');
      await this.#drop(own);
    });
  }

  /** Opens another copy, as a step that can be undone, and gives up the copy that isn't the main one. */
  useVersion(copy: string): Promise<void> {
    return this.#attempt(async () => {
      const aside = copy === MAIN_COPY ? this.#copy : copy;
      await this.#load(copy, () => false);
      this.#copy = MAIN_COPY;
      if (copy !== MAIN_COPY) await this.#write('any');
      await this.#drop(aside);
    });
  }

  discard(copy: string): Promise<void> {
    return this.#attempt(() => this.#drop(copy));
  }

  get #needsSaving(): boolean {
    const [settled, work] = [this.#settled, workIn(this.#controller)];
    return settled !== undefined && !(isSameWork(settled, work) && isSameOnScreen(settled, work));
  }

  get #hasUnsavedData(): boolean {
    return this.#settled ? !isSameWork(this.#settled, workIn(this.#controller)) : this.#controller.canUndo();
  }

  #report(trouble: Trouble | undefined): void {
    this.trouble = trouble;
    this.#onTrouble();
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #attempt(work: () => Promise<unknown>): Promise<void> {
    try {
      await this.#inTurn(work);
    } catch (error) {
      this.#hasFailed = true;
      this.#report({ kind: 'unsaved', error });
    }
  }

  async #read(copy: string): Promise<{ manifest: SaveManifest; saved: SavedWork } | undefined> {
    const found = await this.#store.read(copy);
    return (
      found && { manifest: found.manifest, saved: await fromPieces(found.manifest.outline, found.pieces, pacer()) }
    );
  }

  async #load(copy: string, isHostUpdate: () => boolean): Promise<boolean> {
    const found = await this.#read(copy);
    if (!found) return false;
    const opening = openWork(this.#controller, found.saved, isHostUpdate() || this.#controller.policy.readOnly);
    // Taken at once: a change that comes before `opening` resolves must count as unsaved.
    const state = workIn(this.#controller);
    this.notes = await opening;
    this.#settled = state;
    this.#saved = copy === MAIN_COPY ? { ...found.manifest, ...state } : undefined;
    return true;
  }

  async #write(expected: string | undefined): Promise<void> {
    const state = workIn(this.#controller);
    const saved = this.#saved;
    const pieces = await toPieces(toStore(this.#controller), saved, pacer());
    const isSameData =
      (saved && isSameWork(state, saved)) || (pieces.changed.size === 0 && pieces.outline === saved?.outline);
    // After an upgrade, a tab of an earlier release must not count on the pieces that it knew.
    const stamp = saved && isSameData && !pieces.isUpgrade ? saved.stamp : randomId();
    if (await this.#store.write(this.#copy, pieces, stamp, expected)) {
      this.#saved = { ...state, stamp, outline: pieces.outline, keys: pieces.keys };
      if (!isSameData && this.#copy === MAIN_COPY) this.#channel?.postMessage(stamp);
    } else if (!isSameData && !(this.#settled && isSameWork(state, this.#settled))) {
      [this.#copy, this.#saved] = [randomId(), undefined];
      this.#report({ kind: 'conflict', copy: MAIN_COPY });
      return this.#write(undefined);
    }
    this.#settled = state;
    if (this.#hasFailed) this.#report(this.#copy === MAIN_COPY ? undefined : { kind: 'conflict', copy: MAIN_COPY });
    this.#hasFailed = false;
  }

  /** Takes over what another tab saved, unless this one has work of its own that would be lost. */
  #follow(): Promise<void> {
    const isIdle = (): boolean => this.#settled !== undefined && this.#copy === MAIN_COPY && !this.#hasUnsavedData;
    return this.#attempt(async () => {
      if (!isIdle() || (await this.#store.stampOf(MAIN_COPY)) === this.#saved?.stamp) return;
      const found = await this.#read(MAIN_COPY);
      if (!found || !isIdle()) return;
      catchUp(this.#controller, found.saved);
      this.#settled = workIn(this.#controller);
      this.#saved = { ...found.manifest, ...this.#settled };
    });
  }

  async #drop(copy: string): Promise<void> {
    if (copy !== MAIN_COPY) await this.#store.remove(copy);
    this.#report(undefined);
    await this.#lookForOtherCopies();
  }

  async #lookForOtherCopies(): Promise<void> {
    const copy = (await this.#store.otherCopies()).find((other) => other !== this.#copy);
    if (copy !== undefined) this.#report({ kind: 'otherCopy', copy });
  }
}
