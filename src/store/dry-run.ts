// Row ids and dictionaries only grow, and all versions of a sheet share them. A dry run must leave them as they were.

let isDry = false;
let openCount = 0;
const cleanUps = new Set<() => void>();

/** Whether the edit that is being planned will be thrown away. */
export const isDryRun = (): boolean => isDry;

/** Has something taken back once no dry run is under way. */
export function afterDryRuns(cleanUp: () => void): void {
  cleanUps.add(cleanUp);
}

/** Starts a dry run whose edits build on each other, until the returned function is called. */
export function openDryRun(): () => void {
  openCount++;
  return () => {
    if (--openCount > 0) return;
    for (const cleanUp of cleanUps) cleanUp();
    cleanUps.clear();
  };
}

/** Plans an edit, as a dry run or for real. */
export function planning<T>(asDryRun: boolean, plan: () => T): T {
  const [outer, end] = [isDry, asDryRun ? openDryRun() : undefined];
  isDry = asDryRun;
  try {
    return plan();
  } finally {
    isDry = outer;
    end?.();
  }
}
