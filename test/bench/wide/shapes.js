// Sheets unlike the sales table. Each has the columns `text`, `group` and `amount`, so that one call suits them all.
import { random } from '../lib/data.js';

const WIDE_COLUMNS = 1000;
/** The wide sheet has fewer rows, since a million rows of it would be past the limit on cells. */
const ROWS_PER_WIDE_ROW = 250;
const SENTENCE = 'Please leave the parcel with the neighbour if nobody is in, and ring twice before you do. ';

const column = (id, type) => ({ id, type });
const COLUMNS = [column('text', 'text'), column('group', 'text'), column('amount', 'number')];

function table(count, seed, rowAt, columns = COLUMNS) {
  const rand = random(seed);
  const int = (max) => Math.floor(rand() * max);
  const plain = () => ({ text: `item ${int(count / 10)}`, group: `g${int(20)}`, amount: rand() * 1000 });
  // Through JSON, so that the texts lie in memory as they do after a fetch.
  const rows = Array.from({ length: count }, (_, i) => JSON.stringify({ id: `k${i}`, ...plain(), ...rowAt(i, int) }));
  return { columns, rows: rows.map((row) => JSON.parse(row)) };
}

const word = (first, letters, int) =>
  String.fromCharCode(first + int(letters), first + int(letters), first + int(letters));

function wideTable(count, seed) {
  const more = Array.from({ length: WIDE_COLUMNS - COLUMNS.length }, (_, i) => column(`c${i}`, 'number'));
  const rowAt = (_, int) => Object.fromEntries(more.map(({ id }) => [id, int(100)]));
  return table(Math.max(100, Math.round(count / ROWS_PER_WIDE_ROW)), seed, rowAt, [...COLUMNS, ...more]);
}

/** `make(rows, seed)` gives the data. A `view` is in force for every call, and so is a `draft` that an agent staged. */
export const SHAPES = {
  'all-distinct text': {
    make: (count, seed) => table(count, seed, (i, int) => ({ text: `${int(1e9).toString(36)} ${i}` })),
  },
  'non-Latin text': {
    make: (count, seed) =>
      table(count, seed, (_, int) => ({ text: `${word(0x430, 16, int)} ${word(0x4e00, 3, int)}` })),
  },
  'long text': {
    make: (count, seed) => table(count, seed, (_, int) => ({ text: SENTENCE.repeat(3) + int(count / 10) })),
  },
  'many blanks': {
    make: (count, seed) => table(count, seed, (_, int) => (int(10) > 0 ? { text: null, amount: null } : {})),
  },
  'mixed values': {
    make: (count, seed) =>
      table(count, seed, (i, int) => ({ text: [i, `item ${int(1000)}`, i % 2 === 0, null][int(4)] }), [
        column('text', 'any'),
        ...COLUMNS.slice(1),
      ]),
  },
  'sorted input': { make: (count, seed) => table(count, seed, (i) => ({ text: `item ${1e7 + (i >> 3)}`, amount: i })) },
  '1,000 columns': { make: wideTable },
  'view, formulas and draft': {
    make: (count, seed) => table(count, seed, () => ({}), [...COLUMNS, { id: 'tax', formula: '=[@amount]*0.2' }]),
    view: { sort: [{ columnId: 'amount', direction: 'asc' }], filter: { column: 'amount', op: 'gt', value: 100 } },
    draft: { where: { column: 'group', op: 'eq', value: 'g7' }, set: [{ column: 'amount', formula: '=[@amount]+1' }] },
  },
};
