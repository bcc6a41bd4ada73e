// Measures the audit on real workbooks: how many seeded faults it finds, and how much it says of the untouched files.
// Usage: npm run check:audit -- [--in=SUBFOLDER] [even | odd] [--misses] [--findings]

import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import fc from 'fast-check';
import { Screen } from '../../src/controller/view/screen.js';
import { createGridController, type GridController } from '../../src/entries/core.js';
import { importFile } from '../../src/entries/files.js';
import type { AuditAnswer } from '../../src/operations/inspect/reports.js';
import { cellAddress, holdsCell, parseArea } from '../../src/values/address.js';
import { ok } from '../files/support.js';
import { dataFiles } from '../support/data.js';
import { KINDS, possibleFaults, type Fault } from './faults.js';

const FAULTS_OF_A_KIND = 8;
/** A file with fewer formulas is no model, and gets no faults. */
const FEWEST_FORMULAS = 20;
const TARGET = 0.9;

const has = (argument: string) => process.argv.includes(argument);
const audit = async (grid: GridController, input = {}) =>
  ok(await grid.execute<AuditAnswer>('grid_audit', input)).findings;

async function isFlagged(grid: GridController, { sheet, row, column }: Fault): Promise<boolean> {
  const findings = await audit(grid, { sheet, range: cellAddress(row, column) });
  return findings.some(({ range }) => holdsCell(parseArea(range), row, column));
}

/** Whether a fault is found. Nothing if its cell was flagged already, or refuses the edit. */
async function trial(grid: GridController, fault: Fault): Promise<boolean | undefined> {
  const { sheet, row, column, entry } = fault;
  if (await isFlagged(grid, fault)) return undefined;
  const { revision } = grid;
  await grid.execute('grid_enter_text', { sheet, range: cellAddress(row, column), text: entry });
  if (grid.revision === revision) return undefined;
  const isFound = await isFlagged(grid, fault);
  ok(grid.undo());
  return isFound;
}

const subfolder = process.argv.find((argument) => argument.startsWith('--in='))?.slice('--in='.length) ?? 'workbooks';
const paths = dataFiles(subfolder, '.xlsx').filter((path) => !path.endsWith('-answer.xlsx'));
const tally = Object.fromEntries(KINDS.map((kind) => [kind, { seeded: 0, found: 0 }]));
const counts = { models: [], others: [] };
for (const [index, path] of paths.entries()) {
  if (has(index % 2 === 0 ? 'odd' : 'even')) continue;
  const [grid, name] = [createGridController(), basename(path)];
  if (!(await importFile(grid, new File([readFileSync(path)], name))).ok) continue;
  const { workbook } = new Screen(grid);
  const findings = await audit(grid);
  if (has('--findings')) for (const { range, kind, message } of findings) console.log(name, range, kind, message);
  const formulaCount = workbook.sheets
    .flatMap(({ columns }) => columns)
    .reduce((sum, { formulas }) => sum + formulas.size, 0);
  counts[formulaCount < FEWEST_FORMULAS ? 'others' : 'models'].push(findings.length);
  if (formulaCount < FEWEST_FORMULAS) continue;
  const possible = [...possibleFaults(workbook)];
  for (const kind of KINDS) {
    const faults = possible.filter((fault) => fault.kind === kind);
    const length = Math.min(FAULTS_OF_A_KIND, faults.length);
    const [chosen] = fc.sample(fc.shuffledSubarray(faults, { minLength: length, maxLength: length }), {
      seed: index,
      numRuns: 1,
    });
    for (const fault of chosen) {
      const isFound = await trial(grid, fault);
      if (isFound === undefined) continue;
      tally[kind].seeded++;
      if (isFound) tally[kind].found++;
      else if (has('--misses'))
        console.log(
          'missed',
          kind,
          name,
          `${fault.sheet}!${cellAddress(fault.row, fault.column)}`,
          fault.was,
          fault.entry,
        );
    }
  }
}

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
const all = {
  seeded: sum(KINDS.map((kind) => tally[kind].seeded)),
  found: sum(KINDS.map((kind) => tally[kind].found)),
};
for (const [kind, { seeded, found }] of Object.entries({ ...tally, all }))
  console.log(`${kind}: ${found} of ${seeded} (${((found / seeded) * 100).toFixed(1)}%)`);
for (const [group, list] of Object.entries(counts)) {
  list.sort((a, b) => a - b);
  const [median, clean] = [list[list.length >> 1], list.filter((count) => count === 0).length];
  console.log(
    `${list.length} untouched ${group}: ${sum(list)} findings, median ${median}, most ${list.at(-1)}, none in ${clean}`,
  );
}
process.exitCode = all.found / all.seeded >= TARGET ? 0 : 1;
