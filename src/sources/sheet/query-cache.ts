import { StillLoading } from '../../base/loading.js';
import type { QueryAnswer } from '../../operations/analysis/query.js';
import type { QueryRequest, TableSource } from '../source.js';
import type { FetchActivity } from './fetch-activity.js';

const ANSWERS_KEPT = 48;

interface Entry {
  answer?: QueryAnswer;
  /** The version of the data that `answer` is for. */
  version?: number;
  loading?: Promise<void>;
}

/** The answers that the screen shows, such as counts, totals and charts, for code that can't wait. */
export class Answers {
  /** Least recently used first. */
  readonly #entries = new Map<string, Entry>();
  #version = 0;

  constructor(
    private readonly source: TableSource,
    private readonly activity: FetchActivity,
  ) {}

  /** Changes whenever the data may have. */
  get version(): number {
    return this.#version;
  }

  /** The data has changed, so each answer is asked for again when it is next needed. */
  expire(): void {
    this.#version++;
  }

  isCurrent(request: QueryRequest): boolean {
    return this.#entryOf(request).version === this.#version;
  }

  /** The latest answer that there is, with no request for another. */
  latest(request: QueryRequest): QueryAnswer | undefined {
    return this.#entryOf(request).answer;
  }

  /** The latest answer that there is. A newer one is fetched if need be. */
  peek(request: QueryRequest): QueryAnswer | undefined {
    const entry = this.#entryOf(request);
    if (entry.version !== this.#version && !this.activity.problem)
      this.#load(entry, request, false).catch(() => undefined);
    return entry.answer;
  }

  /** The answer for the data as it is. Throws {@link StillLoading} until that is here. */
  require(request: QueryRequest): QueryAnswer {
    const entry = this.#entryOf(request);
    if (entry.answer && entry.version === this.#version) return entry.answer;
    throw new StillLoading("The database's answer", this.#load(entry, request, true));
  }

  /** Waits until the answer for the data as it is has arrived. */
  async update(request: QueryRequest): Promise<void> {
    while (!this.isCurrent(request)) await this.#load(this.#entryOf(request), request, false);
  }

  #entryOf(request: QueryRequest): Entry {
    const key = JSON.stringify(request);
    const entry = this.#entries.get(key) ?? {};
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    for (const old of [...this.#entries.keys()].slice(0, -ANSWERS_KEPT)) this.#entries.delete(old);
    return entry;
  }

  #load(entry: Entry, request: QueryRequest, isForCaller: boolean): Promise<void> {
    const version = this.#version;
    const ask = async (): Promise<void> => {
      try {
        Object.assign(entry, { answer: await this.source.query(request), version });
      } finally {
        entry.loading = undefined;
      }
    };
    return (entry.loading ??= this.activity.track(ask(), isForCaller));
  }
}
