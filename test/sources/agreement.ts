import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGridController } from '../../src/entries/core.js';
import { toOpError } from '../../src/base/failure.js';
import { COLUMNS, randomQueries, randomRows } from '../support/random-queries.js';
import { served, tableSql } from './support.js';

// A database's columns have one type each, so the stray text among the numbers is blank here, and "mixed" is text.
const columns = [
  { id: 'id', type: 'number' },
  ...COLUMNS.map(({ id, type }) => ({ id, type: type === 'any' ? 'text' : type })),
];
const rows = randomRows(120, 7).map((row, id) => ({
  ...row,
  id,
  qty: typeof row.qty === 'string' ? null : row.qty,
  mixed: row.mixed === null ? null : String(row.mixed),
}));

const FORMULAS = [
  '=[@price]*[@qty]-1.5%',
  '=-[@qty]^2+[@paid]',
  '=IFERROR([@price]/[@qty],-1)',
  '=IF([@qty]=0,0,[@price]/[@qty])',
  '=IFS([@qty]>5,"many",[@qty]>0,"few",TRUE,"none")',
  '=[@price]=""',
  '=[@price]*0.1+0.2=[@price]/10+0.2',
  '=[@region]="NORTH"',
  '=[@name]<"b"',
  '=[@name]>[@qty]',
  '=AND([@paid],[@qty]>2)',
  '=OR([@paid],NOT(ISBLANK([@day])))',
  '=ISNUMBER(SEARCH("or",[@region]))',
  '=IFERROR(FIND("a",[@name]),0)',
  '=ISERROR(SQRT([@qty]))',
  '=ISTEXT([@name])',
  '=ROUND([@price]*1.005,2)',
  '=ROUND([@price],-1)+ROUNDUP([@price]/3,1)+ROUNDDOWN([@price]/7,2)+TRUNC([@price])',
  '=INT([@price])+MOD([@qty],-4)+ABS([@qty])*SIGN([@price])',
  '=IFERROR(LN([@price])+LOG10([@qty])+POWER([@price],0.5),0)',
  '=SUM([@qty],[@price],1)',
  '=IFERROR(AVERAGE([@qty],[@price]),-1)',
  '=MIN([@qty],[@price])&"/"&MAX([@qty],[@price])',
  '=UPPER(LEFT([@region],2))&LOWER(RIGHT([@name]))&MID([@region],2,3)&LEN([@name])',
  '=TRIM("  "&[@name]&"   x ")',
  '=CONCAT([@price]*0.1,[@paid],SUBSTITUTE([@name],"a","\'"))',
  '=EXACT([@region],"North")',
  '=YEAR([@day])*10000+MONTH([@day])*100+DAY([@day])',
  '=HOUR([@moment])*60+MINUTE([@moment])+WEEKDAY([@moment])',
  '=[@day]+30',
  '=DAYS([@moment],DATE(2024,14,-3))',
  '=[@day]>=DATE(2024,6,1)',
];

const isClose = (a, b) =>
  typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) <= 1e-9 * Math.max(1, Math.abs(b));

/** Tests that an engine answers as a local sheet does. `database` is `{ engine, exec }`, by the time that they run. */
export function testAgreement(name, database, queryCount) {
  const local = createGridController({ columns, rows });

  async function table(tableName, tableColumns, tableRows, key = 'id') {
    const { engine, exec } = await database();
    for (const statement of tableSql(tableName, tableColumns, tableRows)) await exec(statement);
    return served(engine, tableName, { key, columns: tableColumns });
  }

  let made;
  const sales = () => (made ??= table('sales', columns, rows));

  /** Says whether there were rows to compare. What a sheet refuses, the database has to refuse alike. */
  async function compare(query) {
    const { source, link } = await sales();
    const expected = local.query(query);
    const actual = await source.query(query).catch(toOpError);
    assert.deepEqual(link.errors.splice(0).map(String), [], JSON.stringify(query));
    if (!expected.ok) return void assert.deepEqual({ query, code: actual.code }, { query, code: expected.code });
    const wanted = expected.value.rows;
    const found = actual.rows?.map((row, r) =>
      row.map((value, c) => (isClose(value, wanted[r]?.[c]) ? wanted[r][c] : value)),
    );
    assert.deepEqual({ query, ...actual, rows: found }, { query, ...expected.value });
    return wanted.length > 0;
  }

  test(`${name}: ${queryCount} seeded random queries get the answers of a local sheet`, async () => {
    let answered = 0;
    for (const query of randomQueries(queryCount, 1)) if (await compare(query)) answered++;
    assert.ok(answered > queryCount / 2, `only ${answered} queries had rows to compare`);
  });

  test(`${name}: everyday formulas give what they give in a local sheet`, async () => {
    for (const formula of FORMULAS) assert.ok(await compare({ select: ['id', { as: 'x', formula }] }), formula);
    const guarded = { and: [{ not: '=[@qty]=0' }, '=[@price]/[@qty]>3'] };
    assert.ok(await compare({ select: ['id'], where: guarded }));
    assert.ok(!(await compare({ select: ['id'], where: '=[@price]/[@qty]>3' })));
    assert.ok(
      await compare({
        groupBy: [{ as: 'size', formula: '=IF([@qty]>4,"big","small")' }],
        aggregate: [
          { fn: 'sum', formula: '=[@price]*[@qty]', as: 'revenue' },
          { fn: 'count', as: 'n' },
          { fn: 'min', column: 'name' },
          { fn: 'share', column: 'price' },
        ],
        select: [{ as: 'each', formula: '=[@revenue]/[@n]' }],
      }),
    );
  });

  test(`${name}: search and text matches read numbers and dates as a local sheet does`, async () => {
    const { source } = await sales();
    for (const text of ['OR', '2.5', '2024-03', '09:30', 'true', '%', '_']) {
      local.setView({ search: text });
      const expected = local.query({ select: ['id'], scope: 'view' }).value.rows.flat();
      const found = await source.rows({ search: { text, columnIds: columns.map(({ id }) => id) }, limit: 500 });
      assert.deepEqual({ text, ids: found.map(({ id }) => id) }, { text, ids: expected });
    }
  });

  test(`${name}: pages of a sort with many ties hold each row once, from either end`, async () => {
    const { source } = await sales();
    const sort = [{ columnId: 'region', direction: 'desc' }];
    const pages = [
      ...(await source.rows({ sort, limit: 50 })),
      ...(await source.rows({ sort, offset: 50, limit: 40 })),
      ...(await source.rows({ sort, offset: 10, limit: 20, isFromEnd: true })),
      ...(await source.rows({ sort, limit: 10, isFromEnd: true })),
    ];
    assert.deepEqual(
      pages.map(({ values }) => values),
      local.query({ orderBy: sort }).value.rows,
    );
  });

  test(`${name}: quotes and SQL words in values, keys and names stay text`, async () => {
    const odd = 'select "x" from y; --';
    const texts = ["'; drop table sales; --", 'a,b%2C', "\\' or 1=1 --", '$1 ? "x"', '100%_!', 'Émile', 'zoo'];
    const oddColumns = [
      { id: 'order', type: 'number' },
      { id: odd, type: 'text' },
    ];
    const oddRows = texts.map((text, order) => ({ order, [odd]: text }));
    const { source } = await table("it's; a table", oddColumns, oddRows, ['order', odd]);
    const all = await source.rows({ limit: 10 });
    assert.deepEqual(
      all.map(({ values }) => values[1]),
      texts,
    );
    assert.deepEqual(await source.rows({ rowIds: [...all.map(({ id }) => id), '1) or (1=1,x'], limit: 10 }), all);
    for (const text of texts) {
      const formula = `=[@[${odd}]]="${text.replaceAll('"', '""')}"`;
      const where = {
        and: [...['eq', 'contains'].map((op) => ({ column: odd, op, value: text.toUpperCase() })), formula],
      };
      const answer = await source.query({ where, select: [{ column: odd, as: text }] });
      assert.deepEqual([answer.columns, answer.rows], [[text], [[text]]]);
    }
    const { rows: last } = await source.query({
      select: [odd],
      orderBy: [{ columnId: odd, direction: 'desc' }],
      limit: 3,
    });
    assert.deepEqual(last.flat(), ['zoo', 'Émile', 'a,b%2C']);
  });
}
