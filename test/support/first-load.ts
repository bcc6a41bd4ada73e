import { join } from 'node:path';
import { build, defaultClientConditions, type Rolldown } from 'vite';
import { DIST } from './paths.js';

/** In gzipped bytes. The grid's two limits sit about 2% above today's sizes, so that growth is noticed. */
export const SIZE_LIMITS = { grid: 311_000, scriptTag: 352_000, chat: 60_000 };

/** Bundles built entries as a page's own build would. Gives the files that load with the first, before any `import()`. */
export async function bundle(entries: string[], outDir: string, conditions: string[] = []): Promise<string[]> {
  const rolldownOptions = {
    input: Object.fromEntries(entries.map((entry) => [entry, join(DIST, `${entry}.js`)])),
    // Keeping the exports keeps an entry's code, also where no `sideEffects` pattern covers it.
    preserveEntrySignatures: 'allow-extension',
    output: { entryFileNames: '[name].js' },
  } as const;
  const { output } = (await build({
    configFile: false,
    logLevel: 'silent',
    resolve: { conditions: [...conditions, ...defaultClientConditions] },
    build: { outDir, emptyOutDir: true, target: 'es2022', modulePreload: false, rolldownOptions },
  })) as Rolldown.RolldownOutput;
  const importsOf = new Map(output.map((file) => [file.fileName, file.type === 'chunk' ? file.imports : []]));
  const loaded = new Set([`${entries[0]}.js`]);
  for (const file of loaded) importsOf.get(file)?.forEach((imported) => loaded.add(imported));
  return [...loaded].map((file) => join(outDir, file));
}
