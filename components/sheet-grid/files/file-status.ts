import { html, nothing } from 'lit';
import type { Source } from '../../../src/operations/define.js';
import type { Grid } from '../grid.js';
import { renderNotice, renderProgress, type Notice, type Progress } from './notices.js';

/** Work that ends sooner than this is never shown, so that small files don't flash a progress bar. */
const SHOW_AFTER_MS = 150;

/** Long enough to have read a notice, for a person who has gone back to work. */
const READ_AFTER_MS = 20_000;

export interface Work {
  readonly signal: AbortSignal;
  readonly onProgress: (fraction: number) => void;
}

/** What the grid is telling the person about files: notices by topic, and the work under way. */
export class FileStatus {
  readonly #notices = new Map<string, readonly Notice[]>();
  readonly #saidAt = new WeakMap<Notice, number>();
  readonly #shownWork = new Set<Progress>();

  constructor(private readonly grid: Grid) {}

  /** Replaces a topic's notices. */
  say(topic: 'file' | 'drop' | 'export' | 'saving', ...notices: Notice[]): void {
    if (notices.length === 0 && !this.#notices.get(topic)?.length) return;
    this.#notices.set(topic, notices);
    for (const notice of notices) this.#saidAt.set(notice, Date.now());
    this.grid.element.requestUpdate();
  }

  /** After a change: drops the notices that it has outdated and, if the person made it, old ones that ask nothing. */
  sweep(source: Source): void {
    const isOld = (notice: Notice): boolean =>
      source.kind === 'user' &&
      notice.dismiss !== undefined &&
      !(notice.tone === 'warning' && notice.actions?.length) &&
      Date.now() - (this.#saidAt.get(notice) ?? 0) > READ_AFTER_MS;
    this.#remove((notice) => isOld(notice) || notice.isOutdated?.() === true);
  }

  #remove(isGone: (notice: Notice) => boolean): void {
    for (const [topic, notices] of this.#notices) {
      const kept = notices.filter((notice) => !isGone(notice));
      this.#notices.set(topic, kept);
      if (kept.length < notices.length) this.grid.element.requestUpdate();
    }
  }

  /** The notice with a button that takes it away. */
  dismissible(notice: Notice): Notice {
    const dismiss = (): void => {
      this.#remove((other) => other === shown);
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
