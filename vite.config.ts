// `vite` serves the demo from source. `vite build` writes the package's modules; with `--mode cdn`, the script-tag bundle.
import { readdirSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, normalizePath, type UserConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import {
  gzipped,
  hoistImports,
  minifyPackages,
  minifyStyles,
  unindentMarkup,
  trimLocales,
  scriptEngine,
  swappableBackends,
} from './scripts/build-plugins.js';
import { DIST, ROOT } from './test/support/paths.js';

const COMPONENTS = normalizePath(join(ROOT, 'components/'));
const MCP_SHIMS = '@modelcontextprotocol/server/_shims';

/** Source files by the name of their built module. */
function entries(): Record<string, string> {
  const files = [
    ['index', 'components/index.ts'],
    ['sheet-grid', 'components/sheet-grid/index.ts'],
    ['agent-chat', 'components/agent-chat/index.ts'],
    ['backends', 'src/providers/backends/built-in.ts'],
    ['no-backends', 'src/providers/backends/none.ts'],
    ['cli', 'src/cli/main.ts'],
    ...readdirSync(join(ROOT, 'src/entries')).map((file) => [basename(file, '.ts'), `src/entries/${file}`]),
    ...Object.keys(manifest.exports)
      .filter((entry) => entry.startsWith('./locales/'))
      .map((entry) => [entry.slice(2), `components/${entry}/index.ts`]),
  ];
  return Object.fromEntries(files.map(([name, file]) => [name, join(ROOT, file)]));
}

const demo: UserConfig = {
  plugins: [scriptEngine],
  root: join(ROOT, 'demo'),
  base: './',
  build: { target: 'es2022' },
  server: { host: '127.0.0.1' },
  optimizeDeps: { entries: ['index.html'] },
};

/** The hooks must use the page's own copy of its framework. */
const FRAMEWORKS = ['react', 'vue'];

/** What npm installs beside the package. The rest is bundled: of most large packages, only a small part is used. */
const isInstalled = (id: string): boolean =>
  isBuiltin(id) ||
  [...Object.keys(manifest.dependencies), ...FRAMEWORKS].some((name) => id === name || id.startsWith(`${name}/`));

const modules: UserConfig = {
  plugins: [scriptEngine, swappableBackends, minifyPackages, minifyStyles, unindentMarkup, trimLocales],
  // Only the command runs the MCP server, so that gets its code for Node, and all else the code that runs anywhere.
  resolve: { alias: { [MCP_SHIMS]: fileURLToPath(import.meta.resolve(MCP_SHIMS)) } },
  build: {
    license: { fileName: 'LICENSES.md' },
    outDir: DIST,
    emptyOutDir: false,
    target: 'es2022',
    minify: false,
    lib: { entry: entries(), formats: ['es'] },
    rolldownOptions: {
      external: isInstalled,
      // The entries bundle some of what the script tag loads on demand.
      checks: { ineffectiveDynamicImport: false },
      output: {
        // The types carry the documentation.
        comments: { jsdoc: false },
        entryFileNames: '[name].js',
        // Only the elements' chunks have side effects, so a page's bundler can drop the others where they go unused.
        chunkFileNames: ({ moduleIds }) =>
          `chunks/${moduleIds.some((id) => id.startsWith(COMPONENTS)) ? 'elements/' : ''}[name].js`,
      },
    },
  },
};

// Library mode leaves out Vite's helper for preloading, but needs telling to minify in full and to replace `process.env`.
const cdn: UserConfig = {
  base: './',
  plugins: [scriptEngine, hoistImports, minifyStyles, unindentMarkup, trimLocales],
  define: { 'process.env': '{}', 'process.env.NODE_ENV': '"production"' },
  build: {
    lib: { entry: { 'agent-sheet': join(ROOT, 'components/cdn.ts') }, formats: ['es'] },
    outDir: join(DIST, 'cdn'),
    emptyOutDir: false,
    target: 'es2022',
    modulePreload: false,
    chunkSizeWarningLimit: Infinity,
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      // No chunk may import the entry: a page that loads it as `agent-sheet.js?v=2` would get a second copy.
      preserveEntrySignatures: 'strict',
      // This entry exports the tools, which the elements alone would load on demand.
      checks: { ineffectiveDynamicImport: false },
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: 'chunks/[name]-[hash].js',
        minify: true,
        comments: false,
        codeSplitting: { groups: [{ name: 'first', tags: ['$initial'] }] },
      },
    },
  },
};

/** Classic scripts that hold all their code, by mode. */
const SINGLE_FILES: Partial<Record<string, { input: string; file: string }>> = {
  classic: { input: 'components/classic.ts', file: 'cdn/agent-sheet.classic.js' },
  'mcp-app': { input: 'components/mcp-app/index.ts', file: 'pages/mcp-app.js' },
};

function singleFile({ input, file }: { input: string; file: string }): UserConfig {
  return {
    // A server unpacks this page, so it needn't take its full size on disk.
    plugins: [scriptEngine, minifyStyles, unindentMarkup, file.startsWith('pages/') && gzipped],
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
