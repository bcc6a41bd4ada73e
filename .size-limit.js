// The grid's target is 150 kB, and it is missed. These limits sit about 2% above today's sizes, only to stop growth.
import { join } from 'node:path';
import { firstLoads } from './test/support/first-load.js';
import { DIST, ROOT } from './test/support/paths.js';

async function bundled(entry) {
  const outDir = join(ROOT, '.cache/size', entry);
  const loads = await firstLoads({ [entry]: join(DIST, `${entry}.js`) }, outDir);
  return loads[entry].map(({ fileName }) => join(outDir, fileName));
}

export default [
  {
    name: 'agent-sheet/sheet-grid before its first paint (target 150 kB)',
    path: await bundled('sheet-grid'),
    limit: '222 kB',
  },
  {
    name: 'The script tag, with grid and chat, before its first paint',
    // test/e2e/package.test.ts shows that the grid paints with these alone.
    path: [join(DIST, 'cdn/agent-sheet.js'), join(DIST, 'cdn/chunks/first-*.js')],
    limit: '253 kB',
  },
].map((check) => ({ ...check, gzip: true }));
