import { createGridController } from '../../src/entries/core.js';
import { catchUp } from '../../src/files/stored/catch-up.js';
import { fromPieces, toPieces } from '../../src/files/stored/pieces.js';
import { openWork, toStore, workIn } from '../../src/files/stored/work.js';

const pause = async () => {};

/** A browser's storage, which its tabs save to in pieces and read from, one at a time. */
export class Storage {
  #texts = new Map();
  #manifest;
  /** By controller: its work when it last matched what is stored. */
  #known = new WeakMap();

  async save(tab) {
    const work = toStore(tab);
    const known = this.#known.get(tab);
    const pieces = await toPieces(work, known && { ...this.#manifest, ...known }, pause);
    this.#texts = new Map(pieces.keys.map((key) => [key, pieces.changed.get(key) ?? this.#texts.get(key)]));
    this.#manifest = pieces;
    this.#known.set(tab, work);
    return pieces;
  }

  async open(tab = createGridController()) {
    await openWork(tab, await this.#read(), true);
    this.#known.set(tab, workIn(tab));
    return tab;
  }

  /** One tab saves, and the other follows. */
  async pass(from, to) {
    await this.save(from);
    catchUp(to, await this.#read());
    this.#known.set(to, workIn(to));
  }

  #read() {
    return fromPieces(this.#manifest.outline, this.#texts, pause);
  }
}
