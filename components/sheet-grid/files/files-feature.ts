import { html, nothing, type LitElement } from 'lit';
import { toOpError, type OpResult } from '../../../src/base/failure.js';
import { internalsOf } from '../../../src/controller/controller.js';
import * as excelNotes from '../../../src/controller/pipeline/excel-note.js';
import { excelNoteCode } from '../../../src/controller/pipeline/load-excel-note.js';
import { ruleCode } from '../../../src/controller/policy/load-rule-code.js';
import * as rules from '../../../src/controller/policy/rule-code.js';
import type { GridController } from '../../../src/controller/types.js';
import { connectPorts, hasDatabase, isSameGrid } from '../../../src/controller/view/screen.js';
import * as upkeep from '../../../src/operations/upkeep.js';
import { upkeepCode } from '../../../src/operations/load-upkeep.js';
import { usedArea } from '../../../src/store/filled-cells.js';
import type { GridHost } from '../../context.js';
import type { FileCommands, Grid, GridFeature, Region } from '../grid.js';
import type { Autosave } from './autosave.js';
import { listenForDrops } from './drop.js';
import { Exporter } from './exporter.js';
import { fetchFile, nameIn } from './fetch-file.js';
import { FileStatus } from './file-status.js';
import type { Action, Notice } from './notices.js';
import type { Opener, Opening } from './opener.js';
import { savingNotice } from './saving-notice.js';
import { fileStyles } from '../../../styles/sheet-grid/files.js';

const FILE_TYPES = '.csv,.tsv,.tab,.txt,.xlsx,.xlsm,.xlsb,.xls,.ods,.json,.jsonl,.ndjson';

/** The controller and attributes that the feature last acted on. */
interface Bound {
  readonly host: GridController;
  readonly persist: string | null;
  src: string | null;
  autosave?: Autosave;
}

/** `src`, `persist`, dropped and picked files, and exports. Readers, writers and saving load when they are first needed. */
class FilesFeature implements GridFeature, FileCommands {
  readonly styles = fileStyles;
  readonly #grid: Grid;
  readonly #fileStatus: FileStatus;
  readonly #exporter: Exporter;
  /** By controller, so that one which the element is given again goes on from where it was. */
  readonly #autosaves = new WeakMap<GridController, Autosave>();
  #autosaveLoad?: Promise<unknown>;
  #opener?: Opener;
  #bound?: Bound;
  #connection?: AbortController;
  #srcLoad?: AbortController;
  #isDraggedOver = false;

  constructor(grid: Grid) {
    this.#grid = grid;
    this.#fileStatus = new FileStatus(grid);
    this.#exporter = new Exporter(grid, this.#fileStatus);
  }

  hostConnected(): void {
    this.hostUpdated();
  }

  hostDisconnected(): void {
    this.#disconnect();
    // A task later, since an element that is only being moved is back by then.
    setTimeout(() => {
      if (this.#grid.element.isConnected || !this.#srcLoad || !this.#bound) return;
      this.#srcLoad.abort();
      this.#bound.src = null;
    });
  }

  hostUpdated(): void {
    const { element } = this.#grid;
    if (!element.isConnected) return;
    // A grid on a database ignores `src` and `persist`.
    const isLocal = !hasDatabase(this.#host);
    const [src, persist] = ['src', 'persist'].map((name) => (isLocal && element.getAttribute(name)) || null);
    const bound = this.#bound;
    if (bound?.persist !== persist || !isSameGrid(bound.host, this.#host)) {
      this.#disconnect();
      void this.#bind({ host: this.#host.as({ kind: 'system' }), persist, src }, bound);
    } else if (bound.src !== src) {
      bound.src = src;
      void this.#loadSrc(bound, bound.autosave !== undefined);
    }
    if (!this.#connection && this.#bound) this.#connect(this.#bound);
    this.#opener?.uncoverData();
  }

  render(region: Region): unknown {
    if (region === 'notices') return this.#fileStatus.renderNotices();
    if (region !== 'overlay') return nothing;
    const target = this.#isDraggedOver ? html`<div class="file-drop">${this.#grid.strings.dropToOpen}</div>` : nothing;
    return html`${target}${this.#fileStatus.renderProgress()}`;
  }

  pick(options?: { add?: boolean }): void {
    const input = Object.assign(document.createElement('input'), { type: 'file', accept: FILE_TYPES });
    input.addEventListener('change', () => input.files?.[0] && void this.open(input.files[0], options));
    input.click();
  }

  async open(file: File, options?: { add?: boolean }): Promise<OpResult> {
    const controller = this.#host.as({ kind: 'user' });
    // Saved work that arrived later would take the file's place.
    await this.#autosaveLoad;
    await this.#bound?.autosave?.idle;
    return this.#open({ name: file.name, controller, stop: new AbortController(), options, source: () => file });
  }

  download(options: Parameters<FileCommands['download']>[0]): Promise<OpResult> {
    return this.#exporter.download(this.#host.as({ kind: 'user' }), options);
  }

  /** The element's own controller. The grid's is that of the preview, while there is one. */
  get #host(): GridController {
    return (this.#grid.element as LitElement & GridHost).controller;
  }

  #connect({ host, autosave }: Bound): void {
    const { signal } = (this.#connection = new AbortController());
    const grid = this.#grid;
    const hover = (isOver: boolean): void => {
      if (this.#isDraggedOver !== isOver) grid.element.requestUpdate();
      this.#isDraggedOver = isOver;
    };
    const drop = ([file, ...others]: File[]): void => {
      if (others.length > 0) grid.notify(grid.strings.oneFileAtATime(file.name));
      if (file) this.#takeDropped(file);
    };
    listenForDrops(grid.element, { accepts: () => !host.policy.readOnly, hover, drop }, signal);
    signal.addEventListener('abort', connectPorts(host, this.#exporter.portsFor(host)));
    const stopWatching = host.on('transaction.committed', ({ source }) => this.#fileStatus.sweep(source));
    signal.addEventListener('abort', stopWatching);
    const stopShowing = internalsOf(host).state.longCalls.watch(({ stop, ended, listeners }) => {
      void this.#fileStatus.track(
        grid.strings.calculating,
        stop,
        ({ onProgress }) => (listeners.push(onProgress), ended),
      );
    });
    signal.addEventListener('abort', stopShowing);
    autosave?.listen(signal);
    // Until saving has started, edits are kept nowhere, and nor is one that is still being typed or calculated.
    const warn = (event: Event): void => {
      const { state, activeText } = grid.editor;
      const isUnsaved = (state && state.text !== activeText) || (!this.#bound?.autosave && host.canUndo());
      if (grid.screen.isBusy || (this.#bound?.persist && isUnsaved)) event.preventDefault();
    };
    addEventListener('beforeunload', warn, { signal });
  }

  /** Opens a dropped file in a blank workbook. Where there is work, the person says whether the file replaces or joins it. */
  #takeDropped(file: File): void {
    const { strings, screen } = this.#grid;
    const fileStatus = this.#fileStatus;
    if (screen.workbook.sheets.every((sheet) => !usedArea(sheet))) return void this.open(file);
    const choice = (label: string, add: boolean): Action => ({
      label,
      run: () => {
        fileStatus.say('drop');
        this.#grid.focus();
        return this.open(file, { add });
      },
    });
    const actions = [choice(strings.openDropped, false), choice(strings.addDropped, true)];
    fileStatus.say('drop', fileStatus.dismissible({ tone: 'warning', text: strings.openOrAdd(file.name), actions }));
  }

  #disconnect(): void {
    this.#connection?.abort();
    this.#connection = undefined;
  }

  async #bind(bound: Bound, earlier: Bound | undefined): Promise<void> {
    const fileStatus = this.#fileStatus;
    const keepsGrid = earlier !== undefined && isSameGrid(earlier.host, bound.host);
    const fill = async (): Promise<boolean> => !(keepsGrid && earlier.src === bound.src) && this.#loadSrc(bound, false);
    this.#bound = bound;
    fileStatus.say('saving');
    // The notes on a file, and their buttons, are about the workbook that it went into.
    if (earlier && !keepsGrid) for (const topic of ['file', 'export'] as const) fileStatus.say(topic);
    if (!bound.persist) return void (await fill());
    const known = this.#autosaves.get(this.#host);
    if (known?.name !== bound.persist) return this.#startSaving(bound, bound.persist, fill);
    bound.autosave = known;
    this.#showSaving();
  }

  #showSaving(): void {
    const { autosave } = this.#bound ?? {};
    const downloadCopy = (): unknown => this.download({ format: 'xlsx', scope: 'all' });
    const notice = autosave?.trouble && savingNotice(autosave.trouble, autosave, this.#grid.strings, downloadCopy);
    this.#fileStatus.say('saving', ...(notice ? [notice] : []));
  }

  async #startSaving(bound: Bound, name: string, fill: () => Promise<boolean>): Promise<void> {
    const [grid, fileStatus] = [this.#grid, this.#fileStatus];
    const loaded = await (this.#autosaveLoad = import('./autosave.js').catch(reportError));
    if (this.#bound !== bound) return;
    if (!loaded) {
      const actions = [
        { label: grid.strings.saveAgain, run: () => this.#startSaving(bound, name, async () => false) },
        { label: grid.strings.downloadCopy, run: () => this.download({ format: 'xlsx', scope: 'all' }) },
      ];
      fileStatus.say('saving', { tone: 'error', text: grid.strings.savingNotLoaded, actions });
      return void (await fill());
    }
    if (bound.autosave) return;
    const autosave = (bound.autosave = new loaded.Autosave(bound.host, name, () => this.#showSaving()));
    this.#autosaves.set(this.#host, autosave);
    this.#showSaving();
    if (this.#connection) autosave.listen(this.#connection.signal);
    if (!(await autosave.start(fill)) || this.#bound !== bound) return;
    grid.status = undefined;
    const actions = [{ label: grid.strings.openFileAgain, run: () => this.#loadSrc(bound, true) }];
    const notices = autosave.notes.map(({ message }): Notice => ({ tone: 'warning', text: message }));
    if (bound.src) notices.push({ tone: 'info', text: grid.strings.restoredWork, actions });
    if (notices.length > 0) fileStatus.say('file', ...notices.map((notice) => fileStatus.dismissible(notice)));
  }

  /** Loads `src`, as an undo step if there is work in the grid that it would otherwise wipe out. */
  async #loadSrc({ host, src }: Bound, hasSavedWork: boolean): Promise<boolean> {
    this.#srcLoad?.abort();
    if (!src) {
      this.#grid.status = undefined;
      return false;
    }
    const stop = (this.#srcLoad = new AbortController());
    const isHostUpdate = (): boolean => host.policy.readOnly || !(hasSavedWork || host.canUndo() || host.draft);
    // The first request leaves while the readers are still loading.
    const started = [fetchFile(src, stop.signal)];
    started[0].catch(() => undefined);
    const source: Opening['source'] = (signal) => started.pop() ?? fetchFile(src, signal);
    const { ok } = await this.#open({ name: nameIn(src), controller: host, stop, isHostUpdate, source });
    if (this.#srcLoad === stop) this.#srcLoad = undefined;
    return ok;
  }

  async #open(opening: Opening): Promise<OpResult> {
    const grid = this.#grid;
    try {
      const { Opener } = await import('./opener.js');
      return await (this.#opener ??= new Opener(grid, this.#fileStatus)).open(opening);
    } catch (error) {
      grid.status = undefined;
      this.#fileStatus.say('file', this.#fileStatus.dismissible({ tone: 'error', text: grid.strings.partFailed }));
      return toOpError(error);
    }
  }
}

export function createFeature(grid: Grid): GridFeature {
  // A file or saved work may have these, and is then worked on without a wait.
  ruleCode.provide(rules);
  upkeepCode.provide(upkeep);
  excelNoteCode.provide(excelNotes);
  return (grid.files = new FilesFeature(grid));
}
