import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { agentOn, grid as people, ok, refused } from '../controller/support.js';
import { open } from '../files/support.js';
import { saved } from '../files/xlsx/packages.js';
import { call, rulesOf, run, sheetOf, type } from './support.js';

const validate = (grid, input) => run(grid, 'set_validation', { range: 'C1:C9', ...input });
const reopened = async (grid) => (await open((await saved(grid)).file, { name: 'book.xlsx' })).controller;

describe('a validation', () => {
  for (const [input, good, bad, reason] of [
    [{ options: ['Open', 'Done', 5] }, ['Done', '5'], ['done', '6'], /"Open", "Done"/],
    [{ type: 'list', formula: '=$A$1:$A$3' }, ['FIG', '7'], ['plum'], /"fig"/],
    [{ type: 'list', formula: '=INDIRECT("A1:A"&2)' }, ['kiwi'], ['7'], /"kiwi"/],
    [{ type: 'whole', values: [1, 5] }, ['5', '=2+1'], ['1.5', '6', 'x', '=3+3'], /whole number between 1 and 5/],
    [{ type: 'decimal', operator: 'lessThan', values: ['=$A$3'] }, ['6.5'], ['7'], /less than 7/],
    [{ type: 'date', operator: 'greaterThan', values: ['2024-03-01'] }, ['2024-03-02'], ['2024-03-01'], /2024-03-01/],
    [{ type: 'time', values: ['08:30:00', '17:00:00'] }, ['09:00'], ['08:00'], /08:30 and 17:00/],
    [{ type: 'textLength', operator: 'equal', values: [3] }, ['abc', '123'], ['ab'], /length equal to 3/],
    [{ type: 'custom', formula: '=C1<>A1', error: 'Not the same' }, ['fig'], ['kiwi'], /^C2: Not the same\.$/],
  ]) {
    it(`${JSON.stringify(input)} binds people and agents, in a file too`, async () => {
      const made = await sheetOf('fig', 'kiwi', 7);
      await validate(made, input);
      for (const grid of [made, await reopened(made)]) {
        const [listed] = (await rulesOf(grid)).validations;
        assert.deepEqual({ ...listed, ...input, ...(input.options && { options: ['Open', 'Done', '5'] }) }, listed);
        for (const text of bad) {
          refused(await type(grid, 'C2', text), 'validation_failed', reason);
          refused(await agentOn(grid)('enter_text', { range: 'C2', text }), 'validation_failed', reason);
        }
        for (const text of [...good, '']) ok(await type(grid, 'C2', text));
      }
    });
  }

  it('names its bounds as they are typed in the cell', async () => {
    const grid = await sheetOf('fig', 'kiwi', 7);
    await run(grid, 'set_format', { range: 'C2', numberFormat: '0%' });
    await validate(grid, { type: 'decimal', values: [0, 0.205] });
    refused(await type(grid, 'C2', '45%'), 'validation_failed', /between 0% and 20\.5%/);
    refused(await type(grid, 'C3', '4'), 'validation_failed', /between 0 and 0\.205/);
  });

  it('leaves what is there, undo and the host alone, and lets only people past a warning', async () => {
    const grid = people({ approval: 'never' });
    const rule = { range: 'age', type: 'whole', values: [30, 50] };
    assert.deepEqual((await validate(grid, rule)).cellsFailing, ['C3']);
    ok(await type(grid, 'C3', '30'));
    await run(grid, 'undo');
    await run(grid, 'sort_range', { range: 'A2:D4', by: [{ column: 'C', direction: 'asc' }] });
    refused(grid.addRow({ age: 1 }), 'validation_failed');
    grid.feed([{ rowId: 'a', columnId: 'age', value: 99 }]);
    assert.equal(ok(grid.getCell('a', 'age')).value, 99);
    await validate(grid, { ...rule, severity: 'warning' });
    refused(await agentOn(grid)('enter_text', { range: 'C3', text: '2' }), 'validation_failed');
    ok(await type(grid, 'C3', '2'));
  });

  it('holds against pasting, spilling and a column formula', async () => {
    const grid = await sheetOf(['x', 1]);
    await validate(grid, { type: 'whole', values: [1, 2] });
    refused(await call(grid, 'paste_range', { from: 'A1', range: 'C1' }), 'validation_failed');
    refused(await type(grid, 'B5', '={1,3}'), 'validation_failed', /^C5/);
    await validate(grid, { range: 'A1', options: ['x'] });
    for (const move of [false, true])
      refused(await agentOn(grid)('paste_range', { from: 'A1', range: 'C1', move }), 'validation_failed');
    await run(grid, 'paste_range', { from: 'A1', range: 'C1' });
    assert.deepEqual(
      (await rulesOf(grid)).validations.map(({ range }) => range),
      ['C2:C9', 'A1,C1'],
    );
    const table = people();
    await validate(table, { range: 'age', type: 'whole', values: [1, 50] });
    refused(await call(table, 'update_column', { columnId: 'age', patch: { formula: '=99' } }), 'validation_failed');
  });

  it('stretches over the records that a table gains', async () => {
    const grid = people();
    await validate(grid, { range: 'C2:C4', type: 'whole', values: [1, 50] });
    refused(grid.addRow({ age: 99 }), 'validation_failed', /^C5/);
    ok(grid.addRow({ age: 9 }));
    assert.equal((await rulesOf(grid)).validations[0].range, 'C2:C5');
    await run(grid, 'undo');
    assert.equal((await rulesOf(grid)).validations[0].range, 'C2:C4');
  });

  it("is in an agent's draft with its cells, and binds nobody else until it is accepted", async () => {
    const grid = people();
    ok(await agentOn(grid)('set_validation', { range: 'B2:B4', options: ['core', 'web'] }));
    assert.deepEqual(
      grid.draft.changes().map(({ kind, on }) => `${kind} ${on.range}`),
      ['validation B2:B4'],
    );
    ok(await type(grid, 'B2', 'ops'));
    ok(grid.draft.accept());
    refused(await type(grid, 'B3', 'ops'), 'validation_failed');
  });

  it('tells an agent nothing private, by a list, a rule, a note or a refusal', async () => {
    const grid = people({ approval: 'never' }, { name: { agentReadable: false } });
    await validate(grid, { range: 'F2', type: 'list', formula: '=$A$2:$A$4', error: 'Try Ada' });
    await validate(grid, { range: 'F3', type: 'custom', formula: '=F3=INDIRECT("A2")' });
    await validate(grid, { range: 'A2:B4', options: ['Ada', 'core'] });
    await run(grid, 'set_conditional_format', { range: 'C2:C4', type: 'formula', formula: '=$A2="Ada"' });
    await run(grid, 'set_note', { range: 'A2', text: 'Ada' });
    await run(grid, 'set_note', { range: 'B2', text: 'public' });
    const agent = agentOn(grid);
    const answers = [await agent('list_rules'), await agent('enter_text', { range: 'B3', text: 'x' })];
    assert.deepEqual(
      ok(answers[0]).notes.map(({ text }) => text),
      ['public'],
    );
    refused(answers[1], 'validation_failed');
    for (const range of ['F2', 'F3']) {
      const [right, wrong] = [
        await agent('enter_text', { range, text: 'Ada' }),
        await agent('enter_text', { range, text: 'Zed' }),
      ];
      answers.push(refused(right, 'denied'));
      assert.deepEqual(wrong, right);
    }
    answers.push(refused(await agent('set_validation', { range: 'F2', type: 'none' }), 'denied'));
    answers.push(refused(await agent('set_validation', { range: 'G2', type: 'list', formula: '=A2:A4' }), 'denied'));
    assert.doesNotMatch(JSON.stringify(answers), /Ada/);
    ok(await type(grid, 'F2', 'Ada'));
  });
});
