import assert from 'node:assert/strict';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { Linter } from 'eslint';
import typescript from 'typescript-eslint';
import rule from '../../scripts/supported-browsers.js';

const SOURCE = `
  URL.parse('x');
  URL.canParse('x');
  new Set([1]).union(new Set([2]));
  requestIdleCallback(() => 1);
  globalThis.requestIdleCallback?.(() => 1);
  document.body.requestPointerLock();
  document.startViewTransition();
  ({ union: () => 1 }).union();`;

test('the linter finds the globals, statics and methods that an old browser lacks', async (t) => {
  const cwd = await mkdtemp(join(tmpdir(), 'agent-sheet-'));
  t.after(() => rm(cwd, { recursive: true }));
  await writeFile(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions: { lib: ['ESNext', 'DOM'] } }));
  await writeFile(join(cwd, 'page.ts'), SOURCE);
  const config = {
    files: ['*.ts'],
    languageOptions: { parser: typescript.parser, parserOptions: { project: true, tsconfigRootDir: cwd } },
    plugins: { local: { rules: { rule } } },
    rules: { 'local/rule': ['error', { chrome: '120', safari: '17.4' }] },
  };
  assert.deepEqual(
    new Linter({ cwd }).verify(SOURCE, config, join(cwd, 'page.ts')).map(({ message }) => message),
    [
      'URL.parse is missing from chrome 120, safari 17.4.',
      'Set.union is missing from chrome 120.',
      'requestIdleCallback is missing from safari 17.4.',
      'Document.startViewTransition is missing from safari 17.4.',
    ],
  );
});
