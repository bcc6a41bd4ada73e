// Finds the real workbooks with the most formulas, and in each a cell to edit and some results to check.
import { readFileSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cellsOf, readBook } from './read.js';
import XLSX from 'xlsx';

const RESULTS_CHECKED = 200;

function formulaCount(file) {
  try {
    const { FullPaths: paths, FileIndex: parts } = XLSX.CFB.read(readFileSync(file), { type: 'buffer' });
    const sheets = parts.filter((_, i) => /worksheets\/[^/]+\.xml$/.test(paths[i]));
    return sheets.reduce(
      (sum, { content }) =>
        sum +
        (Buffer.from(content)
          .toString()
          .match(/<f[ >]/g)?.length ?? 0),
      0,
    );
  } catch {
    return 0;
  }
}

/** Heaviest first. A task's answer is left out, being its input again. */
export function heaviestIn(folder, count) {
  return readdirSync(folder, { recursive: true })
    .filter((path) => /(?<!-answer)\.xls[xm]$/.test(path))
    .map((path) => ({ name: basename(path), file: join(folder, path), formulas: formulaCount(join(folder, path)) }))
    .sort((a, b) => b.formulas - a.formulas || a.name.localeCompare(b.name))
    .filter(({ name }, i, all) => all.findIndex((other) => other.name === name) === i)
    .slice(0, count);
}

/** `edit` is the number that most formulas of its sheet name. `results` are spread over the numbers that the file saved. */
export function planFor(file) {
  const book = readBook(readFileSync(file));
  const [numbers, results] = [[], []];
  for (const sheet of book.SheetNames) {
    const cells = cellsOf(book, sheet);
    const mentions = new Map();
    for (const [name] of cells.flatMap(({ formula = '' }) => [
      ...formula.replaceAll('$', '').matchAll(/\b[A-Z]+\d+\b/g),
    ]))
      mentions.set(name, (mentions.get(name) ?? 0) + 1);
    for (const { formula, value, address, row, column } of cells) {
      const cell = { sheet, address, row, column, value, mentions: mentions.get(address) ?? 0 };
      if (typeof value === 'number') (formula ? results : numbers).push(cell);
    }
  }
  const edit = numbers.reduce((best, cell) => (cell.mentions > best.mentions ? cell : best), numbers[0]);
  const stride = Math.ceil(results.length / RESULTS_CHECKED);
  return { edit, results: results.filter((_, i) => i % stride === 0) };
}
