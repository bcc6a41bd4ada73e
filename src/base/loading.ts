import { Failure, fail } from './failure.js';

/**
 * Thrown by synchronous code that needs a module which is still loading. `execute` waits for `ready` and runs the call
 * again; a synchronous method has to pass the refusal on.
 */
export class StillLoading extends Failure {
  constructor(
    what: string,
    readonly ready: Promise<unknown>,
  ) {
    super('unsupported', `${what} is still loading. Use "await controller.execute(…)", which waits for it.`);
    ready.catch(() => undefined);
  }
}

/** Awaits a download, and turns its failure into a refusal that says what to do. */
export function downloaded<T>(what: string, download: Promise<T>): Promise<T> {
  return download.catch((cause: unknown) =>
    fail('internal', `${what} could not be loaded. Check the connection, then try again. (${String(cause)})`),
  );
}

/** The downloads that have failed, each with the way to try it again. Modules are the page's, so all its grids share these. */
export const failedDownloads = new Map<object, () => void>();

/** These are called when {@link failedDownloads} gains or loses one. */
export const downloadWatchers = new Set<() => void>();

/** Runs a download that nobody may be waiting for, so that its failure can still be shown. `key` tells it from others. */
export async function watchedDownload(key: object, download: () => Promise<unknown>): Promise<void> {
  const hadFailed = failedDownloads.has(key);
  try {
    await download();
    failedDownloads.delete(key);
  } catch (error) {
    failedDownloads.set(key, () => void watchedDownload(key, download).catch(() => undefined));
    throw error;
  } finally {
    if (failedDownloads.has(key) !== hadFailed) for (const watcher of downloadWatchers) watcher();
  }
}

/** Code that stays out of the first download. */
export interface LazyModule<T> {
  /** The module, if it is here. */
  readonly loaded: T | undefined;
  load(): Promise<T>;
  /** The module; throws {@link StillLoading} and starts the download if it isn't here yet. */
  get(): T;
  /** Hands the module over at once, for an entry that bundles it. */
  provide(module: T): void;
}

export function lazyModule<T>(what: string, download: () => Promise<T>): LazyModule<T> {
  let module: T | undefined;
  const load = async (): Promise<T> => (module = await downloaded(what, download()));
  return {
    get loaded() {
      return module;
    },
    load,
    provide: (loaded) => void (module = loaded),
    get() {
      if (module === undefined) throw new StillLoading(what, load());
      return module;
    },
  };
}
