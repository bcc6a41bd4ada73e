import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../../support/paths.js';
import { builtFile } from './built.js';

const ourBuild = {
  name: 'our-build',
  setup(bundler) {
    bundler.onResolve({ filter: /^agent-sheet($|\/)/ }, ({ path }) => ({ path: builtFile(path) }));
  },
};

/** A production bundle of `source`, whose imports start at test/bench, as routes: `/app.js`, its CSS and its chunks. */
export async function bundle(source) {
  const { outputFiles } = await build({
    stdin: { contents: source, resolveDir: join(ROOT, 'test/bench') },
    outdir: '/',
    entryNames: 'app',
    write: false,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    legalComments: 'none',
    loader: { '.wasm': 'file' },
    define: { 'process.env.NODE_ENV': '"production"' },
    logLevel: 'error',
    plugins: [ourBuild],
  });
  return Object.fromEntries(outputFiles.map(({ path, contents }) => [path, contents]));
}
