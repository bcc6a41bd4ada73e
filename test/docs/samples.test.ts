import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { it } from 'node:test';
import { marked } from 'marked';
import ts from 'typescript';
import { ROOT } from '../support/paths.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

/** The package's entries, by the source that their declarations are made from. */
function entryPaths() {
  const entries = Object.entries(JSON.parse(read('package.json')).exports).filter(([, { types }]) =>
    types?.startsWith('./dist/types/'),
  );
  const sourceOf = (types) => join(ROOT, types.replace('./dist/types/', '').replace('.d.ts', '.ts'));
  return Object.fromEntries(entries.map(([entry, { types }]) => [posix.join('agent-sheet', entry), [sourceOf(types)]]));
}

/** Each sample as a module of its own, under a name that tells its page and its place there. */
function samplesIn(page, markdown = read(page)) {
  const samples = [];
  marked.walkTokens(marked.lexer(markdown), ({ type, lang, text }) => {
    if (type === 'code' && /^(ts|typescript)\b/.test(lang ?? '')) samples.push(text);
  });
  return samples.map((text, index) => [join(ROOT, `${page}.sample-${index + 1}.ts`).replaceAll('\\', '/'), text]);
}

function typeErrorsIn(samples) {
  const { options } = ts.convertCompilerOptionsFromJson(
    ts.parseConfigFileTextToJson('', read('tsconfig.json')).config.compilerOptions,
    ROOT,
  );
  Object.assign(options, { paths: entryPaths(), moduleDetection: ts.ModuleDetectionKind.Force, incremental: false });
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => samples.get(path) ?? ts.sys.readFile(path);
  const program = ts.createProgram([...samples.keys()], options, host);
  return [...samples.keys()]
    .map((path) => program.getSourceFile(path))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
    .map((diagnostic) => ts.formatDiagnostic(diagnostic, host).trim());
}

it('has TypeScript samples that compile against the entries', () => {
  const pages = [
    'README.md',
    ...readdirSync(join(ROOT, 'docs'))
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  const samples = pages.flatMap((page) => samplesIn(page));
  const wrong =
    "```ts\nimport { createGridController } from 'agent-sheet/core';\ncreateGridController().nothing();\n```";
  const errors = typeErrorsIn(new Map([...samples, ...samplesIn('wrong.md', wrong)]));
  assert.ok(samples.length > 0);
  assert.match(errors.pop(), /wrong\.md.*'nothing' does not exist on type 'GridController<Row>'/);
  assert.deepEqual(errors, []);
});
