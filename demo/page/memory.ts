// What the page remembers between visits. The workbooks themselves are the grid's to keep.

import { SAMPLES, type SampleName } from './samples.js';

const PREFIX = 'agent-sheet demo';

/** A browser may refuse storage, which the grid then reports. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function lastShown(): SampleName {
  const name = withStorage((storage) => storage.getItem(`${PREFIX} shown`));
  return name && Object.hasOwn(SAMPLES, name) ? (name as SampleName) : 'sales';
}

export function noteShown(name: SampleName): void {
  withStorage((storage) => storage.setItem(`${PREFIX} shown`, name));
}

export function isWorkedOn(name: SampleName): boolean {
  return withStorage((storage) => storage.getItem(`${PREFIX} ${name}`)) !== null;
}

export function noteWork(name: SampleName): void {
  withStorage((storage) => storage.setItem(`${PREFIX} ${name}`, 'worked on'));
}
