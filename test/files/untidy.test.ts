import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNote, ok, open } from './support.js';

test('times and durations are numbers that add up, and months are dates', async () => {
  const { controller, types } = await open('hours,month\n8:30,Jan 2025\n7:30,Feb 2025\n');
  ok(controller.writeCells([{ cell: 'D1', formula: '=SUM(A2:A3)' }]));
  const shown = (range) => ok(controller.readRange({ range, display: true })).values.flat();
  assert.deepEqual([types, shown('A2:B2'), shown('D1')], [['number', 'date'], ['8:30', 'Jan 2025'], ['16:00']]);
});

test('figures stay text under a header that calls them codes, or among others that are no dates', async () => {
  const columns = [
    ['sort code', '20-11-45', '10-12-30'],
    ['branch', '20-11-45', '40-47-84'],
    ['version', '1.1', '1.10'],
    ['Section no.', '1.9', '1.10'],
    ['aspectRatio', '16:10', '4:30'],
  ];
  for (const [header, ...texts] of columns) assert.deepEqual((await open([header, ...texts].join('\n'))).column, texts);
  assert.deepEqual((await open('build date\n20-11-24\n')).column, ['2024-11-20']);
  assert.deepEqual((await open('customer id\n17850.0\n')).column, [17_850]);
  assert.deepEqual((await open('release price\n1.10\n2.5\n')).column, [1.1, 2.5]);
});

test('figures that could be codes get a note with the choice', async () => {
  for (const [text, message] of [
    ['branch\n20-11-45\n21-12-30\n', /"20-11-45" could be a code/],
    ['app\n1.1\n1.10\n', /"1.1" and "1.10" are the same/],
  ]) {
    assert.equal(assertNote((await open(text)).notes, 'ambiguous', message).alternatives[0].reading, 'text');
  }
});

test('day counts under a header that names a day are pointed out', async () => {
  assertNote((await open('day\n45701\n45750\n')).notes, 'ambiguous', /may stand for dates/);
});

test('totals among the records are pointed out', async () => {
  const notesWith = async (label, amount) => (await open(`k,v\na,5\nb,10\n${label},${amount}\nc,3\nd,4\n`)).notes;
  for (const label of ['Total: Account', 'Subtotal North', 'Total (net)', 'Total Income'])
    assertNote(await notesWith(label, 15), 'ambiguous', /names totals/);
  assert.deepEqual(await notesWith('Total Recall', 16), []);
});

test('quotes that take in whole rows are pointed out, unlike a note of several lines', async () => {
  assertNote((await open('a,b,c\n1,"x,3\n2,y,4\n3,z",5\n4,w,6\n')).notes, 'ambiguous', /several rows, in row 2\b/);
  assertNote((await open('a;b\n0;v\n1;"x\n2;5"\n')).notes, 'ambiguous', /several rows, in row 3\b/);
  assert.deepEqual((await open('a,b\n1,"12 Main St\nSalem, OR"\n2,x\n')).notes, []);
});

test('the commas of prose split no file of one column', async () => {
  const names = ['Cher', 'Doe, Jo', 'Roe, Al', 'Poe, Ed, Jr'];
  for (const texts of [names, names.slice(1)])
    assert.deepEqual((await open(['Name', ...texts].join('\n'))).rows.flat(), texts);
  assert.deepEqual((await open('Staff\nname, age\nJo, 30\nAl, 41\n')).headers, ['name', 'age']);
});

test('debits, credits and any currency’s code are amounts', async () => {
  const { rows, notes } = await open('a,b\n5.00 DR,NGN 23.50\n7.25 CR,NGN 500\n');
  assert.deepEqual(rows.flat(), [-5, 23.5, 7.25, 500]);
  assertNote(notes, 'changed', /Debits were read as negative/);
});

test('an instrument’s settings stay above the header', async () => {
  const records = '0,1.5\n1,1.6\n2,1.7\n';
  for (const settings of ['Units,V', 'Source,CH1\nUnits,V', 'Scope,DS1054\nLength,1400\nUnits,V\nScale,0.5']) {
    const { headers, rows } = await open(`${settings}\nSecond,Value\n${records}`);
    assert.deepEqual([headers, rows.length], [['Second', 'Value'], 3]);
  }
  for (const header of ['Time,Voltage', 'Source,Voltage'])
    assert.equal((await open(`${header}\nSecond,Volt\n${records}`)).headers.join(), header);
});

test('JSON that wraps its records in an array gives the records', async () => {
  const { headers, rows, notes } = await open('[{"page":1,"pages":1},[{"n":1},{"n":2}]]', { name: 'data.json' });
  assert.deepEqual([headers, rows], [['n'], [[1], [2]]]);
  assertNote(notes, 'left_out', /"page", "pages"/);
});
