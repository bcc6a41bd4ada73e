import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DIST } from '../../support/paths.js';

/** The file in our own build for `agent-sheet` or `agent-sheet/<entry>`. */
export const builtFile = (specifier) => join(DIST, `${specifier.split('/')[1] ?? 'index'}.js`);

export const importBuilt = (specifier) => import(pathToFileURL(builtFile(specifier)).href);
