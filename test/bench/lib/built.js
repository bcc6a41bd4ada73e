// This imports no TypeScript, so that a worker can run without the loader, which would be measured too.
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const DIST = resolve(import.meta.dirname, '../../..', process.env.AGENT_SHEET_DIST ?? 'dist');

/** The file in our own build for `agent-sheet` or `agent-sheet/<entry>`. */
export const builtFile = (specifier) => join(DIST, `${specifier.split('/')[1] ?? 'index'}.js`);

export const importBuilt = (specifier) => import(pathToFileURL(builtFile(specifier)).href);
