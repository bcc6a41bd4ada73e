// The model test knows exactly what a few kinds of change should do. Here any change is made, and laws are checked.

import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { Screen } from '../../src/controller/view/screen.js';
import { toJSON } from '../../src/entries/files.js';
import { Storage } from '../files/tabs.js';
import { startWithTables, write } from './calls.js';
import { dump, ok } from './support.js';

const SCALE = Number(process.env.PROPERTY_SCALE ?? 1);
const SEED = Number(process.env.PROPERTY_SEED ?? 20);

function checked(result) {
  assert.notEqual(result.code, 'internal', result.message);
  return result;
}

class World {
  /** What the person has typed since the agent last proposed anything, and has not changed again. */
  entries = [];
  turns = [];
  #fresh = 987_000;

  constructor(controller) {
    this.#open(controller);
  }

  #open(controller) {
    [this.controller, this.start, this.stepsAtStart] = [
      controller,
      dump(controller),
      controller.history.filter(({ isUndone }) => !isUndone).length,
    ];
    [this.person, this.agent] = ['user', 'agent'].map((kind) => controller.as({ kind }));
  }

  #standing() {
    const stored = JSON.stringify(toJSON(this.controller).sheets);
    return this.entries.filter((entry) => stored.includes(entry));
  }

  async #agentCalls(tool, input) {
    const turn = `turn ${this.turns.length}`;
    this.turns.push(turn);
    const result = checked(await this.agent.execute(tool, input, { turn }));
    if (!result.ok) assert.equal(this.controller.turnStatus(turn), 'no change');
  }

  async agentWrites({ tool, input }) {
    await this.#agentCalls(tool, input);
    this.entries = [];
  }

  async agentMoves(direction) {
    await this.#agentCalls(`grid_${direction}`, {});
  }

  personTypes(cell) {
    const value = ++this.#fresh;
    if (checked(this.person.writeCells([{ cell, value }])).ok) this.entries.push(value);
    this.entries = this.#standing();
  }

  async personWrites({ tool, input }) {
    checked(await this.person.execute(tool, input));
    this.entries = this.#standing();
  }

  personMoves(direction) {
    const steps = this.controller.history.filter(({ isUndone }) => !isUndone).length;
    if (direction === 'redo' || steps > this.stepsAtStart) checked(this.person[direction]());
    // An entry that is redone was made before what the agent has proposed since.
    this.entries = this.#standing();
  }

  personDecides([choice, part]) {
    if (!this.controller.draft) return;
    const [committed, drafted] = [dump(this.controller), dump(this.agent)];
    const result = checked(this.person.draft[choice](part));
    if (choice === 'reject' || !result.ok) assert.deepEqual(dump(this.controller), committed, 'nothing is committed');
    if (choice === 'accept' || !result.ok) assert.deepEqual(dump(this.agent), drafted, 'the rest still waits');
  }

  personReverts(back) {
    const turn = this.turns.at(-back);
    if (!turn) return;
    const status = this.controller.turnStatus(turn);
    const { ok: isDone } = checked(this.person.revertTurn(turn));
    if (!isDone) assert.equal(this.controller.turnStatus(turn), status);
    else assert.ok(!['accepted', 'no change'].includes(this.controller.turnStatus(turn)));
  }

  async pageReloads() {
    const storage = new Storage();
    await storage.save(this.controller);
    const next = await storage.open();
    assert.deepEqual(dump(next), dump(this.controller), 'what is committed');
    assert.deepEqual(dump(next.as({ kind: 'agent' })), dump(this.agent), 'the draft');
    this.checkUndoReachesStart();
    this.#open(next);
  }

  /** Another tab opens what is saved and types, and this one follows. No undo takes that back, so it is a new start. */
  async otherTabTypes(cell) {
    const storage = new Storage();
    await storage.save(this.controller);
    const other = await storage.open();
    const value = ++this.#fresh;
    if (!checked(other.as({ kind: 'user' }).writeCells([{ cell, value }])).ok) return;
    await storage.pass(other, this.controller);
    assert.deepEqual(dump(this.controller), dump(other), 'what the other tab has');
    assert.deepEqual(dump(this.agent), dump(other.as({ kind: 'agent' })), 'its draft');
    this.#open(this.controller);
    this.entries.push(value);
    this.entries = this.#standing();
  }

  check() {
    assert.deepEqual(this.#standing(), this.entries, 'the person’s entries');
    assert.doesNotThrow(() => new Screen(this.controller).rows.count, 'the screen');
    const statuses = this.turns.map((turn) => this.controller.turnStatus(turn));
    if (!this.controller.draft) assert.ok(!statuses.includes('proposed'), 'nothing is proposed without a draft');
  }

  checkUndoReachesStart() {
    const steps = this.controller.history.filter(({ isUndone }) => !isUndone).length;
    for (let i = this.stepsAtStart; i < steps; i++) ok(this.person.undo());
    assert.deepEqual(dump(this.controller), this.start, 'the start');
  }
}

const cell = fc.constantFrom('A2', 'A3', 'B2', 'B3', 'B5', 'B6', 'C4', 'G3', 'I4', 'J5', 'B10', 'L5');
const direction = fc.constantFrom('undo', 'undo', 'redo');
const part = fc.oneof(
  fc.constant(undefined),
  fc.record({ rowIds: fc.subarray([...'abcd'], { minLength: 1, maxLength: 2 }) }),
  fc.record({ columnIds: fc.subarray(['n', 'm', 't', 'x'], { minLength: 1, maxLength: 1 }) }),
);
const ACTIONS = {
  agentWrites: [6, write],
  agentMoves: [2, direction],
  personTypes: [3, cell],
  personWrites: [2, write],
  personMoves: [2, direction],
  personDecides: [4, fc.tuple(fc.constantFrom('accept', 'accept', 'reject'), part)],
  personReverts: [2, fc.integer({ min: 1, max: 3 })],
  otherTabTypes: [1, cell],
  pageReloads: [1, fc.constant(undefined)],
};
const action = fc.oneof(
  ...Object.entries(ACTIONS).map(([name, [weight, input]]) => ({
    weight,
    arbitrary: fc.tuple(fc.constant(name), input),
  })),
);

it('keeps the person’s entries, true labels and a history that reaches the start, whatever is changed', () =>
  fc.assert(
    fc.asyncProperty(fc.array(action, { maxLength: 16, size: 'max' }), async (actions) => {
      const world = new World(await startWithTables());
      for (const [name, input] of actions) {
        await world[name](input);
        world.check();
      }
      world.checkUndoReachesStart();
    }),
    { seed: SEED, numRuns: 30 * SCALE },
  ));
