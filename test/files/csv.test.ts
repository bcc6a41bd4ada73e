import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { createGridController, type GridController } from '../../src/entries/core.js';
import { importFile, switchReading } from '../../src/entries/files.js';
import { RowSplitter } from '../../src/files/csv/rows.js';
import { assertNote, exported, fileOf, ok, open, refusalOf, tableOf } from './support.js';

const LINES = ['name,qty,price,sold', 'Zoë,3,1.5,2024-01-31', '"Lee, Ann",40,22.25,2024-02-01', 'Bo,7,3,2024-12-25'];
const CLEAN = LINES.join('\n');
const TABLE = {
  headers: ['name', 'qty', 'price', 'sold'],
  rows: [
    ['Zoë', 3, 1.5, '2024-01-31'],
    ['Lee, Ann', 40, 22.25, '2024-02-01'],
    ['Bo', 7, 3, '2024-12-25'],
  ],
};
const separatedBy = (delimiter: string) => CLEAN.replace(/,(?! )/g, delimiter);
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const columnOf = (...cells: string[]) => `value\tother\n${cells.map((cell) => `${cell}\tx`).join('\n')}`;

describe('an untidy file gives the same table as a clean one', () => {
  const files: Record<string, [content: string | Uint8Array, note?: RegExp]> = {
    'Windows line ends': [`${LINES.join('\r\n')}\r\n`],
    'old Mac line ends': [LINES.join('\r')],
    'mixed line ends': [`${LINES[0]}\r\n${LINES[1]}\n${LINES[2]}\r${LINES[3]}\r\n\n`],
    'a byte order mark': [`\uFEFF${CLEAN}`],
    'UTF-16 with tabs': [utf16(separatedBy('\t'))],
    'big-endian UTF-16': [utf16(CLEAN).swap16()],
    'Windows-1252': [Buffer.from(CLEAN, 'latin1')],
    'accents stored apart': [CLEAN.normalize('NFD')],
    pipes: [separatedBy('|')],
    'semicolons and decimal commas': [separatedBy(';').replaceAll('.', ',')],
    'a space after each comma': [separatedBy(', ')],
    'a line that names the separator': [`sep=;\n${separatedBy(';')}`],
    'every field in quotes': [LINES.map((line) => line.replace(/(?<=^|,)[^,"]+(?=,|$)/g, '"$&"')).join('\n')],
    'a title with commas': [`Sales, north, 2024\n\n${separatedBy(';')}`, /1 row above the table: "Sales, north, 2024"/],
    'a padded title': [`Sales,,,\n,,,\n${CLEAN}`, /"Sales"/],
    'export details': [`Report,Sales,Owner,Ann\nRun on,2025-01-01,Rows,3\n\n${CLEAN}`, /2 rows above/],
    'group names above the header': [`Who,Sale,Sale,Sale\n${CLEAN}`, /"Who Sale Sale Sale"/],
    'a row of units': [[LINES[0], ',-,$,', ...LINES.slice(1)].join('\n'), /units below the header: "- \$"/],
    'empty rows': [`\n${LINES[0]}\n${LINES[1]}\n  \n,,,\n${LINES[2]}\n${LINES[3]}\n,,,\n`, /2 empty rows/],
    'empty columns': [LINES.map((line) => `,${line},`).join('\n'), /2 empty columns/],
    'a row of totals': [`${CLEAN}\nTotal,50,26.75,`, /below the table: "Total 50 26.75"/],
    'totals with more words': [`${CLEAN}\nTotal (3 people),50,26.75,all year`, /"Total \(3 people\) 50/],
    'totals without a label': [`${CLEAN}\n,50,26.75,`, /below the table: "50 26.75"/],
    'a total of numbers that were rounded': [`${CLEAN}\nSumme,,26.76,`, /"Summe 26.76"/],
    'a header that comes again': [[...LINES.slice(0, 3), `\uFEFF${LINES[0]}`, LINES[3]].join('\n'), /1 repeat/],
    'Ctrl+Z at the end': [`${CLEAN}\r\n\x1A`],
    'a Markdown table': [separatedBy(' | ').replace('\n', '\n---|--:|--:|:-:\n').replace(/^.*$/gm, '| $& |')],
    "a database shell's rule and count": [`${CLEAN.replace('\n', '\n----,---,-----,----\n')}\n(3 rows)`, /3 rows/],
    'a footnote': [`${CLEAN}\n\nFigures are provisional`, /"Figures are provisional"/],
    'a code fence': [`\`\`\`csv\n${CLEAN}\n\`\`\`\n`, /```/],
  };
  for (const [name, [content, note]] of Object.entries(files)) {
    test(name, async () => {
      const { headers, rows, types, notes } = await open(content);
      assert.deepEqual({ headers, rows, types }, { ...TABLE, types: ['text', 'number', 'number', 'date'] });
      if (note) assertNote(notes, 'left_out', note);
    });
  }

  test('one row of data is enough to tell what is around it', async () => {
    for (const text of ['```\na,b\nx,2\n```', 'a,b\n,(kg)\nx,2', 'a,b\nx,2\nTotal,2'])
      assert.deepEqual((await open(text)).rows, [['x', 2]]);
  });

  test('a header in two rows is joined', async () => {
    const { headers, rows, notes } = await open('Region,Sales,,Staff\n,Q1,Q2,\nN,1,2,7\nS,3,4,8');
    assert.deepEqual([headers, rows.length], [['Region', 'Sales Q1', 'Sales Q2', 'Staff'], 2]);
    assertNote(notes, 'changed', /Rows 1 and 2/);
  });

  test('the clean one has no notes', async () => assert.deepEqual((await open(CLEAN)).notes, []));

  for (const encoding of ['utf8', 'latin1'] as const) {
    test(`the first accent comes megabytes in, in ${encoding}`, async () => {
      const text = `city,n\n${'Springfield and the county around it,1\n'.repeat(60_000)}Besançon,2\n`;
      assert.deepEqual((await open(Buffer.from(text, encoding))).rows.at(-1), ['Besançon', 2]);
    });
  }

  test('UTF-8 is recognised from a single character, whatever is around it', async () => {
    const around = fc.constantFrom('', '12,00 ', 'the and of ', 'de la que ', '\n');
    const character = fc.constantFrom(...'€£°é’ßøłžЖλ中あ한—😀');
    await fc.assert(
      fc.asyncProperty(around, character, around, async (before, odd, after) => {
        const text = `x${before}${odd}${after}x`;
        assert.deepEqual((await open(`a;b\n"${text}";1`)).column, [text]);
      }),
      { seed: 8, numRuns: 100 },
    );
  });

  test('Windows-1252 has its euro sign and curly quotes', async () => {
    const bytes = Buffer.from('item,price\nAnn\x92s caf\xe9,\x805\n', 'latin1');
    assert.deepEqual((await open(bytes)).rows, [['Ann’s café', 5]]);
  });

  test('Windows-1251, by itself and when stated', async () => {
    const text = 'Город;Описание\nМосква;столица и крупнейший город России\nКазань;город на левом берегу реки Волги\n';
    const bytes = Uint8Array.from(text, (letter) => letter.charCodeAt(0) - (letter >= 'А' ? 0x350 : 0));
    assert.deepEqual((await open(bytes)).column, ['Москва', 'Казань']);
    assert.deepEqual((await open(bytes, { encoding: 'windows-1252' })).headers[0], 'Ãîðîä');
  });
});

describe('what is data stays data', () => {
  const cases: Record<string, [string, headers: string[], rowCount: number]> = {
    'a header that lacks its first name': [',a\n0,x\n1,y', ['Column A', 'a'], 2],
    'the same above a row of words': [',score\nAnn,absent\nBo,3\nCy,4', ['Column A', 'score'], 3],
    'years as a header': ['country,2019,2020\nPeru,5,9\nChad,7,1', ['country', '2019', '2020'], 2],
    'a blank row among rows of text': ['a,b\nx,y\n\nz,w\nq,r', ['a', 'b'], 3],
    'a stray word after a blank row': ['a,b\nx,1\n\ny,lost\nz,3\nw,4', ['a', 'b'], 4],
    'a short last row': ['a,b,c\nx,1,2\ny,3,4\nz', ['a', 'b', 'c'], 3],
    'a company named Total': ['firm,sales\nShell,10\nBP,20\nTotal,15', ['firm', 'sales'], 3],
    'a header whose bytes start much as an archive does': ['勤務,n\nx,1', ['勤務', 'n'], 1],
    'a header that starts as Parquet does': ['PAR1,PAR2\n5,1', ['PAR1', 'PAR2'], 1],
    'a header alone': ['a,b\n', ['a', 'b'], 0],
    'one column with a comma here and there': ['name\nAnn\nLee, Bo\nCy\nDi', ['name'], 4],
    'one column of decimal commas': ['price\n1,5\n2,25\n3', ['price'], 3],
    'one column of amounts with commas': ['sum\n1,234.50\n$2,000.00\n3,100.25', ['sum'], 3],
    'a last row without a label that is no sum': ['a,b\nx,1\ny,2\nz,4\n,6', ['a', 'b'], 4],
    'a row of words that equals the header': ['a,b\nx,y\na,b', ['a', 'b'], 2],
    'lists inside a column': ['name,tags\nx,a|b\ny,c|d;e', ['name', 'tags'], 2],
  };
  for (const [name, [content, expected, rowCount]] of Object.entries(cases)) {
    test(name, async () => {
      const { headers, rows } = await open(content);
      assert.deepEqual([headers, rows.length], [expected, rowCount]);
    });
  }

  test('a file without a header keeps its first row, and says so', async () => {
    const { headers, column, notes } = await open('Ann,31\nBo,44\nCy,29');
    assert.deepEqual(
      [headers, column],
      [
        ['Column A', 'Column B'],
        ['Ann', 'Bo', 'Cy'],
      ],
    );
    const { alternatives } = assertNote(notes, 'ambiguous', /Row 1 looks like data/);
    assert.deepEqual(alternatives, [{ label: 'Use row 1 as the header', options: { headerRow: 1 } }]);
  });

  test('subtotals stay, and are pointed out', async () => {
    const { rows, notes } = await open('region,n\nN,1\nN,2\nN Total,3\nS,5\nS Total,5\nTotal Recall,2');
    assert.equal(rows.length, 6);
    assertNote(notes, 'ambiguous', /twice: "N Total", "S Total"\.$/);
  });

  test('a first row that could be the header is pointed out', async () => {
    const { rows, notes } = await open('Person,Result\nname,score\nAnn,1\nBo,2');
    assert.equal(rows.length, 3);
    assertNote(notes, 'ambiguous', /Row 2 .* could be the header/);
  });

  test('options override what is worked out', async () => {
    assert.deepEqual((await open(`x\n\n${CLEAN}`, { headerRow: 4 })).headers, ['Zoë', '3', '1.5', '2024-01-31']);
    assert.equal((await open(CLEAN, { headerRow: 0 })).rows.length, 4);
    assert.equal((await open(`${CLEAN}\nTotal,50,,`, { keepFooter: true })).rows.length, 4);
    assert.deepEqual((await open('a b\n1 2', { delimiter: ' ' })).rows, [[1, 2]]);
  });

  test('rows that are too long keep their values, and are pointed out', async () => {
    const { rows, notes } = await open('a,b\n1,2\n3,4,5\n6\n7,8');
    assert.deepEqual(rows, [
      [1, 2, null],
      [3, 4, 5],
      [6, null, null],
      [7, 8, null],
    ]);
    assertNote(notes, 'ambiguous', /1 row, from row 3/);
  });

  test('a stray quotation mark swallows no rows', async () => {
    const { rows, notes } = await open('name,n\n"Big" Al,1\n5" nail,2\n"say "hi", Bo",3\n"open,4\n"ok",5');
    assert.deepEqual(rows, [
      ['"Big" Al', 1],
      ['5" nail', 2],
      ['say "hi", Bo', 3],
      ['"open', 4],
      ['ok', 5],
    ]);
    assertNote(notes, 'ambiguous', /Quotation marks/);
  });

  test('spaces around text stay, unless they spell one value in two ways', async () => {
    const { column, notes } = await open(columnOf('Oslo', ' Oslo ', ' Rome'));
    assert.deepEqual(column, ['Oslo', 'Oslo', ' Rome']);
    assertNote(notes, 'changed', /outer spaces/);
  });

  test('a formula is text', async () => {
    const { controller, column } = await open(columnOf('=1+1', '@SUM(A1)'));
    assert.deepEqual(column, ['=1+1', '@SUM(A1)']);
    assert.deepEqual(ok(controller.readRange({ range: 'A1:A2' })).formulas ?? {}, {});
  });

  test('ids are easy to write, and never stand for another column', async () => {
    const headers = [
      'id',
      'Body Mass (g)',
      'Unit Price',
      'unit_price',
      'n',
      'n',
      '2024',
      'Growth %',
      'Größe',
      '__proto__',
    ];
    const table = await open(`${headers.join()}\n${headers.map(() => 7).join()}\n${headers.map(() => 7).join()}`);
    assert.deepEqual(table.headers, headers);
    assert.deepEqual(table.ids, [
      'source_id',
      'body_mass_g',
      'unit_price_2',
      'unit_price',
      'n',
      'n_2',
      'col_2024',
      'growth_pct',
      'Größe',
      'proto',
    ]);
    assert.deepEqual(
      table.controller.rows.map(({ id }) => id),
      ['r1', 'r2'],
    );
  });
});

describe('a column is read from all of its values', () => {
  const columns: [cells: string[], values: unknown[], shown?: string][] = [
    [['1,234.50', '12.00', '-3.25'], [1234.5, 12, -3.25], '1,234.50'],
    [
      ['2.000', '3,5', '1.234.567,89'],
      [2000, 3.5, 1234567.89],
    ],
    [
      ['1 234,5', '12\u202F000', '7'],
      [1234.5, 12000, 7],
    ],
    [
      ["1'234.5", '12,34,567'],
      [1234.5, 1234567],
    ],
    [['$1,200.00', '($35.50)', '-$4.00', '$-1.00', '$ (2.00)'], [1200, -35.5, -4, -1, -2], '$1,200.00'],
    [['4,50 €', '1.200,00 €'], [4.5, 1200], '4.50 €'],
    [['7.3%', '-12%', '100 %'], [0.073, -0.12, 1], '7.3%'],
    [
      ['(12)', '5-', '−3', '+4', '１２', ' 6 ', '.5'],
      [-12, -5, -3, 4, 12, 6, 0.5],
    ],
    [
      ['1e3', '1.5E-3', '0.12345678901234567'],
      [1000, 0.0015, 0.12345678901234566],
    ],
    [
      ['NA', '1', 'n/a', '-', '#N/A', ''],
      ['NA', 1, 'n/a', '-', '#N/A', null],
    ],
    [
      ['12345', '00420', '1.50'],
      ['12345', '00420', '1.50'],
    ],
    [
      ['12345678901234567890', '7'],
      ['12345678901234567890', '7'],
    ],
    [
      ['+4915112345678', '+4915112345679'],
      ['+4915112345678', '+4915112345679'],
    ],
    [
      ['1979', 'Roxanne', 'Help', '1.10', 'Money'],
      ['1979', 'Roxanne', 'Help', '1.10', 'Money'],
    ],
    [
      ['1.2.10', '1.3.11', '1-2'],
      ['1.2.10', '1.3.11', '1-2'],
    ],
    [
      ['$5', '€5'],
      ['$5', '€5'],
    ],
    [
      ['TRUE', 'false'],
      [true, false],
    ],
    [
      ['03/04/2025', '25/12/2025'],
      ['2025-04-03', '2025-12-25'],
    ],
    [
      ['3/4/25', '12/25/99'],
      ['2025-03-04', '1999-12-25'],
    ],
    [
      ['31.01.2024', '1.2.2024', '30.02.2024'],
      ['2024-01-31', '2024-02-01', '30.02.2024'],
    ],
    [
      ['2024/1/31', '2024年2月1日', '1850-06-01'],
      ['2024-01-31', '2024-02-01', '1850-06-01'],
    ],
    [
      ['31 Jan 2024', 'Mar 3rd, 2024', '05-Sep-23', '1. März 2024', 'Monday, July 1, 2024'],
      ['2024-01-31', '2024-03-03', '2023-09-05', '2024-03-01', '2024-07-01'],
    ],
    [
      ['2024-03-10 02:30', '3/14/2024 12:05 AM', '2024-03-10T23:59:59Z'],
      ['2024-03-10T02:30:00', '2024-03-14T00:05:00', '2024-03-10T23:59:59'],
    ],
    [
      [' $1,234.50 ', ' $-   '],
      [1234.5, 0],
    ],
    [
      ['12,- €', '-3,– €', '4,50 €'],
      [12, -3, 4.5],
    ],
    [
      ['\u200E-5', '\u202A7\u202C'],
      [-5, 7],
    ],
    [
      ['WAHR', 'FALSCH', 'VRAI', 'FAUX'],
      [true, false, true, false],
    ],
    [
      ['="00123"', '="124"'],
      ['00123', '124'],
    ],
    [
      ['192.168.100.200', '172.217.168.110', '10.0.0.1'],
      ['192.168.100.200', '172.217.168.110', '10.0.0.1'],
    ],
    [
      ['1.200.100.150', '2.500.000.000', '7.000'],
      [1_200_100_150, 2_500_000_000, 7000],
    ],
    [
      ['2025-01-14', '2025-01-15', '2025-01-16', '99999', '2019'],
      ['2025-01-14', '2025-01-15', '2025-01-16', '99999', '2019'],
    ],
    [
      ['mardi 14 janvier 2025', 'Dienstag, 14. Januar 2025', '14.01.2025 г.', '14 Mär 2025'],
      ['2025-01-14', '2025-01-14', '2025-01-14', '2025-03-14'],
    ],
    [
      [
        'Tue Jan 14 2025 15:00:00 GMT',
        'Tue Jan 14 15:00:00 GMT 2025',
        '14-JAN-25 03.00.00.000000 PM',
        '14JAN2025:15:00:00',
        '14/01/2025 15h00',
        '14/01/2025 3:00 p. m.',
        'Jan 14, 2025 3 PM',
      ],
      Array(7).fill('2025-01-14T15:00:00'),
    ],
    ...['Berlin, 14.01.2025', 'Monitor 14/01/2025', '2025-01-14 10:00 test'].map((text): [string[], string[]] => [
      [text],
      [text],
    ]),
  ];
  for (const [cells, values, shown] of columns) {
    test(cells.join(' | '), async () => {
      const { column, notes, controller } = await open(columnOf(...cells));
      assert.deepEqual(column, values);
      assert.deepEqual(
        notes.filter(({ kind }) => kind === 'ambiguous'),
        [],
      );
      if (shown) assert.equal(ok(controller.getCell('r1', 'value')).text, shown);
    });
  }

  test('a stray value is pointed out, and a marker of a missing one is not', async () => {
    assertNote((await open(columnOf('1', '2', 'about 3'))).notes, 'kept_as_text', /"value".*"about 3"/);
    assert.deepEqual((await open(columnOf('1', '2', 'NA'))).notes, []);
  });

  test('the last value decides as much as the first', async () => {
    const many = (cell: string, last: string) =>
      open(`value\n${`${cell}\n`.repeat(30_000)}${last}`, { delimiter: ';' });
    assert.equal((await many('1.50', '007')).column[0], '1.50');
    assert.equal((await many('1.500', '2,5')).column[0], 1500);
    assert.equal((await many('03/04/2025', '13/04/2025')).column[0], '2025-04-03');
  });

  test('plain numbers are read exactly, and keep their spelling in a column of text', async () => {
    const spelled = fc
      .tuple(fc.integer(), fc.nat(5))
      .map(([digits, places]) => (digits / 10 ** places).toFixed(places));
    await fc.assert(
      fc.asyncProperty(fc.array(spelled, { minLength: 1 }), async (cells) => {
        assert.deepEqual((await open(columnOf(...cells, '0.5'))).column, [...cells.map(Number), 0.5]);
        assert.deepEqual((await open(columnOf(...cells, '007'))).column, [...cells, '007']);
      }),
      { seed: 8, numRuns: 40 },
    );
  });
});

describe('a column that reads both ways', () => {
  const DATES = 'Due,n\n03/04/2025,1\n05/06/2025,2\n07/08/2025,3';

  test('is named, and can be switched without losing edits', async () => {
    const { controller, notes, column } = await open(DATES);
    assert.deepEqual(column, ['2025-03-04', '2025-05-06', '2025-07-08']);
    const { sheet, columnId, alternatives } = assertNote(notes, 'ambiguous', /"Due".*2025-03-04.*2025-04-03/);
    assert.deepEqual(alternatives, [{ label: 'Switch to day first', reading: 'day-first' }]);
    ok(controller.setCell('r2', 'Due', '2030-01-02'));
    const dues = () => tableOf(controller).rows.map(([due]) => due);
    ok(await switchReading(controller, { sheet, columnId: columnId!, reading: 'day-first' }));
    assert.deepEqual(dues(), ['2025-04-03', '2030-01-02', '2025-08-07']);
    ok(controller.undo());
    assert.deepEqual(dues(), ['2025-03-04', '2030-01-02', '2025-07-08']);
  });

  test('is settled by a stated locale', async () => {
    const { column, notes } = await open(DATES, { locale: 'en-GB' });
    assert.deepEqual([column[0], notes], ['2025-04-03', []]);
    assert.deepEqual((await open('n\n"1,234"', { locale: 'de' })).column, [1.234]);
  });

  test("follows the file's other columns, else its delimiter", async () => {
    assert.deepEqual((await open('a\tb\n1.234\t0,5')).rows, [[1234, 0.5]]);
    const german = await open('a;b\n2.000;x');
    assert.deepEqual(german.column, [2000]);
    assertNote(german.notes, 'ambiguous', /"a".*"2.000"/);
    assert.deepEqual((await open('a,b\n"250,000",x')).column, [250_000]);
  });

  test('is named when its values contradict each other', async () => {
    assertNote(
      (await open(columnOf('13/01/2025', '14/01/2025', '01/15/2025', '02/03/2025'))).notes,
      'ambiguous',
      /"02\/03\/2025"/,
    );
  });

  test('may start with a short year', async () => {
    const text = columnOf('24-01-14', '24-01-15', '24-02-28');
    const { controller, notes } = await open(text);
    const { alternatives } = assertNote(notes, 'ambiguous', /2014-01-24 .* 2024-01-14 \(year first\)/);
    assert.deepEqual(alternatives, [{ label: 'Switch to year first', reading: 'year-first' }]);
    ok(await switchReading(controller, { columnId: 'value', reading: 'year-first' }));
    assert.equal(tableOf(controller).rows[2][0], '2024-02-28');
    assert.equal((await open(text, { locale: 'ja' })).column[2], '2024-02-28');
    assert.deepEqual((await open(columnOf('14/01/24', '15/01/24'))).notes, []);
  });

  test('has numbers with and without a percent sign', async () => {
    assertNote((await open(columnOf('5', '7%'))).notes, 'ambiguous', /percent sign/);
  });

  test('may be dates that a spreadsheet wrote as numbers', async () => {
    const { controller, notes } = await open('Order date,n\n45322,1\n7000,2');
    assertNote(notes, 'ambiguous', /may stand for dates/);
    ok(await switchReading(controller, { columnId: 'Order date', reading: 'day-first' }));
    assert.deepEqual(tableOf(controller).rows.flat(), ['2024-01-31', 1, '1919-03-01', 2]);
  });
});

describe('opening', () => {
  test('is one step that can be undone', async () => {
    const controller = createGridController({
      sheets: [
        { name: 'A', rows: [{ x: 1 }] },
        { name: 'B', rows: [{ y: 0 }] },
      ],
    });
    ok(controller.writeCells({ sheet: 'B', cells: [{ cell: 'A2', formula: '=A!A2+1' }] }));
    ok(await importFile(controller, fileOf(CLEAN, 'sales.csv')));
    assert.deepEqual(
      ok(controller.getWorkbook()).sheets.map(({ name }) => name),
      ['sales'],
    );
    ok(controller.undo());
    assert.deepEqual(ok(controller.readRange({ sheet: 'B', range: 'A2' })).formulas, { A2: '=A!A2+1' });
    assert.deepEqual(tableOf(controller, 'B').rows, [[2]]);
    ok(controller.redo());
    assert.deepEqual(tableOf(controller).rows, TABLE.rows);
  });

  test('sets a draft aside, and undo brings it back for review', async () => {
    const controller = createGridController({ rows: [{ id: 1, n: 1 }] });
    const agent = controller.as({ kind: 'agent', name: 'helper' });
    ok(agent.setCell(1, 'n', 2));
    ok(await agent.execute('grid_add_sheet', { name: 'Extra' }));
    assertNote(ok(await importFile(controller, fileOf(CLEAN))).notes, 'left_out', /set aside/);
    assert.ok(!controller.draft);
    ok(controller.undo());
    ok(controller.redo());
    ok(controller.undo());
    const { draft } = controller as GridController;
    assert.deepEqual([draft?.source.name, controller.rows], ['helper', [{ id: 1, n: 1 }]]);
    ok(draft!.accept());
    assert.deepEqual(tableOf(controller, 'Sheet1').rows, [[1, 2]]);
    assert.equal(ok(controller.getWorkbook()).sheets.length, 2);
  });

  test('keeps a private column private, also after a file without it', async () => {
    const controller = createGridController({
      columns: [{ id: 'cost', header: 'Price', agentReadable: false }],
      rows: [],
    });
    ok(await importFile(controller, fileOf('other\nx')));
    ok(await importFile(controller, fileOf(CLEAN)));
    assert.doesNotMatch(JSON.stringify(controller.as({ kind: 'agent' }).getData()), /22\.25/);
  });

  test('is refused under readOnly', async () => {
    const result = await importFile(createGridController({ readOnly: true }), fileOf(CLEAN));
    assert.equal(!result.ok && result.code, 'read_only');
  });

  test('reports progress, and can be cancelled half way', async () => {
    const stop = new AbortController();
    const fractions: number[] = [];
    const onProgress = (fraction: number) => fractions.push(fraction) === 4 && stop.abort(new Error('any reason'));
    const { code } = await refusalOf(`a,b\n${'some text,12\n'.repeat(100_000)}`, 'big.csv', {
      signal: stop.signal,
      onProgress,
    });
    assert.equal(code, 'cancelled');
    assert.ok(fractions[0] < fractions[3] && fractions.at(-1)! < 1, String(fractions));
  });

  const refused: [content: string | Uint8Array, code: string, message: RegExp][] = [
    ['', 'invalid_argument', /empty/],
    ['\uFEFF \n,,\n', 'invalid_argument', /empty/],
    ['a,b\n1,2\n3,"cut sh', 'invalid_argument', /Row 3 opens a quotation mark/],
    ['%PDF-1.7 and so on', 'unsupported', /PDF/],
    [Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10), 'unsupported', /image/],
    [Uint8Array.of(0x1f, 0x8b, 8, 0), 'unsupported', /compressed/],
    ['<!DOCTYPE html><p>Sign in', 'unsupported', /web page/],
    [Uint8Array.from({ length: 4000 }, (_, i) => (i * 7919) % 251), 'unsupported', /binary|encoding/],
    [`a\n${'x'.repeat(1_000_001)}`, 'limit_exceeded', /characters in one cell/],
    [`${'a,'.repeat(16_385)}a`, 'limit_exceeded', /columns/],
  ];
  for (const [content, code, message] of refused) {
    test(`names the cause and changes nothing: ${message.source}`, async () => {
      const result = await refusalOf(content);
      assert.equal(result.code, code);
      assert.match(result.message, message);
    });
  }

  test('refuses a file past the limit without reading it', async () => {
    const huge = { size: 2 ** 30 + 1, stream: () => assert.fail('It was read.') };
    const result = await importFile(createGridController(), huge as unknown as Blob);
    assert.equal(!result.ok && result.code, 'limit_exceeded');
  });

  test('a download that breaks off is an error, not a shorter table', async () => {
    const pieces = [new TextEncoder().encode(CLEAN)];
    const stream = () =>
      new ReadableStream({
        pull: (source) => (pieces[0] ? source.enqueue(pieces.pop()) : source.error(new Error('reset'))),
      });
    const result = await importFile(createGridController(), { stream } as unknown as Blob);
    assert.match(result.ok ? 'opened' : result.message, /to its end \(reset\)/);
  });

  test('names a wrong option', async () => {
    assert.match((await refusalOf(CLEAN, 'a.csv', { headerRow: -1 })).message, /headerRow/);
    assert.match((await refusalOf(CLEAN, 'a.csv', { headerRow: 9 })).message, /Row 9/);
    assert.match((await refusalOf(CLEAN, 'a.csv', { encoding: 'klingon' })).message, /klingon/);
  });
});

test('rows are the same wherever the text is cut', () => {
  const field = fc.string({ unit: fc.constantFrom('a', ',', '"', '\n', '\r', ' ', 'é'), maxLength: 6 });
  const line = fc.tuple(fc.array(field, { minLength: 2, maxLength: 3 }), fc.constantFrom('\n', '\r\n', '\r'));
  fc.assert(
    fc.property(fc.array(line, { minLength: 1 }), fc.integer({ min: 1, max: 9 }), (lines, size) => {
      const quoted = (text: string) => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
      const text = lines.map(([fields, end]) => fields.map(quoted).join() + end).join('');
      const splitter = new RowSplitter(',');
      const rows = text.match(new RegExp(`[^]{1,${size}}`, 'g'))!.flatMap((piece) => splitter.push(piece));
      assert.deepEqual(
        [...rows, ...splitter.finish()],
        lines.map(([fields]) => fields),
      );
    }),
    { seed: 8, numRuns: 2000 },
  );
});

describe('export', () => {
  const people = () =>
    createGridController({
      columns: [
        { id: 'name' },
        { id: 'n', format: '0%' },
        { id: 'day', type: 'date' },
        { id: 'twice', formula: '=[@n]*2' },
      ],
      rows: [
        { name: '=cmd|x', n: -5, day: '2024-03-10' },
        { name: '-5', n: 0.25 },
        { name: 'a "b"\nc', n: 7 },
      ],
    });
  const textOf = async (...args: Parameters<typeof exported>) => (await exported(...args)).file.text();

  test('text that would run as a formula stays text, and negative numbers stay numbers', async () => {
    const { file } = await exported(people(), { format: 'csv' });
    assert.deepEqual([...new Uint8Array(await file.arrayBuffer()).subarray(0, 3)], [0xef, 0xbb, 0xbf]);
    assert.equal(
      await file.text(),
      `name,n,day,twice\r\n"'=cmd|x",-5,2024-03-10,-10\r\n'-5,0.25,,0.5\r\n"a ""b""\nc",7,,14\r\n`,
    );
  });

  test('of the view and of the selection', async () => {
    const controller = people();
    ok(
      controller.setView({
        sort: [{ columnId: 'n', direction: 'desc' }],
        filter: '=[@n]<>0.25',
        hidden: ['name', 'day'],
      }),
    );
    assert.equal(await textOf(controller, { format: 'tsv', scope: 'view' }), 'n\ttwice\r\n7\t14\r\n-5\t-10\r\n');
    ok(controller.select({ rowId: 'r3', columnId: 'twice' }));
    assert.deepEqual(JSON.parse(await textOf(controller, { format: 'json', scope: 'selection' })), [{ twice: 14 }]);
  });

  test('numbers keep every digit', async () => {
    const rows = [[0.1 + 0.2], [1 / 3], [-1e-7], [1e21]];
    const { file } = await exported(createGridController({ columns: [{ id: 'n' }], rows }), { format: 'csv' });
    assert.deepEqual((await open(file)).rows, rows);
  });

  test('holds committed data only', async () => {
    const controller = people();
    ok(controller.as({ kind: 'agent' }).setCell('r3', 'n', 999));
    assert.doesNotMatch(await textOf(controller, { format: 'csv' }), /999/);
  });

  test('text comes back as it went', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'ab=+-@\'",;|\t\r\n é😀') }).map((start) => `${start}z`);
    await fc.assert(
      fc.asyncProperty(
        fc.array(text, { minLength: 1 }),
        fc.constantFrom('csv', 'tsv', 'json', 'xlsx'),
        async (texts, format) => {
          const rows = texts.map((word, n) => [`${word}${n}`, n]);
          const { file } = await exported(createGridController({ columns: [{ id: 'word' }, { id: 'n' }], rows }), {
            format,
          });
          assert.deepEqual((await open(file, { name: file.name })).rows, rows);
        },
      ),
      { seed: 8, numRuns: 120 },
    );
  });
});

test('headerRow takes a boolean', async () => {
  for (const [headerRow, rows] of [
    [false, 2],
    [true, 1],
  ] as const) {
    const controller = createGridController();
    ok(await importFile(controller, fileOf('1,2\n3,4'), { headerRow }));
    assert.equal(tableOf(controller).rows.length, rows);
  }
});
