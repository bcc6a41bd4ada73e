/** Lets code wait until something has become true. */
export class ChangeNotifier {
  readonly #listeners = new Set<() => void>();

  readonly announce = (): void => {
    for (const listener of [...this.#listeners]) listener();
  };

  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** What `find` gives as soon as that is truthy, or undefined once the time is up or the signal aborts. */
  until<Found>(find: () => Found, ms: number, signal?: AbortSignal): Promise<Found | undefined> {
    return new Promise((resolve) => {
      const end = (found?: Found): void => {
        stopListening();
        clearTimeout(timer);
        signal?.removeEventListener('abort', giveUp);
        resolve(found);
      };
      const giveUp = (): void => end();
      const check = (): void => {
        const found = find();
        if (found || signal?.aborted) end(found || undefined);
      };
      const stopListening = this.listen(check);
      const timer = setTimeout(giveUp, ms);
      signal?.addEventListener('abort', giveUp);
      check();
    });
  }
}
