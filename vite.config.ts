// `vite` serves the demo from source. `vite build` writes the package's modules; with `--mode cdn`, the script-tag bundle.
import { readdirSync } from 'node:fs';
import { basename, isAbsolute, join } from 'node:path';
import { defineConfig, normalizePath, type Plugin, type UserConfig } from 'vite';
import { ENGINE_FILE, engineModule } from './scripts/script-engine.js';
import { DIST, ROOT } from './test/support/paths.js';

const COMPONENTS = normalizePath(join(ROOT, 'components/'));

/** Source files by the name of their built module. */
function entries(): Record<string, string> {
  const files = [
    ['index', 'components/index.ts'],
    ['sheet-grid', 'components/sheet-grid/index.ts'],
    ['agent-chat', 'components/agent-chat/index.ts'],
    ['cli', 'src/cli/main.ts'],
    ...readdirSync(join(ROOT, 'src/entries')).map((file) => [basename(file, '.ts'), `src/entries/${file}`]),
  ];
  return Object.fromEntries(files.map(([name, file]) => [name, join(ROOT, file)]));
}

const scriptEngine: Plugin = {
  name: 'script-engine',
  load: (id) => (id === normalizePath(ENGINE_FILE) ? engineModule() : undefined),
};

const demo: UserConfig = {
  plugins: [scriptEngine],
  root: join(ROOT, 'demo'),
  base: './',
  build: { target: 'es2022' },
  server: { host: '127.0.0.1' },
  optimizeDeps: { entries: ['index.html'] },
};

const modules: UserConfig = {
  plugins: [scriptEngine],
  build: {
    outDir: DIST,
    emptyOutDir: false,
    target: 'es2022',
    minify: false,
    lib: { entry: entries(), formats: ['es'] },
    rolldownOptions: {
      // The compiler's own helpers, which decorators need, are no dependency of the package.
      external: (id) => !/^(?:[.\0]|@oxc-project\/runtime)/.test(id) && !isAbsolute(id),
      output: {
        entryFileNames: '[name].js',
        // Only the elements' chunks have side effects, so a page's bundler can drop the others where they go unused.
        chunkFileNames: ({ moduleIds }) =>
          `chunks/${moduleIds.some((id) => id.startsWith(COMPONENTS)) ? 'elements/' : ''}[name]-[hash].js`,
      },
    },
  },
};

/** Has the entry name what its chunks import too, so that the bundler's runtime costs no round trip of its own. */
const hoistImports: Plugin = {
  name: 'hoist-imports',
  generateBundle(_, bundle) {
    const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
    for (const entry of chunks.filter(({ isEntry }) => isEntry)) {
      const deeper = chunks
        .filter(({ fileName }) => entry.imports.includes(fileName))
        .flatMap(({ imports }) => imports);
      entry.code = deeper.map((file) => `import"./${file}";`).join('') + entry.code;
    }
  },
};

// Not library mode, which would leave whitespace in and `process.env` unreplaced.
const cdn: UserConfig = {
  base: './',
  plugins: [scriptEngine, hoistImports],
  build: {
    outDir: join(DIST, 'cdn'),
    emptyOutDir: false,
    target: 'es2022',
    modulePreload: false,
    chunkSizeWarningLimit: Infinity,
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      input: { 'agent-sheet': join(ROOT, 'components/cdn.ts') },
      // No chunk may import the entry: a page that loads it as `agent-sheet.js?v=2` would get a second copy.
      preserveEntrySignatures: 'strict',
      // This entry exports the tools and the loop, which the elements alone would load on demand.
      checks: { ineffectiveDynamicImport: false },
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: 'chunks/[name]-[hash].js',
        codeSplitting: { groups: [{ name: 'first', tags: ['$initial'] }] },
      },
    },
  },
};

/** Classic scripts that hold all their code, by mode. */
const SINGLE_FILES: Partial<Record<string, { input: string; file: string }>> = {
  classic: { input: 'components/classic.ts', file: 'cdn/agent-sheet.classic.js' },
  'mcp-app': { input: 'components/mcp-app/index.ts', file: 'pages/mcp-app.js' },
  'file-page': { input: 'components/file-page/index.ts', file: 'pages/file-page.js' },
};

function singleFile({ input, file }: { input: string; file: string }): UserConfig {
  return {
    plugins: [scriptEngine],
    build: {
      outDir: DIST,
      emptyOutDir: false,
      target: 'es2022',
      modulePreload: false,
      chunkSizeWarningLimit: Infinity,
      rolldownOptions: {
        input: join(ROOT, input),
        preserveEntrySignatures: 'allow-extension',
        transform: { define: { 'import.meta': '{}' } },
        output: {
          format: 'iife',
          name: 'AgentSheet',
          entryFileNames: file,
          // The byte order mark has it read as UTF-8 whatever the page's encoding. The condition skips a second copy.
          postBanner: '\uFEFFif (!globalThis.AgentSheet)',
        },
      },
    },
  };
}

export default defineConfig(({ command, mode }) => {
  if (command === 'serve' || mode === 'demo') return demo;
  if (SINGLE_FILES[mode]) return singleFile(SINGLE_FILES[mode]);
  return mode === 'cdn' ? cdn : modules;
});
