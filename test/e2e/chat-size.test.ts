import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { ROOT } from '../support/paths.js';

const BUDGET = 60_000;

test('the chat adds at most 60 kB gzipped to a grid before a provider loads', async (t) => {
  const input = {
    grid: join(ROOT, 'components/sheet-grid/index.ts'),
    chat: join(ROOT, 'components/agent-chat/index.ts'),
  };
  const options = { write: false, target: 'es2022', modulePreload: false, rolldownOptions: { input } };
  const { output } = await build({ configFile: false, logLevel: 'silent', build: options });

  /** The chunks that load with an entry, before any `import()`. */
  function chunksOf(entry) {
    const chunks = new Set(output.filter(({ isEntry, name }) => isEntry && name === entry));
    for (const { imports } of chunks)
      for (const chunk of output) if (imports.includes(chunk.fileName)) chunks.add(chunk);
    return chunks;
  }
  const shared = chunksOf('grid');
  const added = [...chunksOf('chat')].filter((chunk) => !shared.has(chunk));
  const bytes = added.reduce((sum, { code }) => sum + gzipSync(code).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(added.some(({ code }) => code.includes('agent-chat')));
  assert.ok(bytes <= BUDGET, `${bytes} bytes`);
});
