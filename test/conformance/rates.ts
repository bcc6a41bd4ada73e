import { readFileSync } from 'node:fs';
import { dataPath } from '../support/data.js';
import type { Case } from './cases.js';

export interface Rate {
  name: string;
  passed: number;
  total: number;
}

function rateOf(name: string, cases: Case[]): Rate {
  return { name, passed: cases.filter(({ verdict }) => verdict !== 'differs').length, total: cases.length };
}

/** A case counts for every function in its formula. */
export function ratesByFunction(cases: Case[]): Rate[] {
  const groups = new Map<string, Case[]>();
  for (const outcome of cases) {
    for (const name of outcome.functions.length > 0 ? outcome.functions : ['(operators only)']) {
      groups.set(name, [...(groups.get(name) ?? []), outcome]);
    }
  }
  return [...groups.keys()].sort().map((name) => rateOf(name, groups.get(name)!));
}

/** The two rates that have a target. An everyday formula uses only the functions in everyday.txt, or none. */
export function targetRates(cases: Case[]): (Rate & { target: number; isMet: boolean })[] {
  const everyday = new Set(readFileSync(dataPath('formulas/everyday.txt'), 'utf8').split(/\s+/));
  const everydayCases = cases.filter(({ functions }) => functions.every((name) => everyday.has(name)));
  return [
    { ...rateOf('Overall', cases), target: 98.5 },
    { ...rateOf('Everyday', everydayCases), target: 99.5 },
  ].map((rate) => ({ ...rate, isMet: (100 * rate.passed) / rate.total >= rate.target }));
}

export function describeRate({ name, passed, total }: Rate): string {
  const percent = (Math.floor((10_000 * passed) / total) / 100).toFixed(2);
  return `${name.padEnd(18)}${percent.padStart(6)}%  ${passed} of ${total}`;
}
