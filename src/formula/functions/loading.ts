import { StillLoading, downloaded, watchedDownload } from '../../base/loading.js';
import type { FormulaFunction } from './define.js';
import { EAGER_FAMILIES, LAZY_FAMILIES } from './families.js';
import type { Family, LazyFamily } from './family.js';
import { loadedFunctions } from './registry.js';

const byName = ({ functions }: Family): [string, FormulaFunction][] => functions.map((fn) => [fn.name, fn]);

const eager = new Map(EAGER_FAMILIES.flatMap(byName));
const lazy = new Map(
  LAZY_FAMILIES.flatMap((family) => (family.names.match(/\S+/g) ?? []).map((name) => [name, family])),
);
const downloads = new Map<LazyFamily, Promise<void>>();
const listeners = new Set<() => void>();

/** Every function's name, whether it has loaded or not. */
export function functionNames(): string[] {
  return [...new Set([...eager.keys(), ...loadedFunctions.keys(), ...lazy.keys()])];
}

export function isFunctionName(name: string): boolean {
  return loadedFunction(name) !== undefined || lazy.has(name);
}

/** Whether the function is of a family that is downloaded, whether that has happened or not. */
export function isLazyFunction(name: string): boolean {
  return lazy.has(name);
}

/** The function with this upper-case name, if it is here. */
export function loadedFunction(name: string): FormulaFunction | undefined {
  return eager.get(name) ?? loadedFunctions.get(name);
}

/** Grows whenever more functions have loaded. */
export function loadedFunctionCount(): number {
  return loadedFunctions.size;
}

/** Makes a family's functions available at once. */
export function provideFamily(family: Family): void {
  for (const [name, fn] of byName(family)) loadedFunctions.set(name, fn);
}

async function download(family: LazyFamily): Promise<void> {
  try {
    provideFamily(await family.load());
  } finally {
    downloads.delete(family);
  }
  for (const listener of [...listeners]) listener();
}

/** Starts the download of a function that isn't here yet, and gives the refusal to throw meanwhile. */
export function startLoading(name: string): StillLoading | undefined {
  const family = loadedFunction(name) ? undefined : lazy.get(name);
  if (!family) return undefined;
  const ready = downloads.get(family) ?? watchedDownload(family, () => download(family));
  downloads.set(family, ready);
  const what = `The function ${name}`;
  return new StillLoading(what, downloaded(what, ready));
}

/** Calls `listener` whenever functions have loaded, so that cells reading #BUSY! can be computed. Returns the way to stop. */
export function onFunctionsLoaded(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}
