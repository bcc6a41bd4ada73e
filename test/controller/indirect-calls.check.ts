// Privacy and locks, where an agent's calls go through a script or a recipe, or end in a picture.

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { connectPorts, makeRecipe, runRecipe } from '../../src/entries/core.js';
import { read, start, startWithTables, write } from './calls.js';
import { agentOn } from './support.js';

const SECRETS = [
  [701, 702, 703, 704],
  [9, null, 'text', 9],
];
const AGENT = { kind: 'agent' };
const holds = (numRuns, ...args) => fc.assert(fc.asyncProperty(...args), { seed: 31, numRuns });
const runOf = (...calls) => fc.array(fc.oneof(...calls), { minLength: 3, maxLength: 8 });
const twins = () => Promise.all(SECRETS.map((secrets) => startWithTables({ approval: 'never' }, secrets)));

function assertLocksHeld(controller, secrets) {
  const original = new Map(start(secrets).rows.map((row) => [row.id, row]));
  for (const { id, locked, secret } of controller.rows)
    assert.deepEqual([locked, secret], [original.get(id)?.locked ?? null, original.get(id)?.secret ?? null]);
}

/** Does the same in two workbooks that differ only in a private column. */
async function assertAlike(worlds, act) {
  const answers = [await act(worlds[0]), await act(worlds[1])];
  assert.notEqual(answers[0].code, 'internal', answers[0].message);
  assert.deepEqual(answers[0], answers[1]);
  worlds.forEach((controller, i) => assertLocksHeld(controller, SECRETS[i]));
  return answers[0];
}

/** One refusal ends a script or a recipe, so they get just the calls that succeed by themselves, and then any one. */
async function mostlyAllowed(calls) {
  const agent = (await startWithTables({ approval: 'never' })).as(AGENT);
  const allowed = [];
  for (const call of calls.slice(1)) if ((await agent.execute(call.tool, call.input)).ok) allowed.push(call);
  return [...allowed, calls[0]];
}

const blockCall = fc
  .tuple(
    fc.constantFrom(
      'getValues(R)',
      'getFormulas(R)',
      'setValues(C, [[702, 1]])',
      "setFormulas(C, [['=E2']])",
      'setValues(C, await grid.getValues(R))',
    ),
    fc.constantFrom('A1:K12', 'E2:E5', 'F2:F5', 'F12', '2:2', 'D2:D5', 'A2:C5'),
    fc.constantFrom('D2', 'E2', 'C3', 'N1'),
  )
  .map(([code, range, cell]) => `grid.${code.replace('(R)', `('${range}')`).replace('(C,', `('${cell}',`)}`);

describe('an agent learns nothing private and changes nothing locked', () => {
  it('through scripts', () =>
    holds(12, runOf(write, read), blockCall, async (calls, block) => {
      const worlds = await twins();
      const steps = (await mostlyAllowed(calls)).map(
        ({ tool, input }) => `grid.execute('${tool}', ${JSON.stringify(input)})`,
      );
      for (const lines of [steps, [block]]) {
        const code = `return [${lines.map((line) => `await ${line}`).join(', ')}];`;
        await assertAlike(worlds, (controller) => controller.as(AGENT).execute('grid_run_script', { code }));
      }
    }));

  it('through a recipe, whoever runs it', () =>
    holds(60, runOf(write, write, read), async (calls) => {
      const steps = await mostlyAllowed(calls);
      await assertAlike(await twins(), (controller) => runRecipe(controller, { steps }));
    }));

  it('through the recipe that is made of its turn', () =>
    holds(40, runOf(write, write, read), async (calls) => {
      const made = await assertAlike(await twins(), async (controller) => {
        for (const { tool, input } of calls)
          await agentOn(controller)(tool.slice('grid_'.length), input, { turn: 't' });
        return makeRecipe(controller, 't', 'Twin');
      });
      if (made.ok) await assertAlike(await twins(), (controller) => runRecipe(controller, made.value));
    }));

  it('through the cells that a picture is drawn from', () =>
    holds(30, runOf(write), async (calls) => {
      const screenshot = async ({ workbook }) => ({
        note: JSON.stringify(
          workbook.sheets.map(({ columns, order }) =>
            columns.map(({ input, values }) => Array.from(order.slots, (slot) => [input.get(slot), values.get(slot)])),
          ),
        ),
      });
      const { value } = await assertAlike(await twins(), async (controller) => {
        connectPorts(controller, { screenshot });
        for (const { tool, input } of calls) await controller.as(AGENT).execute(tool, input);
        return controller.as(AGENT).execute('grid_screenshot', {});
      });
      assert.match(value.note, /DENIED/);
    }));
});
