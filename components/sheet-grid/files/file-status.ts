import { html, nothing } from 'lit';
import type { Grid } from '../grid.js';
import { renderNotice, renderProgress, type Notice, type Progress } from './notices.js';

/** Work that ends sooner than this is never shown, so that small files don't flash a progress bar. */
const SHOW_AFTER_MS = 150;

export interface Work {
  readonly signal: AbortSignal;
  readonly onProgress: (fraction: number) => void;
}

/** What the grid is telling the person about files: notices by topic, and the work under way. */
export class FileStatus {
  readonly #notices = new Map<string, readonly Notice[]>();
  readonly #shownWork = new Set<Progress>();

  constructor(private readonly grid: Grid) {}

  /** Replaces a topic's notices. */
  say(topic: 'file' | 'drop' | 'export' | 'saving', ...notices: Notice[]): void {
    if (notices.length === 0 && !this.#notices.get(topic)?.length) return;
    this.#notices.set(topic, notices);
    this.grid.element.requestUpdate();
  }

  /** The notice with a button that takes it away. */
  dismissible(notice: Notice): Notice {
    const dismiss = (): void => {
      for (const [topic, notices] of this.#notices)
        this.#notices.set(
          topic,
          notices.filter((other) => other !== shown),
        );
      this.grid.element.requestUpdate();
      this.grid.focus();
    };
    const shown = { ...notice, dismiss };
    return shown;
  }

  /** Runs work with a progress bar, whose button aborts `stop`. */
  async track<T>(label: string, stop: AbortController, run: (work: Work) => Promise<T>): Promise<T> {
    const { element } = this.grid;
    const progress: Progress = { label, cancel: () => stop.abort() };
    const timer = setTimeout(() => {
      this.#shownWork.add(progress);
      element.requestUpdate();
    }, SHOW_AFTER_MS);
    const onProgress = (fraction: number): void => {
      if (fraction - (progress.fraction ?? -1) < 0.01) return;
      progress.fraction = fraction;
      if (this.#shownWork.has(progress)) element.requestUpdate();
    };
    try {
      return await run({ signal: stop.signal, onProgress });
    } finally {
      clearTimeout(timer);
      if (this.#shownWork.delete(progress)) element.requestUpdate();
    }
  }

  renderNotices(): unknown {
    const notices = [...this.#notices.values()].flat().map((notice) => renderNotice(notice, this.grid.strings));
    return notices.length === 0 ? nothing : html`<div class="file-notices">${notices}</div>`;
  }

  renderProgress(): unknown {
    const latest = [...this.#shownWork].at(-1);
    return latest ? renderProgress(latest, this.grid.strings) : nothing;
  }
}
