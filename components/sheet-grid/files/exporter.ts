import type { GridController } from '../../../src/controller/types.js';
import { toOpError, type OpResult } from '../../../src/base/failure.js';
import type { Note } from '../../../src/files/types.js';
import type { ExportRequest, Ports } from '../../../src/operations/ports.js';
import { GridDownloadEvent } from '../events.js';
import type { FileCommands, Grid } from '../grid.js';
import type { FileStatus } from './file-status.js';
import { download } from './download.js';

/** Writes files for the person and for agents: progress meanwhile, then the download and its notes. */
export class Exporter {
  readonly #grid: Grid;
  readonly #fileStatus: FileStatus;

  constructor(grid: Grid, fileStatus: FileStatus) {
    this.#grid = grid;
    this.#fileStatus = fileStatus;
  }

  /** What a controller's export tool needs. */
  portsFor(host: GridController): Ports {
    return { download: this.#deliver, writeFile: (request) => this.#writeFile(host, request) };
  }

  /** Exports as the person, and shows a failure. */
  async download(controller: GridController, options: Parameters<FileCommands['download']>[0]): Promise<OpResult> {
    const { strings } = this.#grid;
    const result = await this.#fileStatus
      .track(strings.exportingFile, new AbortController(), async (work) => {
        const { exportFile } = await import('../../../src/files/export.js');
        return exportFile(controller, { ...options, ...work });
      })
      .catch(toOpError);
    if (result.ok) {
      this.#deliver(result.value, result.value.name);
      this.#reportExport(result.value, result.notes);
    } else if (result.code !== 'cancelled') {
      this.#fileStatus.say(
        'export',
        this.#fileStatus.dismissible({ tone: 'error', text: strings.couldNotExport(result.message) }),
      );
    }
    return result;
  }

  readonly #deliver = (file: Blob, name: string): void => {
    if (this.#grid.element.dispatchEvent(new GridDownloadEvent({ file, name }))) download(file, name);
  };

  /** Writes the file that an agent asked for. The person sees the progress, can cancel, and gets the notes. */
  #writeFile(host: GridController, request: ExportRequest): Promise<File> {
    return this.#fileStatus.track(
      this.#grid.strings.exportingFile,
      new AbortController(),
      async ({ signal, onProgress }) => {
        const { writeFile } = await import('../../../src/files/export.js');
        const either = AbortSignal.any(request.signal ? [signal, request.signal] : [signal]);
        const { file, notes } = await writeFile(host, { ...request, signal: either }, { onProgress });
        this.#reportExport(file, notes);
        return file;
      },
    );
  }

  #reportExport({ name }: File, notes: readonly Note[]): void {
    const text = this.#grid.strings.exportedFile(name);
    const details = notes.map(({ sheet, message }) => ({ text: sheet ? `${sheet}: ${message}` : message }));
    this.#grid.announce(text);
    this.#fileStatus.say(
      'export',
      ...(details.length > 0 ? [this.#fileStatus.dismissible({ tone: 'info', text, details })] : []),
    );
  }
}
