// What a person, a host and an agent should each see, in plain data. A key is a cell ("a.p"), or a row's deletion ("a").

export const ROWS = ['a', 'b', 'c', 'd'];
export const COLUMNS = ['p', 'q'];

export const rowOf = (key) => key[0];
const meets = (a, b) => a === b || a === rowOf(b) || b === rowOf(a);

export class ReviewModel {
  /** By key: the changes that were committed to it, the latest last. `standing` has those of turns that aren't taken back. */
  version = { layers: {}, standing: [] };
  undoable = [];
  redoable = [];
  /** The draft's changes, oldest first. */
  waiting = [];
  turns = new Map();
  /** What gave way to a step and may come back with its undo. */
  #displaced = [];
  #draftNumber = 0;

  constructor(rows) {
    this.start = rows;
  }

  /** The rows as committed, or with the draft too. */
  rows(withDraft = false, { layers } = this.version) {
    const latest = (key) => (withDraft && this.waiting.findLast((change) => change.key === key)) || layers[key]?.at(-1);
    const valuesOf = (row) => COLUMNS.map((column) => [column, latest(`${row.id}.${column}`)?.value ?? row[column]]);
    return this.start
      .filter(({ id }) => !latest(id))
      .map((row) => ({ id: row.id, ...Object.fromEntries(valuesOf(row)) }));
  }

  propose(turn, changes) {
    if (this.waiting.length === 0) this.#draftNumber++;
    this.turns.set(turn, { committed: [] });
    for (const change of changes) {
      this.waiting.push({ ...change, turn, draft: this.#draftNumber });
      this.#forget((other) => meets(other.key, change.key));
    }
  }

  enter(key, value) {
    this.#commit([key], { ...this.version, layers: this.#withLayers([{ key, value }]) });
  }

  /** No undo takes back an update from the host or another tab. */
  feed(key, value) {
    const versions = [this.version, ...[...this.undoable, ...this.redoable].map((step) => step.version)];
    for (const version of versions) version.layers = { ...version.layers, [key]: [{ value }] };
    for (const step of [...this.undoable, ...this.redoable]) step.keys = step.keys.filter((other) => other !== key);
    this.waiting = this.waiting.filter((change) => change.key !== key);
    this.#forget((other) => meets(other.key, key));
  }

  /** The draft and the labels stay. The history goes, so nothing that is committed can be taken back. */
  reload() {
    const layers = Object.entries(this.version.layers).map(([key, list]) => [
      key,
      list.map(({ value }) => ({ value })),
    ]);
    this.version = { ...this.version, layers: Object.fromEntries(layers) };
    [this.undoable, this.redoable, this.#displaced] = [[], [], []];
  }

  /** Accepts or rejects one row, or all. */
  decide(isAccepted, row) {
    const isMeant = ({ key }) => row === undefined || rowOf(key) === row;
    const chosen = this.waiting.filter(isMeant);
    this.waiting = this.waiting.filter((change) => !isMeant(change));
    if (!isAccepted || row === undefined) this.#forget((other) => other.draft === this.#draftNumber && isMeant(other));
    for (const change of chosen) {
      if (isAccepted) this.turns.get(change.turn).committed.push(change);
      else this.turns.get(change.turn).dropped = 'rejected';
    }
    const version = { layers: this.#withLayers(chosen), standing: [...this.version.standing, ...chosen] };
    if (isAccepted)
      this.#commit(
        chosen.map(({ key }) => key),
        version,
      );
  }

  /** The changes of a turn that nothing later lies over. */
  revertible(turn) {
    const { layers, standing } = this.version;
    const isUnder = (change, later) => later.some((other) => other.turn !== turn && meets(other.key, change.key));
    const isOnTop = (change) =>
      layers[change.key]?.at(-1) === change && (change.key.length === 1 || !layers[rowOf(change.key)]?.length);
    return [
      ...this.waiting.filter((change, i) => change.turn === turn && !isUnder(change, this.waiting.slice(i + 1))),
      ...standing.filter((change) => change.turn === turn && isOnTop(change) && !isUnder(change, this.waiting)),
    ];
  }

  revert(turn) {
    const free = this.revertible(turn);
    const isKept = (change) => !free.includes(change);
    const committed = free.filter((change) => !this.waiting.includes(change));
    if (committed.length < free.length) this.turns.get(turn).dropped = 'reverted';
    this.waiting = this.waiting.filter(isKept);
    const layers = Object.fromEntries(
      Object.entries(this.version.layers).map(([key, list]) => [key, list.filter(isKept)]),
    );
    const version = { layers, standing: this.version.standing.filter(isKept) };
    if (committed.length > 0)
      this.#commit(
        committed.map(({ key }) => key),
        version,
      );
  }

  move(direction) {
    const [from, to] = direction === 'undo' ? [this.undoable, this.redoable] : [this.redoable, this.undoable];
    const { version, keys, displaced } = from.pop();
    const wasOpen = this.waiting.length > 0;
    to.push({ version: this.version, keys, displaced: this.#giveWay(keys) });
    this.version = version;
    const back = displaced.filter((change) => this.#displaced.includes(change));
    if (!wasOpen && back.length > 0) this.#draftNumber++;
    this.waiting.push(...back.map((change) => ({ ...change, draft: this.#draftNumber })));
  }

  statusOf(turn) {
    const { committed, dropped } = this.turns.get(turn);
    const held = committed.filter((change) => this.version.standing.includes(change)).length;
    const isWaiting = this.waiting.some((change) => change.turn === turn);
    const isTakenBack = dropped === 'reverted' || held < committed.length;
    if (held > 0) return isTakenBack ? 'partly reverted' : isWaiting || dropped ? 'partly accepted' : 'accepted';
    return isWaiting ? 'proposed' : isTakenBack ? 'reverted' : (dropped ?? 'superseded');
  }

  #withLayers(changes) {
    const layers = { ...this.version.layers };
    for (const change of changes) layers[change.key] = [...(layers[change.key] ?? []), change];
    return layers;
  }

  #commit(keys, version) {
    this.undoable.push({ version: this.version, keys, displaced: this.#giveWay(keys) });
    [this.version, this.redoable] = [version, []];
  }

  #giveWay(keys) {
    const met = this.waiting.filter((change) => keys.some((key) => meets(key, change.key)));
    this.waiting = this.waiting.filter((change) => !met.includes(change));
    const latest = met.filter((change) => met.findLast(({ key }) => key === change.key) === change);
    this.#displaced.push(...latest);
    return latest;
  }

  #forget(test) {
    this.#displaced = this.#displaced.filter((change) => !test(change));
  }
}
