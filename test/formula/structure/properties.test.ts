import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { Failure } from '../../../src/base/failure.js';
import { findSheet, findTable } from '../../../src/store/lookup.js';
import { undefineTable } from '../../../src/store/tables/define.js';
import { insertFields, orderFields, removeFields } from '../../../src/store/tables/fields.js';
import { insertRecords, orderRecords, removeRecords } from '../../../src/store/tables/records.js';
import { tablesOf } from '../../../src/store/tables/table.js';
import type { Workbook } from '../../../src/store/workbook.js';
import { areaAddress, cellAddress, columnLetters, parseArea } from '../../../src/values/address.js';
import { changed, emptyWorkbook, enter } from '../support.js';
import { addNames, addObjects, cut, insert, makeTable, remove, stepped, textsOf, type Step } from './support.js';

// Each entered number is unique, so a cell can be found again without asking the code under test where it went.

const BLOCKS = ['A3:B6', 'E5:F8', 'A11:C13', 'H1:I9', 'E11:F12', 'Other!A1:C5'];
const HEADERS = { A2: 'a', B2: 'b', C2: 'twice', E4: 'e', F4: 'f', A10: 'x', B10: 'y', C10: 'z' };
const TABLES = ['Left', 'Right', 'Under'];

const upTo = (max: number) => fc.nat({ max });
const areaAt = (top, left, height, width) =>
  areaAddress({ top, left, bottom: top + height + 1, right: left + width + 1 });

/** A range inside one of the blocks of numbers. */
const filledRange = fc
  .tuple(fc.constantFrom(...BLOCKS), upTo(8), upTo(2), upTo(3), upTo(1))
  .map(([block, y, x, height, width]) => {
    const { sheet = 'Main', top, left, bottom, right } = parseArea(block)!;
    const [row, column] = [top + (y % (bottom - top)), left + (x % (right - left))];
    return `${sheet}!${areaAt(row, column, Math.min(height, bottom - row - 1), Math.min(width, right - column - 1))}`;
  });

const fixed = (range: string) => range.replace(/(?<=[!:])([A-Z]+)(\d+)/g, '$$$1$$$2');

function workbookWith(ranges: string[]): Workbook {
  return changed(emptyWorkbook('Main', 'Other'), (edit) => {
    let number = 0;
    for (const { sheet = 'Main', top, left, bottom, right } of BLOCKS.map((block) => parseArea(block)!))
      for (let row = top; row < bottom; row++)
        for (let column = left; column < right; column++)
          enter(edit, { [`${sheet}!${cellAddress(row, column)}`]: (++number) ** 3 });
    enter(edit, HEADERS);
    makeTable(edit, 'A2:C6', 'Left', { twice: '=A3*2' });
    makeTable(edit, 'E4:F8', 'Right');
    makeTable(edit, 'A10:C13', 'Under');
    ranges.forEach((range, i) => {
      const home = i % 3 === 0 ? 'Other!E' : i % 3 === 1 ? 'Main!J' : 'Main!G';
      const written = (i % 2 ? fixed(range) : range).replace(`${home.split('!')[0]}!`, '');
      addNames(edit, { [`name_${i}`]: `=${fixed(range)}` });
      enter(edit, {
        [`${home}${i + 1}`]: `="cell ${i}: "&SUM(${written})`,
        [`Other!G${i + 1}`]: `="name ${i}: "&SUM(name_${i})`,
      });
      addObjects(edit, { [`chart${i}`]: { kind: 'drawing', formulas: [range] } });
      if (range.startsWith('Main!'))
        addObjects(edit, { [`rule${i}`]: { ranges: [range.slice(5)], formulas: ['=A1'] } });
    });
    // Formulas that were filled down are followed together.
    for (let row = 1; row <= 9; row++)
      enter(edit, {
        [`K${row}`]: `=H${row}`,
        [`L${row}`]: `=SUM(I$1:I${row})`,
        [`Other!I${row + 1}`]: `=Main!I${row}`,
      });
    enter(edit, { 'Other!K1': '="column: "&SUM(Right[f])' });
  });
}

const onTable =
  (name: string, change): Step =>
  (edit) => {
    const table = findTable(edit.workbook, name);
    if (table && table.order.count > 1 && table.columns.length > 1) change(edit, table);
  };

const STEPS = {
  insertRows: ({ y, h, sheet }) => insert(`${sheet}!${y + 1}:${y + h + 1}`),
  removeRows: ({ y, h, sheet }) => remove(`${sheet}!${y + 1}:${y + h + 1}`),
  insertColumn: ({ x, sheet }) => insert(`${sheet}!${columnLetters(x)}:${columnLetters(x)}`),
  removeColumn: ({ x, sheet }) => remove(`${sheet}!${columnLetters(x)}:${columnLetters(x)}`),
  down: ({ y, x, h, w, sheet }) => insert(`${sheet}!${areaAt(y, x, h, w)}`),
  up: ({ y, x, h, w, sheet }) => remove(`${sheet}!${areaAt(y, x, h, w)}`),
  right: ({ y, x, h, w, sheet }) => insert(`${sheet}!${areaAt(y, x, h * 4, w)}`, 'right'),
  left: ({ y, x, h, w, sheet }) => remove(`${sheet}!${areaAt(y, x, h * 4, w)}`, 'left'),
  cut: ({ y, x, h, w, sheet, y2, x2 }) => cut(areaAt(y, x + 3, h, w), `${sheet}!${areaAt(y2, x2 + 3, h, w)}`),
  addRecords: ({ table, y, h }) =>
    onTable(table, (edit, it) => insertRecords(edit, it, y % (it.order.count + 1), h * 2 + 1)),
  removeRecord: ({ table, h }) =>
    onTable(table, (edit, it) => removeRecords(edit, it, it.order.slotsBetween(h, h + 1))),
  moveRecords: ({ table }) =>
    onTable(table, (edit, it) =>
      orderRecords(edit, it, Uint32Array.of(...it.order.slots.slice(1), it.order.slotAt(0)), true),
    ),
  addField: ({ table, h }) =>
    onTable(table, (edit, it) =>
      insertFields(edit, it, h, [
        {
          field: {
            id: `new${edit.workbook.sheets[0].columns.length}_${it.columns.length}`,
            header: 'new',
            type: 'any',
          },
        },
      ]),
    ),
  removeField: ({ table, w }) => onTable(table, (edit, it) => removeFields(edit, it, [it.columns[w % 2]])),
  orderFields: ({ table }) =>
    onTable(table, (edit, it) => orderFields(edit, it, [...it.columns.slice(1), it.columns[0]])),
  unmake: ({ w }) => onTable(TABLES[1 + (w % 2)], undefineTable),
};

const stepInput = fc.record({
  kind: fc.constantFrom(...Object.keys(STEPS)),
  sheet: fc.constantFrom('Main', 'Main', 'Other'),
  table: fc.constantFrom(...TABLES),
  ...{ y: upTo(13), x: upTo(11), h: upTo(2), w: upTo(2), y2: upTo(13), x2: upTo(8) },
});

/** Where each thing that a cell shows is, and what was entered where. */
function mapOf({ sheets }: Workbook) {
  const [places, shown] = [new Map(), new Map()];
  for (const { name: sheet, columns, order } of sheets)
    columns.forEach(({ input, values }, column) =>
      order.slots.forEach((slot, row) => {
        if (typeof input.get(slot) === 'number') places.set(input.get(slot), { sheet, row, column });
        if (values.get(slot) !== null)
          shown.set(`${sheet}!${cellAddress(row, column)}`, { value: values.get(slot), input: input.get(slot) });
      }),
    );
  return { places, shown };
}

/** What a range shows, row by row. None if it is broken. */
function cellsIn({ shown }, range: string, home = 'Main') {
  const area = parseArea(range.replace(/^=/, ''));
  if (!area) return undefined;
  return Array.from({ length: area.bottom - area.top }, (_, y) =>
    Array.from({ length: area.right - area.left }, (_, x) =>
      shown.get(`${area.sheet ?? home}!${cellAddress(area.top + y, area.left + x)}`),
    ),
  );
}

/** The numbers of a range that was full of them, if they all still stand in their rows and columns with nothing between. */
function intactNumbers(before, after, range: string, home?: string): number[] | undefined {
  const numbers = cellsIn(before, range, home)?.map((row) => row.map((cell) => cell?.input));
  const places = numbers?.map((row) => row.map((number) => after.places.get(number)));
  if (!numbers || !places?.flat().every(Boolean)) return undefined;
  const isAligned = places.every((row, y) =>
    row.every(({ sheet, row: r, column: c }, x) => {
      const isOrdered = (y === 0 || r > places[y - 1][x].row) && (x === 0 || c > row[x - 1].column);
      return isOrdered && sheet === places[0][0].sheet && r === row[0].row && c === places[0][x].column;
    }),
  );
  if (!isAligned) return undefined;
  const [first, last] = [places[0][0], places.flat().at(-1)];
  const hull = `${first.sheet}!${areaAt(first.row, first.column, last.row - first.row, last.column - first.column)}`;
  return cellsIn(after, hull)!.flat().filter(Boolean).length === numbers.flat().length ? numbers.flat() : undefined;
}

const numbersIn = (map, range: string) =>
  cellsIn(map, range)
    ?.flat()
    .flatMap((cell) => cell?.value ?? []);
const resultOf = ({ shown }, label: string) => [...shown].find(([, { value }]) => String(value).startsWith(label));

/** Checks all that lost no cell, and says how many references that were. */
function checkStep(old: Workbook, next: Workbook, kind: string, count: number): number {
  const [before, after, texts, newTexts] = [mapOf(old), mapOf(next), textsOf(old), textsOf(next)];
  let checked = 0;
  const labelled = Object.entries(newTexts).map(([address, text]) => [
    address.includes('!') ? address : `Main!${address}`,
    text,
  ]);
  const checkResult = (label: string, numbers: number[] | undefined): void => {
    const address = labelled.find(([, text]) => text.startsWith(`="${label}`))?.[0];
    if (!numbers || !address) return;
    assert.equal(after.shown.get(address).value, label + numbers.reduce((sum, number) => sum + number, 0));
    checked++;
  };
  for (let i = 0; i < count; i++) {
    const [address] = resultOf(before, `cell ${i}: `) ?? [];
    const range = address && /SUM\((.*)\)/.exec(texts[address.replace('Main!', '')])![1];
    if (range) checkResult(`cell ${i}: `, intactNumbers(before, after, range, address.split('!')[0]));
    if (resultOf(before, `name ${i}: `)) checkResult(`name ${i}: `, intactNumbers(before, after, texts[`name_${i}`]));
    // A cut stretches no anchor, and gives one that it takes to another sheet a new id.
    for (const key of kind === 'cut' ? [`#chart${i}`] : [`#chart${i}`, `#rule${i}`]) {
      const numbers = texts[key] && intactNumbers(before, after, texts[key].split(' ')[0]);
      if (numbers) assert.deepEqual(numbersIn(after, newTexts[key].split(' ')[0]), numbers, key);
    }
  }
  const right = findTable(old, 'Right');
  const column = right?.columns.find(({ id }) => id === 'f');
  const numbers =
    column && Array.from(right!.order.slots, (slot) => column.values.get(slot)).filter((value) => value !== null);
  if (
    kind !== 'cut' &&
    numbers?.length &&
    numbers.every((number) => after.places.has(number)) &&
    resultOf(before, 'column: ')
  )
    checkResult('column: ', numbers as number[]);
  return checked;
}

/** Each filled-down formula that shows one cell goes on showing it, or is broken or gone. */
function checkCopies(old: Workbook, next: Workbook): void {
  const copiesOf = (workbook: Workbook): unknown[] => {
    const { shown } = mapOf(workbook);
    return Object.entries(textsOf(workbook)).flatMap(([address, text]) => {
      const cell = /^=(\w+!)?[A-Z]+\d+$/.test(text) && shown.get(address.includes('!') ? address : `Main!${address}`);
      return cell ? [String(cell.value)] : [];
    });
  };
  const known = copiesOf(old);
  for (const value of copiesOf(next)) assert.ok(known.includes(value), `a copy now shows ${value}`);
}

function checkColumnFormula(workbook: Workbook): void {
  const table = tablesOf(findSheet(workbook.sheets, 'Main')!).find(({ name }) => name === 'Left');
  const [a, twice] = ['a', 'twice'].map((name) => table?.columns.find(({ id }) => id === name));
  if (!table || !a || !twice) return;
  for (const slot of table.order.slots) assert.equal(twice.values.get(slot), Number(a.values.get(slot)) * 2);
}

test('after any change of structure, what lost no cell gives the same result, and undo restores all', () => {
  let checked = 0;
  fc.assert(
    fc.property(
      fc.array(filledRange, { minLength: 9, maxLength: 9 }),
      fc.array(stepInput, { minLength: 1, maxLength: 5 }),
      (ranges, steps) => {
        let [workbook, wasCut] = [workbookWith(ranges), false];
        for (const input of steps) {
          let next: Workbook;
          try {
            next = stepped(workbook, STEPS[input.kind](input));
          } catch (error) {
            if (error instanceof Failure && /only some cells of the table/.test(error.message)) continue;
            throw error;
          }
          checked += checkStep(workbook, next, input.kind, ranges.length);
          checkCopies(workbook, next);
          wasCut ||= input.kind === 'cut';
          if (!wasCut) checkColumnFormula(next);
          workbook = next;
        }
      },
    ),
    { seed: 17, numRuns: 100 },
  );
  assert.ok(checked > 1500, `only ${checked} results were compared`);
});
