// Element tests. `npm test` starts this with the files to run and one browser, named in TEST_BROWSER.
import { chromeLauncher } from '@web/test-runner-chrome';
import { build } from 'esbuild';
import { launchOptions } from './test/support/find-browser.js';
import { serve } from './test/support/server.js';
import { webkitLauncher } from './test/support/webkit.js';

const browser = process.env.TEST_BROWSER ?? 'chromium';

/** Serves each test file as one bundle, which settles TypeScript, decorators and CommonJS packages at once. */
const bundleTests = {
  name: 'bundle-tests',
  async serve({ path }) {
    if (!/\.(?:test|check)\.ts$/.test(path)) return undefined;
    const { outputFiles } = await build({
      entryPoints: [`.${path}`],
      outfile: `.${path}.js`,
      write: false,
      bundle: true,
      format: 'esm',
      target: 'es2022',
      sourcemap: 'inline',
      sourcesContent: false,
      external: ['/__web-dev-server__web-socket.js'],
    });
    return { body: outputFiles[0].text, type: 'js' };
  },
};

async function freePort() {
  const probe = await serve();
  await probe.close();
  return Number(new URL(probe.url).port);
}

function createLauncher() {
  const options = launchOptions(browser);
  if (browser === 'webkit') return webkitLauncher(options.executablePath);
  const launcher = chromeLauncher({
    launchOptions: {
      ...options,
      browser: browser === 'firefox' ? 'firefox' : 'chrome',
      ignoreDefaultArgs: ['--hide-scrollbars'],
    },
  });
  return Object.assign(launcher, { name: browser });
}

export default {
  // Given "localhost" or "127.0.0.1" to the letter, the runner listens on every interface.
  hostname: 'LOCALHOST',
  port: await freePort(),
  browsers: [createLauncher()],
  // Real keys and focus go to one page at a time.
  concurrency: 1,
  plugins: [bundleTests],
  browserStartTimeout: 120_000,
  testsStartTimeout: 60_000,
  testsFinishTimeout: 300_000,
  testFramework: { config: { timeout: 15_000 } },
};
