// Other people's test data (Excel's saved results, real tables) is kept outside the repository.
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';

const folder = process.env.AGENT_SHEET_TEST_DATA;

/** Options for `test` or `describe` that report a skip when the data is absent. */
export const needsData = { skip: folder ? false : 'AGENT_SHEET_TEST_DATA is not set' };

/** A path inside the data folder. Call it only under `needsData`. */
export function dataPath(...parts: string[]): string {
  if (!folder) throw new Error('Set AGENT_SHEET_TEST_DATA to the folder of test data.');
  return resolve(folder, ...parts);
}

/** The paths in one folder of the data that end in `extension`. Call it only under `needsData`. */
export function dataFiles(subfolder: string, extension: string): string[] {
  const names = readdirSync(dataPath(subfolder)).filter((name) => name.endsWith(extension));
  if (names.length === 0) throw new Error(`${dataPath(subfolder)} holds no ${extension} file.`);
  return names.sort().map((name) => dataPath(subfolder, name));
}
