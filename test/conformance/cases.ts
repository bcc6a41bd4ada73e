// Runs sheets that Excel saved through the public API, and compares each formula's result with Excel's.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { createGridController, type GridController } from '../../src/entries/core.js';
import type { Value } from '../../src/values/scalar.js';
import { dataFiles } from '../support/data.js';

interface SavedSheet {
  locale?: string;
  cells: Record<string, Value>;
  formulas: Record<string, { formula: string; expect: Value }>;
}

export type Result = Value | { refused: string };

export interface Case {
  /** The file and the cell. */
  place: string;
  formula: string;
  functions: string[];
  expected: Value;
  actual: Result;
  verdict: 'agrees' | 'residue' | 'differs';
}

const RELATIVE_TOLERANCE = 1e-9;
/** Where the true answer is 0, as for COS(PI()/2), Excel saves its own rounding residue, which no other program has. */
const RESIDUE = 1e-11;

/** Numbers agree to nine digits, or are both residue. Text, booleans and error codes must be identical. */
export function judge(actual: Result, expected: Value): Case['verdict'] {
  if (typeof actual !== 'number' || typeof expected !== 'number') {
    return JSON.stringify(actual) === JSON.stringify(expected) ? 'agrees' : 'differs';
  }
  if (Math.abs(actual - expected) <= RELATIVE_TOLERANCE * Math.abs(expected)) return 'agrees';
  return Math.max(Math.abs(actual), Math.abs(expected)) < RESIDUE ? 'residue' : 'differs';
}

export function functionsIn(formula: string): string[] {
  const names = formula.replace(/"[^"]*"/g, '').match(/[A-Z][A-Z\d.]*(?=\()/gi) ?? [];
  return [...new Set(names.map((name) => name.toUpperCase()))];
}

const ISO_DATE = /^\d{4}-\d\d-\d\d/;

/** A table's column of dates gives ISO text. Another sheet's cell that refers to it gives the number, or text as text. */
function outsideTables(controller: GridController, cell: string): Result {
  controller.addSheet({ name: 'Probe' });
  controller.writeCells([{ cell: 'Probe!A1', formula: `=Sheet1!${cell}` }]);
  const read = controller.readRange('Probe!A1');
  controller.deleteSheet('Probe');
  return read.ok ? read.value.values[0][0] : { refused: read.message };
}

function runSheet(name: string, { locale = 'en-US', cells, formulas }: SavedSheet): Case[] {
  const controller = createGridController({ locale });
  const values = Object.entries(cells).map(([cell, value]) => ({ cell, value }));
  const loaded = values.length > 0 ? controller.writeCells({ cells: values }) : undefined;
  if (loaded && !loaded.ok) throw new Error(`${name} did not load: ${loaded.message}`);

  const writes = Object.entries(formulas).map(([cell, { formula }]) => ({ cell, formula }));
  const refusals = new Map<string, string>();
  // A write is all or nothing, and one refused formula must not fail its neighbours.
  for (const write of controller.writeCells({ cells: writes }).ok ? [] : writes) {
    const written = controller.writeCells({ cells: [write] });
    if (!written.ok) refusals.set(write.cell, written.message);
  }

  const resultIn = (range: string): Result => {
    if (refusals.has(range)) return { refused: refusals.get(range)! };
    const read = controller.readRange({ range });
    if (!read.ok) return { refused: read.message };
    const [[value]] = read.value.values;
    return typeof value === 'string' && ISO_DATE.test(value) ? outsideTables(controller, range) : value;
  };
  return Object.entries(formulas).map(([cell, { formula, expect: expected }]) => {
    const actual = resultIn(cell);
    const verdict = judge(actual, expected);
    return { place: `${name}!${cell}`, formula, functions: functionsIn(formula), expected, actual, verdict };
  });
}

/** Each sheet of the data, with its name. */
export function savedSheets(): [string, SavedSheet][] {
  const files = dataFiles('formulas/sheets', '.json');
  return files.map((file) => [basename(file, '.json'), JSON.parse(readFileSync(file, 'utf8'))]);
}

/** The outcome of every saved formula, or of those that use one of `functions`. */
export function runCases(functions: string[] = []): Case[] {
  const isChosen = (used: string[]) => functions.length === 0 || used.some((name) => functions.includes(name));
  return savedSheets().flatMap(([name, sheet]) => {
    if (!Object.values(sheet.formulas).some(({ formula }) => isChosen(functionsIn(formula)))) return [];
    return runSheet(name, sheet).filter((outcome) => isChosen(outcome.functions));
  });
}
