// Bundles QuickJS and the programs around it into one module with no imports, which any host's bundler can carry.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import type { Engine } from '../src/operations/script/engine/bundled.js';
import { WORKER_NAME } from '../src/operations/script/engine/messages.js';
import { ROOT } from '../test/support/paths.js';

const FOLDER = join(ROOT, 'src/operations/script/engine');
const WASM = createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm');
const LICENCES = ['@jitl/quickjs-wasmfile-release-sync/LICENSE', 'js-tokens/LICENSE'];

/** The source file that {@link engineModule} stands in for. */
export const ENGINE_FILE = join(FOLDER, 'bundled.ts');

function bundle(file: string): string {
  return buildSync({
    entryPoints: [join(FOLDER, file)],
    bundle: true,
    minify: true,
    write: false,
    format: 'iife',
    target: 'es2022',
    define: { 'import.meta.url': '""' },
  }).outputFiles[0].text;
}

export function bundleEngine(): Engine {
  const wasm = gzipSync(readFileSync(WASM), { level: 9 }).toString('base64');
  return { worker: bundle('worker.ts'), guest: bundle('guest.ts'), wasm };
}

/** The licence is a field, since minifiers drop comments. */
export function engineModule(): string {
  const engine = bundleEngine();
  const licence = LICENCES.map((file) => readFileSync(join(ROOT, 'node_modules', file), 'utf8')).join('\n');
  return `export const loadEngine = async () => ({ ...${JSON.stringify({ licence, ...engine })}, address: import.meta.url });
if (globalThis.WorkerGlobalScope && globalThis.name === '${WORKER_NAME}') { ${engine.worker} }`;
}
