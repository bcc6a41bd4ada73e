import { makeRows, random } from '../lib/data.js';
import { sum } from '../lib/stats.js';

// A case returns the sheet (`cells`), `expect()` giving [row, col, value] triples worked out in plain JS
// from the current inputs, and optionally `edit`: the input cell to change afterwards.
export const CASES = {
  columns(n, seed) {
    // two formulas in each row, and their total
    const cells = makeRows(n, seed).map((r, i) => [
      r.id,
      r.qty,
      r.price / 1000,
      `=B${i + 1}*C${i + 1}`,
      `=IF(D${i + 1}>100,D${i + 1}*0.9,D${i + 1})`,
    ]);
    cells[0].push(`=SUM(E1:E${n})`);
    const net = ([, b, c]) => (b * c > 100 ? b * c * 0.9 : b * c);
    return {
      cells,
      edit: [n >> 1, 1],
      expect: () => [[0, 5, sum(cells.map(net))], ...[0, n >> 1, n - 1].map((r) => [r, 4, net(cells[r])])],
    };
  },
  vlookup(n, seed) {
    // n/10 exact lookups of text keys in an unsorted n/10-row table
    const rand = random(seed);
    const rows = makeRows(n / 10, seed).sort((a, b) => a.cost - b.cost);
    const targets = rows.map(() => rows[Math.floor(rand() * rows.length)]);
    const cells = rows.map((r, i) => [r.id, r.price, targets[i].id, `=VLOOKUP(C${i + 1},$A$1:$B$${rows.length},2,0)`]);
    return { cells, lookups: true, expect: () => targets.map((t, i) => [i, 3, t.price]) };
  },
  sumifs,
  chain(n, seed) {
    // running total; the edit is at its head, so all n cells recalculate
    const cells = makeRows(n, seed).map((r, i) => [r.qty, i ? `=B${i}+A${i + 1}` : '=A1']);
    return { cells, edit: [0, 0], expect: () => [[n - 1, 1, sum(cells.map((r) => r[0]))]] };
  },
};

/** 100 distinct (category, region, status) criteria over the same three ranges. */
function sumifs(n, seed) {
  const cells = makeRows(n, seed).map((r) => [r.category, r.region, r.status, r.price]);
  const key = (row) => row.slice(0, 3).join('|');
  const criteria = [...new Set(cells.map(key))].slice(0, 100);
  const range = (c) => `$${c}$1:$${c}$${n}`;
  criteria.forEach((k, i) =>
    cells[i].push(
      ...k.split('|'),
      `=SUMIFS(${range('D')},${range('A')},E${i + 1},${range('B')},F${i + 1},${range('C')},G${i + 1})`,
    ),
  );
  return {
    cells,
    edit: [0, 3],
    expect() {
      const totals = new Map();
      for (const row of cells) totals.set(key(row), (totals.get(key(row)) ?? 0) + row[3]);
      return criteria.map((k, i) => [i, 7, totals.get(k)]);
    },
  };
}
