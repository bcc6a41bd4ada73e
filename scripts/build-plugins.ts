import { gzipSync } from 'node:zlib';
import { transformSync } from 'esbuild';
import { minify, normalizePath, type Plugin } from 'vite';
import { ENGINE_FILE, engineModule } from './script-engine.js';

/** Puts the bundled script engine in place of its source file. */
export const scriptEngine: Plugin = {
  name: 'script-engine',
  load: (id) => (id === normalizePath(ENGINE_FILE) ? engineModule() : undefined),
};

/** Has the entry name what its chunks import too, so that the bundler's runtime costs no round trip of its own. */
export const hoistImports: Plugin = {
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

/** Leaves the choice of backends to `imports` in package.json, and so to the export conditions of the host's build. */
export const swappableBackends: Plugin = {
  name: 'swappable-backends',
  enforce: 'pre',
  resolveId: (id, importer) =>
    importer && id.endsWith('/backends/built-in.js') ? { id: '#backends', external: true } : undefined,
};

/** Minifies the chunks that are mostly other packages' code. The project's own stays readable in a stack trace. */
export const minifyPackages: Plugin = {
  name: 'minify-packages',
  async generateBundle(_, bundle) {
    for (const chunk of Object.values(bundle).filter((file) => file.type === 'chunk')) {
      const ownLength = Object.entries(chunk.modules)
        .filter(([id]) => !id.includes('/node_modules/'))
        .reduce((sum, [, { renderedLength }]) => sum + renderedLength, 0);
      if (!chunk.isEntry && ownLength < chunk.code.length / 4)
        chunk.code = (await minify(chunk.fileName, chunk.code, { module: true })).code;
    }
  },
};

/** Writes each script as `NAME.gz` instead. */
export const gzipped: Plugin = {
  name: 'gzipped',
  enforce: 'post',
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      for (const { fileName, code } of Object.values(bundle).filter((file) => file.type === 'chunk')) {
        this.emitFile({ type: 'asset', fileName: `${fileName}.gz`, source: gzipSync(code) });
        Reflect.deleteProperty(bundle, fileName);
      }
    },
  },
};

/** To a minifier of scripts, a style sheet in a `css` template is only text. One with an escape or a placeholder stays as it is. */
export const minifyStyles: Plugin = {
  name: 'minify-styles',
  transform: {
    filter: { id: /\/styles\/.*\.ts$/ },
    handler: (code) =>
      code.replace(
        /(?<=\bcss`)[^`\\$]+(?=`)/g,
        (sheet) => transformSync(sheet, { loader: 'css', minifyWhitespace: true, charset: 'utf8' }).code,
      ),
  },
};

/** What numfmt's locales hold only for its `delocalize`, which reads formats that are written in their languages. */
const FORMAT_WORDS = /(?<=^\t\t)(?:colors|color|general|opcodes): (?:\{[^{}]*\}|"[^"]*"|\w+),?$/gm;

/** Leaves those words out. Formats are in English here, as in a file, and no bundler drops the fields of a table. */
export const trimLocales: Plugin = {
  name: 'trim-locales',
  transform: {
    filter: { id: /\/numfmt\/dist\/index\.js$/ },
    handler: (code) =>
      code.replace(/^function initLocales\(\) \{$.*?^\}$/ms, (table) => table.replace(FORMAT_WORDS, '')),
  },
};

/** Nor does a minifier touch the indentation of markup in an `html` template, where a line break alone means the same. */
export const unindentMarkup: Plugin = {
  name: 'unindent-markup',
  transform: {
    filter: { id: /\/components\/.*\.ts$/, code: 'html`' },
    handler: (code) => code.replace(/^[ \t]+/gm, ''),
  },
};
