// test/e2e/size.test.ts holds the same limits on the network, in a browser.
import { join } from 'node:path';
import { bundle, SIZE_LIMITS } from './test/support/first-load.js';
import { DIST, ROOT } from './test/support/paths.js';

export default [
  {
    name: 'agent-sheet/sheet-grid before its first paint',
    path: await bundle(['sheet-grid'], join(ROOT, '.cache/size')),
    limit: `${SIZE_LIMITS.grid} B`,
  },
  {
    name: 'The script tag, with grid and chat, before its first paint',
    path: [join(DIST, 'cdn/agent-sheet.js'), join(DIST, 'cdn/chunks/{first,rolldown-runtime}-*.js')],
    limit: `${SIZE_LIMITS.scriptTag} B`,
  },
].map((check) => ({ ...check, gzip: true }));
