import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { serialFromIso } from '../../../src/values/dates.js';
import { editText } from '../../../src/values/reading/edit-text.js';
import { readTyped } from '../../../src/values/reading/entry.js';
import { plainDecimal, readNumber } from '../../../src/values/reading/numbers.js';
import { displayText } from '../../../src/values/text.js';
import { ok } from '../../controller/support.js';
import { open } from '../../files/support.js';
import { blankSheet } from './support.js';

const [JAN_15, FEB_13, MAR_4, APR_3] = [45_672, 45_701, 45_720, 45_750];

/** The text, its value, and what the cell shows if that is other than the text. */
const SPELLINGS = [
  ['1/15/2025', JAN_15],
  ['15.01.2025', JAN_15],
  ['Jan 15, 2025', JAN_15],
  ['15-Jan-25', JAN_15, '15-Jan-2025'],
  ['2025年3月4日', MAR_4],
  ['1/15/2025 6:00 PM', JAN_15 + 0.75],
  ['Jan 2025', JAN_15 - 14],
  ['9:30', 9.5 / 24],
  ['6 pm', 0.75, '6:00 PM'],
  ['36:00:00', 1.5],
  ['-6:00', -0.25],
  ['12.5%', 0.125],
  ['$1.50', 1.5],
  ['NGN 23.50', 23.5],
  ['−3', -3, '-3'],
  ['1,23,456.50', 123_456.5, '123,456.50'],
  ["1'234.5", 1234.5, '1,234.5'],
  ['0.000000000000123456789012%', 1.23456789012e-15],
  ['$0.000000000000123456789012', 1.23456789012e-13],
  ['0.30000000000000004', 0.1 + 0.2, '0.3'],
  ...['+4915112345678', '$12,345,678,901,234,567', 'TOP 10', 'MARCH1', '1-2', '2:1'].map((text) => [text, text]),
];

test('a text is the same value, in the format of its spelling, whether it is typed or pasted', async () => {
  const [typed, pasted] = [blankSheet(), blankSheet()];
  for (const [i, [text, value, shown = text]] of SPELLINGS.entries()) {
    const cell = `A${2 * i + 1}`;
    await typed.type({ [cell]: text });
    await pasted.paste(cell, [text]);
    for (const sheet of [typed, pasted])
      assert.deepEqual([...sheet.values(cell), ...sheet.shown(cell)], [value, shown]);
  }
});

test('typed dates and times are numbers to formulas', async () => {
  const sheet = blankSheet();
  await sheet.type({ A1: '1/15/2025', A2: '2/13/2025', C1: '=MAX(A1:A2)' });
  assert.deepEqual([sheet.values('C1'), sheet.shown('C1')], [[FEB_13], ['2/13/2025']]);
});

test('a date without its year, and a fraction, count only when typed', async () => {
  const sheet = blankSheet();
  await sheet.type({ A1: '1/15', A2: '1 1/2', A3: '3/2025' });
  await sheet.paste('C1', ['1/15', '1 1/2']);
  assert.deepEqual(sheet.shown('A1:A3'), ['15-Jan', '1 1/2', 'Mar 2025']);
  assert.deepEqual([sheet.values('A2'), sheet.values('C1:C2')], [[1.5], ['1/15', '1 1/2']]);
});

test('digits that could be a version number are a date where dates are written so, or are asked for', async () => {
  const [german, english] = [
    blankSheet({ locale: 'de-DE' }),
    blankSheet({ rows: [{ day: '3.4.25' }, { day: '13.2.25' }] }),
  ];
  await german.type({ A1: '4.3.25', C1: '4.3.' });
  await english.type({ D1: '4.3.25' });
  await english.run('convert_column', { column: 'day', type: 'date' });
  assert.deepEqual([german.shown('A1'), german.shown('C1')], [['04.03.2025'], ['4-Mrz']]);
  assert.deepEqual([english.values('D1'), english.values('day')], [['4.3.25'], ['2025-04-03', '2025-02-13']]);
});

test('a date counts in the workbook’s date system', () => {
  const notation = { type: 'any', locale: 'en-US', epoch: 1462 };
  assert.deepEqual([readTyped('1/15/2025', notation).value, readTyped('6:00', notation).value], [JAN_15 - 1462, 0.25]);
});

test('a number typed in a cell of percentages is one, and its editor says so', async () => {
  const sheet = blankSheet();
  await sheet.type({ A1: '5%' });
  for (const [text, value] of [
    ['20', 0.2],
    ['7.3', 0.073],
    ['20%', 0.2],
    ['=0.5', 0.5],
  ]) {
    await sheet.type({ A1: text });
    assert.deepEqual(sheet.values('A1'), [value]);
  }
  assert.equal(editText(0.073, { type: 'any', format: '0%', locale: 'de' }), '7,3%');
});

const COLUMNS = [
  [
    ['13/02/2025', '03/04/2025'],
    [FEB_13, APR_3],
  ],
  [
    ['03/04/2025', '02/13/2025'],
    [MAR_4, FEB_13],
  ],
  [
    ['1,5', '3,125'],
    [1.5, 3.125],
  ],
  [
    ['3,125', '1.5'],
    [3125, 1.5],
  ],
  [['10115', '01067']],
  [['+4915112345678', '4915112345679']],
  [['Version', '1.1', '1.10']],
  [['20-11-45', '40-47-84']],
  [
    ['00420', '$5'],
    ['00420', 5],
  ],
];

test('a pasted column has one date order and one decimal mark, and is codes all through', async () => {
  for (const [texts, values = texts] of COLUMNS) {
    const sheet = blankSheet();
    await sheet.paste('A1', texts);
    assert.deepEqual(sheet.values(`A1:A${texts.length}`), values);
  }
});

test('a pasted column that reads both ways follows the columns beside it', async () => {
  const sheet = blankSheet();
  await sheet.paste('A1', ['13/02/2025\t03/04/2025\t1,5\t3,125']);
  assert.deepEqual(sheet.values('A1:D1'), [FEB_13, APR_3, 1.5, 3.125]);
});

test('a date is typed in the order of the one above it', async () => {
  const sheet = blankSheet();
  await sheet.type({ A1: '13/02/2025', A2: '03/04/2025', C1: '03/04/2025' });
  assert.deepEqual([sheet.values('A1:A2'), sheet.values('C1')], [[FEB_13, APR_3], [MAR_4]]);
});

test('converting a column reads it with one decimal mark', async () => {
  const sheet = blankSheet({ rows: [{ n: '3,125' }, { n: '1,5' }, { n: '2,00 DR' }] });
  await sheet.run('convert_column', { column: 'n', type: 'number' });
  assert.deepEqual(sheet.values('n'), [3.125, 1.5, -2]);
});

test('a converted column shows its numbers as they were spelled', async () => {
  for (const [texts, values, shown, format] of [
    [['$5', '$1,200.50', 'n/a'], [5, 1200.5, 'n/a'], ['$5.00', '$1,200.50', 'n/a'], '"$"#,##0.00'],
    [['$5.6M', '$12k'], [5_600_000, 12_000], ['$5,600,000', '$12,000'], '"$"#,##0'],
    [['12:00', '36:00'], [0.5, 1.5], ['12:00', '36:00'], '[h]:mm'],
    [['12.5%', '7', '3 €'], [0.125, 7, 3], ['12.5%', '7', '3 €'], undefined],
    [['1.5', '2.25'], [1.5, 2.25], ['1.5', '2.25'], undefined],
  ]) {
    const sheet = blankSheet({ rows: texts.map((n) => ({ n })) });
    await sheet.run('convert_column', { column: 'n', type: 'number' });
    const [column] = sheet.controller.getSchema().columns;
    assert.deepEqual([sheet.values('n'), sheet.shown('n'), column.format], [values, shown, format]);
  }
});

test('a sign starts a formula, unless the text is a number, a telephone number or words', async () => {
  const sheet = blankSheet();
  const texts = ['+B4+1', '-B4*2', '+2+3', '-5', '+1-555-0100', '- item', '+ve', '-n/a'];
  await sheet.type({ B4: '6', ...Object.fromEntries(texts.map((text, i) => [`D${i + 1}`, text])) });
  assert.deepEqual(sheet.values('D1:D8'), [7, -12, 5, -5, ...texts.slice(4)]);
  assert.equal(editText('+B4+1', { type: 'any', locale: 'en' }), "'+B4+1");
});

test('a formula takes the format of its result, unless its cell has one', async () => {
  const sheet = blankSheet();
  await sheet.type({ A1: '1/15/2025', A2: '2/13/2025', B1: '20:30', B2: '7:30', C1: '$1.50', C2: '10%' });
  const results = {
    '=A1+30': '2/14/2025',
    '=A2-A1': '29',
    '=A1+B2': '1/15/2025 7:30',
    '=EDATE(A1,1)': '2025-02-15',
    '=YEAR(A1)': '2025',
    '=IF(A1>0,A2,"")': '2/13/2025',
    '=B1-B2': '13:00',
    '=SUM(B1:B2)': '28:00',
    '=B2*24': '7.5',
    '=C2*C1': '$0.15',
    '=C1/C1': '1',
    '=C2+0.05': '15%',
    '=COUNT(C1:C2)': '2',
  };
  for (const [i, [formula, shown]] of Object.entries(results).entries()) {
    await sheet.type({ [`F${2 * i + 1}`]: formula });
    assert.deepEqual(sheet.shown(`F${2 * i + 1}`), [shown], formula);
  }
  ok(
    sheet.controller.writeCells([
      { cell: 'H1', formula: '=TODAY()' },
      { cell: 'J1', formula: '=H1+1' },
    ]),
  );
  for (const cell of ['H1', 'J1']) assert.match(sheet.shown(cell)[0], /^\d{4}-\d\d-\d\d$/);
  await sheet.type({ C1: '=A2-A1+A1-A1' });
  assert.deepEqual(sheet.shown('C1'), ['$29.00']);
});

test('where formatting is refused, an entry goes in without its format', async () => {
  const sheet = blankSheet({
    rows: [{ due: '2025-01-15', a: null, b: null }],
    authorize: ({ type }) => type !== 'grid.set_format',
  });
  await sheet.type({ B2: '$1.50', C2: '=A2+1' });
  assert.deepEqual(sheet.shown('B2:C2'), ['1.5', String(JAN_15 + 1)]);
});

const SERIES = [
  [
    ['09:00', '09:30'],
    ['10:00', '10:30'],
  ],
  [['23:00'], ['0:00', '1:00']],
  [['1/30/2025'], ['1/31/2025', '2/1/2025']],
  [['Nov 2024'], ['Dec 2024', 'Jan 2025']],
  [['Q3 2024'], ['Q4 2024', 'Q1 2025']],
  [['2024-H2'], ['2025-H1', '2025-H2']],
  [
    ['1Q24', '3Q24'],
    ['1Q25', '3Q25'],
  ],
  [['1st'], ['2nd', '3rd']],
  [
    ['2nd floor', '12th floor'],
    ['22nd floor', '32nd floor'],
  ],
  [['2024-11'], ['2024-12', '2025-01']],
];

test('dates, times and periods fill as series, whether they are held as values or as text', async () => {
  for (const [seeds, expected] of SERIES) {
    for (const lead of ['', "'"]) {
      const sheet = blankSheet();
      await sheet.type(Object.fromEntries(seeds.map((seed, i) => [`A${i + 1}`, lead + seed])));
      const range = `A1:A${seeds.length + 2}`;
      await sheet.run('fill_range', { range, sourceCount: seeds.length });
      assert.deepEqual(sheet.shown(range), [...seeds, ...expected]);
    }
  }
});

test('negative times, groups of digits and dates show as their locale writes them', () => {
  const show = (value, format, locale, type = 'any') => displayText(value, { type, format, locale });
  assert.deepEqual([show(-0.25, '[h]:mm', 'en'), show(-1.25, '[hh]:mm:ss', 'en')], ['-6:00', '-30:00:00']);
  assert.equal(show(1_234_567, '#,##0', 'en-IN'), '12,34,567');
  assert.deepEqual(
    ['de-DE', 'en-GB', 'ja', 'en-US'].map((locale) => show(46_082, undefined, locale, 'date')),
    ['01.03.2026', '01/03/2026', '2026/03/01', '2026-03-01'],
  );
  assert.equal(show(46_082.5, undefined, 'de-DE', 'datetime'), '01.03.2026 12:00:00');
});

test('no digit of a small number is lost in arithmetic', async () => {
  const sheet = blankSheet();
  await sheet.type({ A1: '="0.000000000000123456789%"+0', A2: '="$0.000000000000123456789"+0' });
  assert.deepEqual(sheet.values('A1:A2'), [1.23456789e-15, 1.23456789e-13]);
});

test('the quick reading of plain numbers agrees with the full one', () => {
  const text = fc.oneof(
    fc.string({ unit: fc.constantFrom(...'0019.,-'), maxLength: 6 }),
    fc.stringMatching(/^-?\d{1,17}([.,]\d{1,17})?$/),
  );
  fc.assert(
    fc.property(text, fc.constantFrom('.', ','), (given, mark) => {
      const isPlain = new RegExp(`^-?(0|[1-9]\\d{0,14})([${mark}]\\d+)?$`).test(given);
      assert.equal(plainDecimal(given, mark), isPlain ? readNumber(given, mark).value : undefined);
    }),
    { seed: 21, numRuns: 3000 },
  );
});

test('what an editor starts from reads back as the same value', () => {
  const cell = fc.oneof(
    fc.tuple(fc.double({ noNaN: true, min: -1e14, max: 1e14 }), fc.constantFrom(undefined, '0.00')),
    fc.tuple(
      fc.integer().map((n) => n / 1e4),
      fc.constant('0%'),
    ),
    fc.tuple(
      fc.integer({ min: -200_000, max: 200_000 }).map((n) => n / 86_400),
      fc.constant('[h]:mm'),
    ),
    fc.tuple(fc.integer({ min: 61, max: 80_000 }), fc.constantFrom('dd/mm/yyyy', 'mmm yyyy')),
    fc.tuple(fc.string({ unit: fc.constantFrom(..."0123/:.,+-%$='A "), minLength: 1 }), fc.constant(undefined)),
  );
  fc.assert(
    fc.property(cell, fc.constantFrom('en-US', 'de', 'en-GB'), ([value, format], locale) => {
      const notation = { type: 'any', format, locale };
      assert.equal(readTyped(editText(value, notation), notation), value === 0 ? 0 : value);
    }),
    { seed: 21, numRuns: 2000 },
  );
});

test('typing, pasting and importing the same column give the same values', async () => {
  const day = fc.integer({ min: 20_000, max: 47_000 });
  const amount = fc.integer({ min: -1e9, max: 1e9 }).map((cents) => cents / 100);
  const minutes = fc.nat(3000).map((n) => n / 1440);
  const columnOf = (values, ...formats) =>
    fc.tuple(fc.array(values, { minLength: 1, maxLength: 5 }), fc.constantFrom(...formats));
  const ownDates = {
    'en-US': 'm/d/yyyy',
    'en-GB': 'dd/mm/yyyy',
    'de-DE': 'dd.mm.yyyy',
    'fr-FR': 'dd/mm/yy',
    'en-IN': 'd-m-yyyy',
  };
  const column = fc.oneof(
    columnOf(day, 'own', 'yyyy-mm-dd', 'd mmm yyyy', 'yyyy"年"m"月"d"日"', 'mmmm yyyy', 'yyyy/mm/dd hh:mm'),
    columnOf(amount, '0.00', '#,##0.000', '#,##0', '"$"#,##0.00', '0.00 "€"', '0.0%', '#,##0.00;(#,##0.00)'),
    columnOf(minutes, '[h]:mm', 'hh:mm:ss'),
    columnOf(fc.nat(9999), '"0"0000', '"+49151"0000'),
  );
  await fc.assert(
    fc.asyncProperty(column, fc.constantFrom(...Object.keys(ownDates)), async ([numbers, given], locale) => {
      const format = given === 'own' ? ownDates[locale] : given;
      const texts = numbers.map((number) => displayText(number, { type: 'any', format, locale }));
      const [typed, pasted] = [blankSheet({ locale }), blankSheet({ locale })];
      await typed.type(Object.fromEntries(texts.map((text, i) => [`A${i + 2}`, text])));
      await pasted.paste('A2', texts);
      const { controller } = await open(['value', ...texts].join('\n'), { locale, delimiter: '\t', headerRow: 1 });
      // A table's column of dates gives them as ISO text.
      const stored = (grid) =>
        ok(grid.readRange({ range: `A2:A${texts.length + 1}` })).values.map(
          ([value]) => serialFromIso(String(value)) ?? value,
        );
      const imported = stored(controller);
      assert.ok(
        imported.every((value) => typeof value === (/^"[0+]/.test(format) ? 'string' : 'number')),
        texts.join(),
      );
      assert.deepEqual([stored(typed.controller), stored(pasted.controller)], [imported, imported]);
    }),
    { seed: 21, numRuns: 150 },
  );
});
