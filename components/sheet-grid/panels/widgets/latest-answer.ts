/** The answer to a question that changes as a form is filled in. An answer to an earlier question is dropped. */
export class Latest<Answer> {
  /** It stays until the next one has come, so that nothing flickers. */
  answer?: Answer;
  #key?: string;

  /** Asks, unless `key` names the same question as last time, and calls `done` once the answer is in. */
  ask(key: string, question: () => Promise<Answer>, done: () => void): void {
    if (key === this.#key) return;
    this.#key = key;
    void question().then((answer) => {
      if (key !== this.#key) return;
      this.answer = answer;
      done();
    });
  }
}
