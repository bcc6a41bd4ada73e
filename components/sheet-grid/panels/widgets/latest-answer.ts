/** The answer to a question that changes as a form is filled in. An answer to an earlier question is dropped. */
export class Latest<Answer> {
  /** It stays until the next one has come, so that nothing flickers. */
  answer?: Answer;
  #key?: string;
  #asking?: AbortController;

  /**
   * Asks, unless `key` names the same question as last time, and calls `done` once the answer is in. The signal aborts
   * when the next is asked.
   */
  ask(key: string, question: (signal: AbortSignal) => Promise<Answer>, done: () => void): void {
    if (key === this.#key) return;
    this.#key = key;
    this.#asking?.abort();
    const { signal } = (this.#asking = new AbortController());
    void question(signal).then((answer) => {
      if (signal.aborted) return;
      this.answer = answer;
      done();
    });
  }
}
