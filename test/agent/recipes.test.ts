import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { makeRecipe, runRecipe } from '../../src/entries/core.js';
import { startWithTables, write } from '../controller/calls.js';
import { agentOn, dump, ok, refused } from '../controller/support.js';
import { open } from '../files/support.js';

const JAN = 'item,qty,price\nFig,3,2\nKiwi,4,5\nLime,1,10\nPear,2,20\nPlum,5,1';
const LONGER = 'item,qty,price\nDate,1,1\nYuzu,2,2\nKiwi,3,3\nSloe,4,4\nPlum,5,5\nFig,6,6\nLime,7,7';
const SHORTER = 'item,qty,price\nDate,1,1\nYuzu,2,2\nKiwi,3,3';
const REARRANGED = 'Sales in March\nprice,note,item,qty\n1,x,Date,10\n2,y,Yuzu,20\n3,z,Kiwi,30';

const fileGrid = async (text, name = 'feb.csv') => (await open(text, { name })).controller;

async function afterTurn(calls) {
  const controller = await fileGrid(JAN, 'jan.csv');
  for (const [tool, input] of calls) ok(await agentOn(controller)(tool, input, { turn: 't' }));
  ok(controller.draft.accept());
  return controller;
}

const recipeOf = async (...calls) => JSON.stringify(ok(makeRecipe(await afterTurn(calls), 't', 'Monthly')));

/** Runs a recipe on a file, and gives a way to evaluate formulas on the result. */
async function ran(recipe, text) {
  const controller = await fileGrid(text);
  assert.equal(ok(await runRecipe(controller, recipe)).status, 'staged');
  assert.equal(controller.draft.label, 'Monthly');
  ok(controller.draft.accept());
  return async (formula) => ok(await controller.execute('grid_evaluate', { formula })).value;
}

async function misfit(recipe, text, pattern) {
  const controller = await fileGrid(text);
  const result = await runRecipe(controller, recipe);
  assert.match(result.message ?? 'It ran.', pattern);
  assert.equal(controller.draft, null);
}

const HEADER = ['write_range', { range: 'D1', values: [['total']] }];
const TOTAL = [
  'write_cells',
  {
    cells: [
      { cell: 'C8', value: 'Sum' },
      { cell: 'D8', formula: '=SUM(D2:D6)' },
    ],
  },
];
const SCRIPT = `const rows = await grid.getValues('jan!B2:C6'); // that's all
  await grid.setValues('D2', rows.map((row) => [row[0] * row[1]]));`;

describe('a recipe', () => {
  for (const [way, calls] of Object.entries({
    'a filled range': [['write_range', { range: 'D2:D6', formula: '=B2*C2' }]],
    'one cell and a fill': [
      ['write_cells', { cells: [{ cell: 'D2', formula: '=B2*C2' }] }],
      ['fill_range', { range: 'D2:D6', direction: 'down' }],
    ],
    'a batch': [
      ['batch', { steps: [{ tool: 'grid_write_range', input: { range: 'jan!D2:D6', formula: '=jan!B2*C2' } }] }],
    ],
    'a script': [['run_script', { code: SCRIPT }]],
  }))
    it(`reaches all of the next file’s rows, and moves the total under them: ${way}`, async () => {
      const recipe = await recipeOf(HEADER, ...calls, TOTAL);
      assert.equal(await (await ran(recipe, LONGER))('=D8&" "&C10&D10'), '49 Sum140');
      assert.equal(await (await ran(recipe, SHORTER))('=D4&" "&D5&C6&D6'), '9 Sum14');
      if (way === 'a script')
        await misfit(recipe, REARRANGED, /^Step 2 \(run script\).*isn't where the script expects/);
      else assert.equal(await (await ran(recipe, REARRANGED))('=E2&E5&" "&E7'), 'total90 140');
    });

  it('follows the table from another sheet, and sorts all of its columns', async () => {
    const recipe = await recipeOf(
      ['sort_range', { range: 'A2:C6', by: [{ column: 'B', direction: 'desc' }] }],
      ['add_sheet', { name: 'Report' }],
      ['write_range', { sheet: 'Report', range: 'A1:A5', formula: '=jan!A2' }],
      ['write_range', { sheet: 'Report', range: 'E1', formula: '=SUM(jan!$B$2:$B$6)+SUM(jan!C:C)+SUM(jan[qty])' }],
    );
    assert.equal(await (await ran(recipe, LONGER))('=Report!A1&Report!A7&Report!E1'), 'LimeDate84');
    assert.equal(
      await (
        await ran(recipe, REARRANGED)
      )('=CONCAT(Report!A:A,Report!E1,feb!B3:B5)'),
      'KiwiYuzuDate126zyx',
    );
  });

  it('finds a particular row by its label', async () => {
    const recipe = await recipeOf(['write_range', { range: 'H1', formula: '=B4*C4' }]);
    assert.equal(await (await ran(recipe, LONGER))('=H1'), 49);
    await misfit(recipe, SHORTER, /the row "Lime", which is missing/);
  });

  it('says which step doesn’t fit, and changes nothing', async () => {
    const sameSize = JAN.replace('Lime,1', 'Sloe,9');
    const cases = [
      [
        ['write_range', { range: 'D2:D6', formula: '=B2*C2' }],
        LONGER.replace('price', 'cost'),
        /column "price" is missing/,
      ],
      [['update_rows', { set: [{ column: 'price', value: 1 }] }], LONGER.replace('price', 'cost'), /price/],
      [['write_range', { range: 'D2', values: [[6], [20], [10], [40], [5]] }], sameSize, /other data/],
      [['write_range', { range: 'D2', values: [[6], [20], [10], [40], [5]] }], `${JAN}\nDate,1,1`, /other data/],
      [['write_cells', { cells: [{ cell: 'B4', value: 2 }] }], sameSize, /other data/],
      [['delete_cells', { range: '4:4' }], sameSize, /other data/],
      [
        ['run_script', { code: "for (let r = 2; r <= 6; r++) await grid.setValues('D' + r, [[1]]);" }],
        LONGER,
        /counts to 6/,
      ],
    ];
    for (const [call, text, pattern] of cases) {
      const recipe = await recipeOf(HEADER, call);
      await misfit(recipe, text, new RegExp(`^Step 2 .* doesn't fit, so nothing changed.*${pattern.source}`));
      await ran(recipe, JAN);
    }
    await misfit(await recipeOf(HEADER), 'a,b\n1,2', /^Step 1 .*has the columns "item", "qty", "price"/);
  });

  it('knows a row by what it holds, and not by its id', async () => {
    const [{ id }] = (await fileGrid(JAN)).rows.slice(2);
    const recipe = await recipeOf(['delete_rows', { rowIds: [id] }]);
    await misfit(recipe, LONGER, /other data/);
    assert.equal(await (await ran(recipe, JAN))('=A4'), 'Pear');
  });

  it('takes no other sheet for one that is missing', async () => {
    const controller = await fileGrid(JAN, 'jan.csv');
    ok(controller.addSheet({ name: 'Rates' }));
    ok(controller.writeCells({ sheet: 'Rates', cells: [{ cell: 'B2', value: 0.2 }] }));
    ok(await agentOn(controller)('write_range', { sheet: 'jan', range: 'H1', formula: '=Rates!B2' }, { turn: 't' }));
    ok(controller.draft.accept());
    await misfit(ok(makeRecipe(controller, 't', 'Monthly')), LONGER, /no sheet "Rates"/);
  });

  it('writes over no cell that was blank when it was made', async () => {
    const recipe = await recipeOf(['write_range', { range: 'H1', formula: '=SUM(B2:B6)' }]);
    const controller = await fileGrid(LONGER);
    ok(controller.writeCells({ cells: [{ cell: 'H1', value: 'mine' }] }));
    refused(await runRecipe(controller, recipe), 'conflict', /H1 holds something/);
  });

  it('holds only the steps that stand, and no figure that was copied from an answer', async () => {
    const bold = ['set_format', { range: 'A1:C1', bold: true }];
    const { steps } = JSON.parse(
      await recipeOf(
        ['describe'],
        ['batch', { steps: [HEADER, TOTAL].map(([tool, input]) => ({ tool, input })) }],
        ['undo'],
        ['write_range', { ...HEADER[1], dryRun: true }],
        bold,
      ),
    );
    assert.deepEqual(
      steps.map(({ tool }) => tool),
      ['grid_set_format'],
    );
    const copied = await afterTurn([
      ['evaluate', { formula: '=AVERAGE(C2:C6)/3' }],
      ['write_range', { range: 'H1', values: [[2.53]] }],
    ]);
    refused(makeRecipe(copied, 't', 'x'), 'unsupported', /enters 2.53.*Ask for a formula/);
    ok(copied.undo());
    refused(makeRecipe(copied, 't', 'x'), 'conflict', /reverted/);
  });

  it('can be written by hand, and names what is wrong with one that isn’t a recipe', async () => {
    const steps = [{ tool: 'update_rows', input: { set: [{ column: 'qty', formula: '=[@qty]*2' }] } }];
    assert.equal(await (await ran({ name: 'Monthly', steps }, SHORTER))('=SUM(B:B)'), 12);
    await misfit('{"steps": [', JAN, /isn't valid JSON/);
    await misfit({ steps: [{}] }, JAN, /steps\.0\.tool/);
    await misfit({ version: 2, steps }, JAN, /Only version 1/);
  });

  it('does to the same workbook just what its turn did', () =>
    fc.assert(
      fc.asyncProperty(fc.array(write, { minLength: 1, maxLength: 6, size: 'max' }), async (calls) => {
        const [first, second] = await Promise.all([1, 2].map(() => startWithTables({ approval: 'never' })));
        for (const { tool, input } of calls) await agentOn(first)(tool.slice('grid_'.length), input, { turn: 't' });
        if (first.turnStatus('t') !== 'accepted') return;
        ok(await runRecipe(second, JSON.stringify(ok(makeRecipe(first, 't', 'Same')))));
        // A refused call uses up the ids that new rows would have got.
        const [replayed, original] = [second, first].map((grid) =>
          JSON.stringify(dump(grid)).replace(/"r\d+"/g, '"new"'),
        );
        assert.deepEqual(JSON.parse(replayed), JSON.parse(original));
      }),
      { seed: 7, numRuns: 100 },
    ));
});
