// npm run build -- [modules] [cdn] [classic] [mcp-app] [types] [manifest] [frameworks]; all by default.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { DIST } from '../test/support/paths.js';
import { run } from './run.js';

interface Part {
  command: string[];
  /** The folder of the build that this part fills with names of its own choosing. */
  folder?: string;
}

const vite = ['node_modules/vite/bin/vite.js', 'build', '--logLevel', 'warn'];
const PARTS = new Map<string, Part>([
  ['modules', { command: vite, folder: 'chunks' }],
  ['cdn', { command: [...vite, '--mode', 'cdn'], folder: 'cdn' }],
  ['classic', { command: [...vite, '--mode', 'classic'] }],
  ['mcp-app', { command: [...vite, '--mode', 'mcp-app'] }],
  ['types', { command: ['--import', 'tsx', 'scripts/write-types.ts'], folder: 'types' }],
  ['manifest', { command: ['node_modules/@custom-elements-manifest/analyzer/cem.js', 'analyze', '--quiet'] }],
  ['frameworks', { command: ['--import', 'tsx', 'scripts/write-frameworks.ts'], folder: 'frameworks' }],
]);

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : PARTS.keys()) {
  const part = PARTS.get(name);
  if (!part) throw new Error(`The build has no part "${name}". It has: ${[...PARTS.keys()].join(', ')}.`);
  if (part.folder) rmSync(join(DIST, part.folder), { recursive: true, force: true });
  if (!run(process.execPath, part.command)) process.exit(1);
  console.error(`Built ${name}`);
}
