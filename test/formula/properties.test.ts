import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { Failure } from '../../src/base/failure.js';
import { cellFormulaMaker, formulaText } from '../../src/formula/cell-formula.js';
import { beginEdit } from '../../src/formula/edit.js';
import { evaluateRows, withSheetNames } from '../../src/formula/expression.js';
import { privateCells } from '../../src/formula/privacy.js';
import { calculateAll, recalculate } from '../../src/formula/recalculate.js';
import type { Edit } from '../../src/store/edit.js';
import { blankColumns, growTo, insertColumns, insertRows } from '../../src/store/edits.js';
import { findTable } from '../../src/store/lookup.js';
import { reachArea } from '../../src/store/tables/grow.js';
import { loadSheet } from '../../src/store/tables/load.js';
import { insertRecords, orderRecords, removeRecords } from '../../src/store/tables/records.js';
import { tablesOf } from '../../src/store/tables/table.js';
import { cellAt } from '../../src/store/vectors/cells.js';
import type { Workbook } from '../../src/store/workbook.js';
import { cellAddress } from '../../src/values/address.js';
import { ERRORS } from '../../src/values/scalar.js';
import { changed, emptyWorkbook, enter, enterFromFile, makeTable, read, scopeOf } from './support.js';

const runs = (numRuns: number) => ({ seed: Number(process.env.SEED ?? 7), numRuns });
const pick = fc.constantFrom;
const joined = (...parts: (fc.Arbitrary<unknown> | string)[]) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(''));

const SIZE = 8;
const letter = pick(...'ABCDEFGHI');
const row = fc.integer({ min: 1, max: SIZE + 1 });
const cell = joined(pick('', '', '$'), letter, pick('', '', '$'), row);
const sheetPrefix = pick('', '', '', 'Two!');
const range = fc.oneof(
  joined(sheetPrefix, cell, ':', cell),
  letter.map((name) => `${name}:${name}`),
  joined('[', pick(...'abc'), ']'),
  pick(
    'Left[a]',
    'Left[#All]',
    'Left[#Totals]',
    'Right[[#Headers],[c]]',
    'Right[[#Data],[#Totals]]',
    'Under',
    'Two[b]',
  ),
);
const term = fc.oneof(
  joined(sheetPrefix, cell),
  joined(pick('', '', 'Left'), '[@', pick(...'ab'), ']'),
  pick('1', '2', 'ROW()', 'COLUMN()', 'total', 'above'),
);
const scalarFormula = fc.oneof(
  joined('=', term, pick('+', '&', '>'), term),
  joined('=', pick('SUM(', 'COUNTA(', 'MAX(', 'ROWS(', 'SUBTOTAL(109,'), range, ')'),
  joined('=IF(', term, '>1,', term, ',', term, ')'),
  joined('=IFERROR(', term, ',5)'),
  joined('=SUMIF(', range, ',">1",', cell, ')'),
  joined('=INDEX(', range, ',2,1)'),
  joined('=LOOKUP(9,', range, ',', range, ')'),
  joined('=SUM(', cell, ':INDEX(', range, ',1,1))'),
  joined('=INDIRECT("', cell, '")'),
  joined('=SUM(', cell, '#)'),
);
// Sized by a cell that no step turns into a formula, since which spill of a cycle gives way is not specified.
const spillFormula = pick('={1,2}', '={1;2;3}', '=SEQUENCE(2,2)', '=SEQUENCE(Size!$A$1)', '=SEQUENCE(1,Size!$A$1)');
const place = fc.record({ sheet: pick(0, 0, 1), at: fc.nat(SIZE - 1), other: fc.nat(SIZE - 1) });

const step = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({
      kind: pick('enter'),
      place,
      input: fc.oneof(scalarFormula, spillFormula, pick<unknown>(null, 1, 2, 3, 'a')),
    }),
  },
  { weight: 2, arbitrary: fc.record({ kind: pick('fill', 'columnFormula'), place, input: scalarFormula }) },
  { weight: 1, arbitrary: fc.record({ kind: pick('legacy', 'array'), place, input: joined('=', range, '&1') }) },
  {
    weight: 2,
    arbitrary: fc.record({
      kind: pick('insertRecord', 'removeRecord', 'sortRecords', 'reach', 'hide'),
      place,
      input: cell,
    }),
  },
  {
    weight: 4,
    arbitrary: fc.record({
      kind: pick(
        'insertRow',
        'removeRow',
        'moveRow',
        'sortRows',
        'insertColumn',
        'removeColumn',
        'moveColumn',
        'plainColumn',
        'size',
        'name',
      ),
      place,
      input: cell,
    }),
  },
);
type Step = typeof step extends fc.Arbitrary<infer T> ? T : never;

function perform(edit: Edit, { kind, place: { sheet: index, at, other }, input }: Step): void {
  const sheet = edit.workbook.sheets[index];
  const { id: sheetId, order, columns, name } = sheet;
  if (Math.max(at, other) >= Math.min(order.count, columns.length)) return;
  const columnKey = columns[other].key;
  const table = tablesOf(sheet).at((at + other) % sheet.tables.length);
  const column = table?.columns.at(other % table.columns.length);
  const swapped = at === other ? [at] : [Math.max(at, other), Math.min(at, other)];
  if (kind === 'enter') enter(edit, { [`${name}!${cellAddress(at, other)}`]: input as string });
  if (kind === 'size') enter(edit, { 'Size!A1': at + 1 });
  if (kind === 'name')
    edit.apply({
      kind: 'name',
      name: 'total',
      definition: { name: 'total', formula: withSheetNames(`=${input}`, scopeOf(edit.workbook)) },
    });
  if (kind === 'fill') {
    const formula = cellFormulaMaker({ workbook: edit.workbook, sheet })(input as string, at, other);
    const slots = order.slots.slice(at);
    edit.apply({ kind: 'formulas', sheetId, columnKey, slots, formulas: [...slots].map(() => formula) });
  }
  if (kind === 'legacy' || kind === 'array') {
    const traits = kind === 'legacy' ? { isLegacy: true } : { array: { height: 1, width: 1 } };
    enterFromFile(edit, `${name}!${cellAddress(at, other)}`, input as string, traits);
  }
  if (table && column) {
    const { id: tableId, records } = table;
    const slots = table.order.slots.slice(0, 2);
    const changes = { formula: kind === 'columnFormula' ? (input as string) : undefined };
    if (kind === 'columnFormula' || kind === 'plainColumn')
      edit.apply({ kind: 'updateField', sheetId, tableId, columnKey: column.key, changes });
    if (kind === 'insertRecord') insertRecords(edit, table, Math.min(at, table.order.count), 1);
    if (kind === 'removeRecord') removeRecords(edit, table, slots.slice(0, 1));
    if (kind === 'sortRecords') orderRecords(edit, table, slots.reverse(), false);
    if (kind === 'reach') reachArea(edit, sheetId, { ...records, top: records.bottom, bottom: records.bottom + 1 });
  }
  if (kind === 'hide')
    edit.apply({
      kind: 'rowFormats',
      sheetId,
      slots: order.slots.slice(at, at + 1),
      formats: [{ isHidden: other > 2 }],
    });
  if (kind === 'insertRow') insertRows(edit, sheetId, at + 1, 1);
  if (kind === 'removeRow') edit.apply({ kind: 'removeRows', sheetId, slots: order.slots.slice(at, at + 1) });
  if (kind === 'moveRow' || kind === 'sortRows') {
    edit.apply({
      kind: 'orderRows',
      sheetId,
      slots: Uint32Array.from(swapped, (i) => order.slotAt(i)),
      isMove: kind === 'moveRow',
    });
  }
  if (kind === 'insertColumn') insertColumns(edit, sheetId, at + 1, blankColumns(sheet, 1));
  if (kind === 'removeColumn') edit.apply({ kind: 'removeColumns', sheetId, columnKeys: [columnKey] });
  if (kind === 'moveColumn')
    edit.apply({ kind: 'orderColumns', sheetId, columnKeys: swapped.map((i) => columns[i].key) });
}

function edited(workbook: Workbook, steps: Step[], lender?: Workbook): Edit {
  const edit = Object.assign(beginEdit(workbook), { lender });
  for (const next of steps) {
    try {
      perform(edit, next);
    } catch (thrown) {
      // A step may name a column that an earlier one removed, or shift a part of another table.
      if (!(thrown instanceof Failure && /not_found|conflict/.test(thrown.code))) throw thrown;
    }
  }
  recalculate(edit);
  return edit;
}

const start = () =>
  changed(emptyWorkbook('One', 'Two', 'Size'), (edit) => {
    for (const { id } of edit.workbook.sheets.slice(0, 2)) growTo(edit, id, SIZE, SIZE);
    enter(edit, { A1: 'a', B1: 'b', D2: 'c', E2: 'a', A6: 'b', B6: 'c', 'Two!A1': 'a', 'Two!B1': 'b', 'Two!C1': 'c' });
    enter(edit, { A2: 2, A3: 3, B2: 4, D3: 1, E4: 6, A7: 7, G1: 8, 'Two!A2': 5, 'Size!A1': 2 });
    edit.apply({ kind: 'name', name: 'total', definition: { name: 'total', formula: '=One!$A$2' } });
    edit.apply({ kind: 'name', name: 'above', definition: { name: 'above', formula: '=One!A1048576' } });
    makeTable(edit, 'Left', 'A1:B4', true);
    makeTable(edit, 'Right', 'D2:E5');
    makeTable(edit, 'Under', 'A6:B8');
    makeTable(edit, 'Other', 'Two!A1:C8');
  });

const contents = ({ sheets, names }: Workbook) => ({
  names,
  sheets: sheets.map(({ columns, order }) =>
    columns.map(({ values, formulas, fields }, column) => ({
      columnFormulas: Object.keys(fields)
        .sort()
        .map((id) => fields[id].formula),
      cells: [...order.slots].map(
        (slot, at) => `${values.get(slot)} ${formulas.get(slot) ? formulaText(formulas.get(slot)!, at, column) : ''}`,
      ),
    })),
  ),
});

const history = fc.array(fc.array(step, { minLength: 1, maxLength: 3 }), { minLength: 4, maxLength: 14 });

test('incremental recalculation equals recalculation from nothing', () => {
  const property = fc.property(history, (edits) => {
    let workbook = start();
    for (const steps of edits) {
      workbook = edited(workbook, steps).workbook;
      assert.deepEqual(contents(workbook), contents(calculateAll(workbook)));
    }
  });
  fc.assert(property, runs(300));
});

test("so does one that starts from another version's results", () => {
  const property = fc.property(history, (edits) => {
    let workbook = start();
    for (let i = 1; i < edits.length; i += 2) {
      workbook = edited(workbook, edits[i], edited(workbook, edits[i - 1]).workbook).workbook;
      assert.deepEqual(contents(workbook), contents(calculateAll(workbook)));
    }
  });
  fc.assert(property, runs(150));
});

test("an edit's inverse brings back every formula and result", () => {
  const property = fc.property(history, (edits) => {
    let workbook = start();
    for (const steps of edits) {
      const edit = edited(workbook, steps);
      assert.deepEqual(contents(changed(edit.workbook, (undo) => undo.applyAll(edit.inverse))), contents(workbook));
      workbook = edit.workbook;
    }
  });
  fc.assert(property, runs(200));
});

test('a cell that is not reported private does not change with the private column', () => {
  const property = fc.property(history, (edits) => {
    const workbook = edited(
      start(),
      edits.flat().filter(({ kind }) => /enter|fill|columnFormula/.test(kind)),
    ).workbook;
    const hidden = privateCells(
      workbook,
      (table, column) => table.name === 'Left' && column.id === 'a',
      () => false,
    );
    const [{ columns, order }] = workbook.sheets;
    const filled = [...findTable(workbook, 'Left')!.order.slots].filter(
      (slot) => columns[0].input.get(slot) !== null && !columns[0].formulas.get(slot),
    );
    const other = changed(
      workbook,
      Object.fromEntries(filled.map((slot) => [cellAddress(order.rowOf(slot), 0), 100 + slot])),
    );
    workbook.sheets.forEach((sheet, at) =>
      sheet.columns.forEach(({ key, values }, column) => {
        const secret = hidden.get(sheet.id)?.get(key);
        const open = secret === 'all' ? [] : [...sheet.order.slots].filter((slot) => !secret?.includes(slot));
        for (const slot of open) assert.equal(other.sheets[at].columns[column].values.get(slot), values.get(slot));
      }),
    );
  });
  fc.assert(property, runs(150));
});

const ROWS = 80;
const value = pick<unknown>(0, 1, 2, -1.5, 0.1, 0.3, 1e308, null, '', 'a', 'A', 'b*', '2', true, false, ERRORS.na);
const table = fc.oneof(
  ...[value, pick<unknown>(0, 1, 2, -1.5, 0.1)].map((item) =>
    fc.array(fc.tuple(item, item), { minLength: ROWS, maxLength: ROWS }),
  ),
);
const tableOf = (rows: unknown[][], formula?: string): Workbook => {
  const columns = [{ id: 'a' }, { id: 'b' }, { id: 'c', formula }].map((column) => ({
    ...column,
    type: 'any' as const,
  }));
  return calculateAll({ ...emptyWorkbook(), sheets: [loadSheet({ columns, rows })] });
};

const { expression } = fc.letrec<{ expression: string }>((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    pick('[@a]', '[@b]', '[@a]', '[@b]', '0', '2', '"a"', 'COUNT([a])', '$A$2'),
    joined('(', tie('expression'), pick(...'+-*/^&=<>', '<>', '<=', '>='), tie('expression'), ')'),
    joined(pick('-', 'ABS', 'LEN', 'NOT', 'ISBLANK', 'UPPER', 'SUM'), '(', tie('expression'), ')'),
    joined(
      pick('IF', 'IFERROR', 'AND', 'MAX', 'ROUND', 'IFS', 'CONCAT', 'CHOOSE'),
      '(',
      tie('expression'),
      ',',
      tie('expression'),
      ')',
    ),
    joined(pick('IF', 'SWITCH'), '(', tie('expression'), ',', tie('expression'), ',', tie('expression'), ')'),
    joined(pick('COUNTIF([a],', 'SUMIFS([b],[a],', 'MAXIFS([a],[b],1,[a],'), tie('expression'), ')'),
    joined('IF([@a]>[@b],', tie('expression'), ',', tie('expression'), ')'),
    joined('MATCH(', tie('expression'), ',[b],0)'),
    joined(pick('PROPER(LEFT(', 'TRIM(REPT(', 'LOWER(TEXT('), tie('expression'), pick(',2', ',-1', ',', ',[@b]'), '))'),
  ),
}));

test('a column formula equals the same formula in each cell', () => {
  const property = fc.property(table, expression, (rows, text) => {
    // The spaces differ, so no two neighbours share a formula and each is computed alone.
    const cells = rows.map((_, at) => [`C${at + 2}`, `=${' '.repeat(at % 2)}${text}`]);
    assert.deepEqual(
      read(tableOf(rows, `=${text}`), `C2:C${ROWS + 1}`),
      read(changed(tableOf(rows), Object.fromEntries(cells)), `C2:C${ROWS + 1}`),
    );
  });
  fc.assert(property, runs(250));
});

test('an expression over many rows, with kernels and indexes, equals the same on each row of a fresh sheet', () => {
  const property = fc.property(table, expression, fc.nat(ROWS - 1), (rows, text, at) => {
    const evaluated = (slots: (all: Uint32Array) => Uint32Array) => {
      const scope = scopeOf(tableOf(rows));
      return evaluateRows(text, scope, slots(scope.table.order.slots));
    };
    assert.equal(
      cellAt(
        evaluated((all) => all),
        at,
      ),
      cellAt(
        evaluated(() => Uint32Array.of(at + 1)),
        0,
      ),
    );
  });
  fc.assert(property, runs(600));
});

test('a formula reads back as it was typed, whatever was typed in the row above', () => {
  const workbook = start();
  const property = fc.property(scalarFormula, scalarFormula, fc.nat(8), (above, typed, at) => {
    const make = cellFormulaMaker({ workbook, sheet: workbook.sheets[0] });
    const shifted = formulaText(make(above, at, 2), at + 1, 2);
    for (const text of [shifted, typed, above]) assert.equal(formulaText(make(text, at + 1, 2), at + 1, 2), text);
  });
  fc.assert(property, runs(300));
});
