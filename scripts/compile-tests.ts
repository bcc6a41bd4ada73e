import { build, type Plugin } from 'esbuild';
import { readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { filesIn } from './files-in.js';

const OUTPUT = '.cache/compiled';
const SOURCES = ['src', 'components', 'styles', 'demo/page', 'demo/orders', 'scripts', 'test'];

/** Tests find the checkout and their fixtures from where their source is. */
const keepTestUrls: Plugin = {
  name: 'keep-test-urls',
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/ }, ({ path }) =>
      path.startsWith(resolve('test'))
        ? {
            contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path))),
            loader: 'ts',
          }
        : undefined,
    );
  },
};

/**
 * Turns the project into JavaScript, file by file. Each test file runs in a process
 * of its own, where a TypeScript loader would spend two seconds on the same sources again.
 */
export async function compileTests(): Promise<void> {
  rmSync(OUTPUT, { recursive: true, force: true });
  await build({
    entryPoints: SOURCES.flatMap(filesIn).filter((file) => /\.[jt]s$/.test(file)),
    outbase: '.',
    outdir: OUTPUT,
    format: 'esm',
    target: 'es2022',
    sourcemap: 'inline',
    sourcesContent: false,
    plugins: [keepTestUrls],
  });
}

export const compiledPath = (test: string): string => join(OUTPUT, test.replace(/\.ts$/, '.js'));
