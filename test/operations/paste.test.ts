import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { parseTsv } from '../../src/operations/clipboard/tsv.js';
import { ok, refused } from '../controller/support.js';
import { blankGrid, run } from './support.js';

function sheet(options = undefined) {
  const made = blankGrid(options);
  return {
    ...made,
    put: (input) => run(made.controller, 'paste_range', input),
    tries: (input) => made.controller.execute('grid_paste_range', input),
    format: (range, input) => made.call('set_format', { range, ...input }),
    formats: (range) => made.read(range, true).formats ?? {},
    shown: (range) => made.read(range, true).values,
    merges: async () => (await made.call('get_layout', {})).merges?.sort() ?? [],
  };
}

it('Excel’s ditto marks are cells, and its quoted cells stay whole', () => {
  assert.deepEqual(parseTsv('a\tx\r\nb\t"\r\nc\t"\r\n"\t"\r\n"d\n"\t"\ne"\r\n'), [
    ['a', 'x'],
    ['b', '"'],
    ['c', '"'],
    ['"', '"'],
    ['d\n', '\ne'],
  ]);
});

describe('text with formats', () => {
  const formatted = (...formats) => [formats.map((numberFormat) => ({ numberFormat }))];

  it('holds the exact values that the formats hide', async () => {
    const { put, values, shown } = sheet();
    const texts = ['00420', '15-Jan', '1/15/25', '1.10', '03/04/2025'];
    await put({
      range: 'A1',
      text: texts.join('\t'),
      values: [[420, 45_672.5, 45_672 - 1462, null, null]],
      formats: formatted('00000', 'd-mmm', 'm/d/yy', '@', 'dd/mm/yyyy'),
    });
    assert.deepEqual([values('A1:E1'), shown('A1:E1')], [[[420, 45_672.5, 45_672, '1.10', 45_750]], [texts]]);
  });

  it('leaves a declared column its type and its number format', async () => {
    const { put, controller, formats } = sheet({ rows: [{ code: 'x', qty: 1, day: '2020-01-01' }] });
    await put({
      range: 'A2',
      text: '00420\t1.10\t15-Jan',
      values: [[420, '1.10', 45_672]],
      formats: formatted('00000', '@', 'd-mmm'),
    });
    const [{ code, qty, day }] = controller.rows;
    assert.deepEqual([code, qty, day, formats('A2:C2')], ['00420', 1.1, '2025-01-15', {}]);
  });

  it('goes in without them where formatting is refused', async () => {
    const { put, values, formats, merges } = sheet({ authorize: ({ type }) => !/set_(format|object)/.test(type) });
    const details = { values: [[45_672]], formats: [[{ bold: true, numberFormat: 'd-mmm' }]], merges: ['A1:B1'] };
    await put({ range: 'A1', text: '15-Jan\t', ...details });
    assert.deepEqual([values('A1'), formats('A1'), await merges()], [[['15-Jan']], {}, []]);
  });
});

describe('paste special', () => {
  async function figures() {
    const made = sheet();
    await made.paste('A1', '$2.00|3|1/15/2025');
    await made.type('A2', '=A1*B1+$B$1');
    await made.format('A2:B2', { bold: true, merge: true });
    return made;
  }

  it('takes values without formulas, formats or merges, and dates stay dates', async () => {
    const { put, read, formats, merges } = await figures();
    await put({ from: 'A1:C2', range: 'E5', only: 'values' });
    assert.deepEqual(read('E5:F6').values, [
      [2, 3],
      [9, null],
    ]);
    assert.deepEqual([read('E6').formulas, formats('E5:G6')], [{}, { G5: { numberFormat: 'm/d/yyyy' } }]);
    await put({ from: 'A2', range: 'A2', only: 'values' });
    assert.deepEqual([read('A2').values, read('A2').formulas, await merges()], [[[9]], {}, ['A2:B2']]);
  });

  it('takes formats and merges, and leaves the values', async () => {
    const { put, type, shown, formats, merges } = await figures();
    await type('E5', '7');
    await put({ from: 'A1:B2', range: 'E5', only: 'formats' });
    await put({ text: '=1', formats: [[{ italic: true }]], range: 'H5', only: 'formats' });
    assert.deepEqual([shown('E5:F5'), shown('H5'), formats('H5')], [[['$7.00', '']], [['']], { H5: { italic: true } }]);
    assert.deepEqual(await merges(), ['A2:B2', 'E6:F6']);
  });

  it('turns rows into columns, with their references, formats and merges', async () => {
    const { put, read, shown, merges, tries } = await figures();
    await put({ from: 'A1:C2', range: 'E5', transpose: true });
    assert.deepEqual(shown('E5:E7').flat(), ['$2.00', '3', '1/15/2025']);
    assert.deepEqual([read('F5').formulas, await merges()], [{ F5: '=E5*E6+$B$1' }, ['A2:B2', 'F5:F6']]);
    await put({ text: '1,5\ta\n3,125\tb', range: 'A10', transpose: true });
    assert.deepEqual(read('A10:B11').values, [
      [1.5, 3.125],
      ['a', 'b'],
    ]);
    refused(await tries({ from: 'A1:B1', range: 'H1', move: true, transpose: true }), 'invalid_argument', /move/);
  });
});

it('a copy looks as its whole column did', async () => {
  const { put, type, format, formats } = sheet();
  await type('A1', 'x');
  await format('A:A', { bold: true });
  await put({ from: 'A1', range: 'C3' });
  assert.deepEqual(formats('C3'), { C3: { bold: true } });
});

it('a merged cell that is pasted on another leaves it its size', async () => {
  const { put, type, format, values, merges } = sheet();
  await type('A1', 'Title');
  await type('D3', 'beside');
  await format('A1:D1, A3:C4', { merge: true });
  await put({ from: 'A1:D1', range: 'A3:C4' });
  assert.deepEqual([values('A3:D3'), await merges()], [[['Title', null, null, 'beside']], ['A1:D1', 'A3:C4']]);
});

describe('whole rows of a table with a formula column', () => {
  for (const formula of ['=[@qty]*[@price]', '=A2*C2']) {
    const orders = () =>
      sheet({
        columns: [{ id: 'qty' }, { id: 'total', formula }, { id: 'price' }],
        rows: [1, 2, 3].map((n) => ({ qty: n, price: 10 * n })),
      });

    it(`are copied and moved, with ${formula}`, async () => {
      const { put, values } = orders();
      await put({ from: '2:2', range: '3:3' });
      await put({ from: '2:2', range: '5:5', move: true });
      await put({ from: 'A4:C4', range: 'E8', move: true });
      assert.deepEqual(values('A2:C5'), [
        [null, 0, null],
        [1, 10, 10],
        [null, 0, null],
        [1, 10, 10],
      ]);
      assert.deepEqual(values('E8:G8'), [[3, 90, 30]]);
    });

    it(`are pasted as text unless a value would be lost, with ${formula}`, async () => {
      const { put, tries, values, controller } = orders();
      await put({ text: '4\t20\t5\n6\t\t7', range: 'A4' });
      assert.deepEqual(values('B4:B5'), [[20], [42]]);
      refused(await tries({ text: '4\t21\t5', range: 'A2' }), 'invalid_argument', /"total" is computed/);
      ok(controller.undo());
      assert.deepEqual(values('A4:C4'), [[3, 90, 30]]);
    });
  }
});
