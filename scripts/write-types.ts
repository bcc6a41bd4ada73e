// Writes dist/types/: the declarations that the package's entries reach, and no others.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import ts from 'typescript';
import manifest from '../package.json' with { type: 'json' };
import { DIST, ROOT } from '../test/support/paths.js';

const outDir = join(DIST, 'types');
const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.types.json'), ts.sys.readFile);
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT, { outDir });
const program = ts.createProgram(fileNames, options);

const reached = new Set(
  Object.values(manifest.exports)
    .flatMap((target) =>
      typeof target === 'string' ? [] : (/dist\/types\/(.*)\.d\.ts$/.exec(target.types)?.[1] ?? []),
    )
    // The typings in dist/frameworks/ export these.
    .concat('src/entries/react', 'src/entries/vue')
    .map((entry) => join(ROOT, `${entry}.ts`)),
);
for (const source of reached) {
  const file = program.getSourceFile(source);
  if (!file) throw new Error(`tsconfig.types.json doesn't include ${source}.`);
  program.emit(file, (path, text) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    for (const { fileName } of ts.preProcessFile(text).importedFiles)
      if (fileName.startsWith('.')) reached.add(resolve(dirname(source), fileName.replace(/\.js$/, '.ts')));
  });
}
