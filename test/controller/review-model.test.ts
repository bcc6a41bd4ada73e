import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { createGridController } from '../../src/entries/core.js';
import { Storage } from '../files/tabs.js';
import { COLUMNS, ROWS, ReviewModel, rowOf } from './review-model.js';
import { ok } from './support.js';

const SCALE = Number(process.env.PROPERTY_SCALE ?? 1);
const columns = COLUMNS.map((id) => ({ id, type: 'number' }));
const rows = ROWS.map((id, i) => ({ id, p: i, q: 10 + i }));

/** A controller and the model of it. Each action does one thing to both, where it can; `pick` chooses from a list. */
class World {
  controller = createGridController({ columns, rows });
  model = new ReviewModel(rows);
  storage = new Storage();
  #otherTab;
  #fresh = 100;

  get person() {
    return this.controller.as({ kind: 'user' });
  }

  get agent() {
    return this.controller.as({ kind: 'agent' });
  }

  #cells(withDraft) {
    return this.model.rows(withDraft).flatMap(({ id }) => COLUMNS.map((column) => `${id}.${column}`));
  }

  async agentWrites(pick) {
    const turn = `turn ${this.#fresh++}`;
    const keys = new Set([0, 1, 2].map(() => pick(this.#cells(true))));
    const changes = [...keys].map((key) => ({ key, value: this.#fresh++ }));
    const cells = changes.map(({ key, value }) => ({ rowId: rowOf(key), columnId: key[2], value }));
    ok(await this.agent.execute('grid_write_cells', { cells }, { turn }));
    this.model.propose(turn, changes);
  }

  async agentDeletes(pick) {
    const free = this.model.rows(true).filter(({ id }) => !this.model.waiting.some(({ key }) => rowOf(key) === id));
    if (free.length < 3) return;
    const [turn, { id }] = [`turn ${this.#fresh++}`, pick(free)];
    ok(await this.agent.execute('grid_delete_row', { rowId: id }, { turn }));
    this.model.propose(turn, [{ key: id }]);
  }

  async personTypes(pick) {
    await this.#type(pick(this.#cells(false)), this.#fresh++);
  }

  /** Types the value that a cell has, over a proposal or over an agent's work. */
  async personInsists(pick) {
    const { waiting, version } = this.model;
    const key = pick(
      this.#cells(false).filter(
        (cell) => waiting.some((change) => change.key === cell) || version.layers[cell]?.at(-1)?.turn,
      ),
    );
    if (key) await this.#type(key, this.model.rows().find(({ id }) => id === rowOf(key))[key[2]]);
  }

  async #type(key, value) {
    const range = 'AB'[COLUMNS.indexOf(key[2])] + (2 + this.model.rows().findIndex(({ id }) => id === rowOf(key)));
    ok(await this.person.execute('grid_enter_text', { range, text: String(value) }));
    this.model.enter(key, value);
  }

  hostFeeds(pick) {
    const [key, value] = [pick(this.#cells(false)), this.#fresh++];
    ok(this.controller.feed([{ rowId: rowOf(key), columnId: key[2], value }]));
    this.model.feed(key, value);
  }

  personDecides(pick) {
    if (this.model.waiting.length === 0) return;
    const isAccepted = pick([true, true, false]);
    const row = pick([undefined, ...this.model.waiting.map(({ key }) => rowOf(key))]);
    ok(this.person.draft[isAccepted ? 'accept' : 'reject'](row && { rowIds: [row] }));
    this.model.decide(isAccepted, row);
  }

  personReverts(pick) {
    const turn = pick([...this.model.turns.keys()].slice(-3));
    if (!turn) return;
    assert.equal(this.person.revertTurn(turn).ok, this.model.revertible(turn).length > 0);
    this.model.revert(turn);
  }

  personUndoes(pick) {
    const direction = pick(['undo', 'undo', 'redo']);
    if (this.model[`${direction}able`].length === 0) return;
    ok(this.person[direction]());
    this.model.move(direction);
  }

  async pageReloads() {
    await this.storage.save(this.controller);
    this.checkUndoReachesStart();
    [this.controller, this.#otherTab] = [await this.storage.open(), undefined];
    this.model.reload();
  }

  async otherTabTypes(pick) {
    const free = this.#cells(false).filter((key) => !this.model.waiting.some((change) => change.key === rowOf(key)));
    const [key, value] = [pick(free), this.#fresh++];
    await this.#inOtherTab((person) => ok(person.setCell(rowOf(key), key[2], value)));
    this.model.feed(key, value);
  }

  async otherTabRejects() {
    if (this.model.waiting.length === 0) return;
    await this.#inOtherTab((person) => ok(person.draft.reject()));
    this.model.decide(false);
  }

  /** The other tab has to show the same before it acts, labels included. */
  async #inOtherTab(act) {
    const { storage, controller } = this;
    if (this.#otherTab) await storage.pass(controller, this.#otherTab);
    else await storage.save(controller);
    const tab = (this.#otherTab ??= await storage.open());
    this.#checkShown(tab);
    act(tab.as({ kind: 'user' }));
    await storage.pass(tab, controller);
  }

  #checkShown(tab) {
    const { model } = this;
    assert.deepEqual(ok(tab.getData()).rows, model.rows(), 'what is committed');
    assert.deepEqual(ok(tab.as({ kind: 'agent' }).getData()).rows, model.rows(true), 'what the agent sees');
    assert.equal(tab.draft !== null, model.waiting.length > 0, 'whether a draft waits');
    for (const turn of model.turns.keys()) assert.deepEqual([turn, tab.turnStatus(turn)], [turn, model.statusOf(turn)]);
  }

  check() {
    const { controller, model } = this;
    this.#checkShown(controller);
    for (const turn of model.turns.keys())
      assert.deepEqual([turn, controller.canRevertTurn(turn)], [turn, model.revertible(turn).length > 0]);
  }

  checkUndoReachesStart() {
    const { undoable, version } = this.model;
    undoable.forEach(() => ok(this.person.undo()));
    assert.deepEqual(ok(this.controller.getData()).rows, this.model.rows(false, undoable.at(0)?.version ?? version));
  }
}

const WEIGHTS = {
  agentWrites: 5,
  agentDeletes: 1,
  personTypes: 2,
  personInsists: 2,
  hostFeeds: 1,
  personDecides: 5,
  personReverts: 3,
  personUndoes: 5,
  pageReloads: 1,
  otherTabTypes: 2,
  otherTabRejects: 1,
};

const action = fc.tuple(
  fc.oneof(...Object.entries(WEIGHTS).map(([name, weight]) => ({ arbitrary: fc.constant(name), weight }))),
  fc.array(fc.nat(23), { minLength: 3, maxLength: 3 }),
);

it('shows a person, a host, an agent and a second tab what a plain model says, whatever they do', () =>
  fc.assert(
    fc.asyncProperty(fc.array(action, { maxLength: 30, size: 'max' }), async (actions) => {
      const world = new World();
      for (const [name, choices] of actions) {
        const left = [...choices];
        await world[name]((list) => list[left.pop() % list.length]);
        world.check();
      }
      world.checkUndoReachesStart();
    }),
    { seed: 20 * SCALE, numRuns: 200 * SCALE },
  ));
