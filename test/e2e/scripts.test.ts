// Scripts in each build, under each kind of policy.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchChromium, openPage } from '../support/browser.js';
import { bundle } from '../support/first-load.js';
import { DIST } from '../support/paths.js';
import { serve } from '../support/server.js';

const WITH_WASM = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const CODE = `await grid.setValues('A1', [[6, new Date(2024, 0, 5)]]); return grid.getValues('A1:B1')`;
const RESULT = [[6, '2024-01-05']];

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

/** Loads an entry on a page, and gives what its script tool answers, or null if there is none. */
async function answerOf(entry, options) {
  const classic = entry.includes('classic') ? `<script src="${entry}"></script>` : '';
  const server = await serve({ ...options, routes: { '/': `<!doctype html>${classic}` } });
  const { page, problems } = await openPage(browser, server.url, { timezoneId: 'Asia/Tokyo' });
  try {
    const answer = await page.evaluate(
      async ([url, code]) => {
        const { createGridController, describeGridTools } = globalThis.AgentSheet ?? (await import(url));
        const tools = describeGridTools(createGridController(), { profile: 'compact' });
        return (await tools.find(({ name }) => name === 'grid_run_script')?.execute({ code })) ?? null;
      },
      [entry, CODE],
    );
    assert.deepEqual(problems, []);
    return answer && (answer.value?.result ?? answer);
  } finally {
    await page.close();
    await server.close();
  }
}

test('a script runs from the script tag, where the policy adds only WebAssembly', async () => {
  assert.deepEqual(await answerOf('/cdn/agent-sheet.js', { csp: WITH_WASM }), RESULT);
});

test('a script runs from the classic script', async () => {
  assert.deepEqual(await answerOf('/cdn/agent-sheet.classic.js', { csp: `${WITH_WASM}; worker-src blob:` }), RESULT);
});

test('a script runs in a page that Vite built with no settings', async (t) => {
  const root = mkdtempSync(join(tmpdir(), 'agent-sheet-scripts-'));
  t.after(() => rmSync(root, { recursive: true }));
  await bundle(['core'], root);
  assert.deepEqual(await answerOf('/core.js', { root, csp: WITH_WASM }), RESULT);
});

test('the tool isn’t listed where the policy forbids WebAssembly', async () => {
  assert.equal(await answerOf('/cdn/agent-sheet.js', { csp: "default-src 'self'" }), null);
});

test('a script runs in Node', async () => {
  const { createGridController } = await import(pathToFileURL(`${DIST}/core.js`).href);
  assert.deepEqual((await createGridController().execute('grid_run_script', { code: CODE })).value.result, RESULT);
});
