import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { firstLoads } from '../support/first-load.js';
import { ROOT } from '../support/paths.js';

const BUDGET = 60_000;

test('the chat adds at most 60 kB gzipped to a grid before a provider loads', async (t) => {
  const { grid, chat } = await firstLoads({
    grid: join(ROOT, 'components/sheet-grid/index.ts'),
    chat: join(ROOT, 'components/agent-chat/index.ts'),
  });
  const added = chat.filter((chunk) => !grid.includes(chunk));
  const bytes = added.reduce((sum, { code }) => sum + gzipSync(code).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(added.some(({ code }) => code.includes('agent-chat')));
  assert.ok(bytes <= BUDGET, `${bytes} bytes`);
});
