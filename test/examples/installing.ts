import assert from 'node:assert/strict';
import { existsSync, lstatSync, readdirSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { ENTRY_EXPORTS } from '../support/entries.js';
import { ROOT } from '../support/paths.js';
import { emptyProject, tarball } from './project.js';

const importsOf = (entries) =>
  entries
    .map((entry, index) => {
      const renamed = ENTRY_EXPORTS[entry].map((name) => `${name} as ${name}${index}`);
      return `export { ${renamed.join(', ')} } from '${posix.join('agent-sheet', entry)}';`;
    })
    .join('\n');

const ENTRIES = Object.keys(ENTRY_EXPORTS);
/** The hooks need their frameworks, which are optional peers. */
const STANDALONE = ENTRIES.filter((entry) => !['./react', './vue'].includes(entry));

const JOB = `
import { createAgentLoop, createGridController } from 'agent-sheet/core';
import { exportFile, importFile } from 'agent-sheet/files';
import { createProvider } from 'agent-sheet/providers';

const controller = createGridController();
await importFile(controller, new File(['item,price\\nTea,100'], 'prices.csv'));
await createAgentLoop({ controller, send: createProvider({ kind: 'demo' }) }).send('Raise price by 5%');
controller.draft?.accept();
const exported = await exportFile(controller, { format: 'xlsx' });
const again = createGridController();
if (exported.ok) await importFile(again, new File([exported.value], 'prices.xlsx'));
console.log(JSON.stringify(again.rows.map(({ item, price }) => [item, price])));
`;

function checkWorks(project) {
  writeFileSync(join(project.folder, 'job.js'), importsOf(STANDALONE) + JOB);
  assert.deepEqual(JSON.parse(project.run('node', 'job.js')), [['Tea', 105]]);
  assert.match(project.run('node_modules/.bin/agent-sheet', '--help'), /mcp[\s\S]*pair/);
  for (const file of ['cdn/agent-sheet.js', 'cdn/agent-sheet.classic.js', 'frameworks/react.d.ts', 'types']) {
    assert.ok(existsSync(join(project.folder, 'node_modules/agent-sheet/dist', file)), file);
  }
}

describe('outside the checkout', () => {
  test('the tarball installs, runs and has complete types', (t) => {
    const project = emptyProject('from-tarball');
    t.after(() => project.remove());
    project.install(tarball(), '@types/node@20');
    checkWorks(project);

    project.install('ai', '@modelcontextprotocol/server', 'react', '@types/react', 'vue');
    // Without skipLibCheck, so that a declaration which names a missing package is an error and not a silent `any`.
    writeFileSync(join(project.folder, 'typed.ts'), importsOf(ENTRIES) + JOB);
    const flags = '--strict --noEmit --module nodenext --target es2022 --types node'.split(' ');
    project.run('node', join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags, 'typed.ts');
  });

  test('it takes at most 25 MB, and every package accepts this Node', (t) => {
    const project = emptyProject('alone');
    t.after(() => project.remove());
    project.install('--engine-strict', tarball());
    const installed = readdirSync(join(project.folder, 'node_modules'), { recursive: true, withFileTypes: true });
    const bytes = installed.reduce((sum, { parentPath, name }) => sum + lstatSync(join(parentPath, name)).size, 0);
    t.diagnostic(`${bytes} bytes`);
    assert.ok(bytes <= 25e6, `${bytes} bytes`);
  });

  test('the last commit installs from a git URL, and runs', (t) => {
    const project = emptyProject('from-git');
    t.after(() => project.remove());
    project.install(`git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`);
    checkWorks(project);
  });
});
