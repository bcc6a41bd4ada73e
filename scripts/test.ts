// npm test -- [files or folders] [--browser chromium|firefox|webkit] [--no-build] [--grep name of a Node or e2e test]
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { BROWSERS, howToInstall, type BrowserName } from '../test/support/find-browser.js';
import { compiledPath, compileTests } from './compile-tests.js';
import { filesIn } from './files-in.js';
import { ensureBrowser } from './install-browser.js';
import { run, runNode } from './run.js';

type Outcome = 'passed' | 'FAILED';

const { values: options, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: {
    browser: { type: 'string', multiple: true },
    grep: { type: 'string' },
    'no-build': { type: 'boolean' },
  },
});
const summary: { name: string; outcome: Outcome; note: string }[] = [];

function stop(message: string): never {
  console.error(message);
  process.exit(1);
}

/** A longer check, `*.check.ts`, runs only if it is named itself. */
function testFilesIn(path: string): string[] {
  if (!existsSync(path)) stop(`There is no file or folder ${path}.`);
  return filesIn(path).filter((file) => file.endsWith('.test.ts') || (file === path && file.endsWith('.check.ts')));
}

function asBrowser(name: string): BrowserName {
  return name in BROWSERS ? (name as BrowserName) : stop(`--browser takes chromium, firefox or webkit, not ${name}.`);
}

function stage(name: string, action: () => boolean): boolean {
  console.log(`\n== ${name}`);
  const start = performance.now();
  const passed = action();
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  summary.push({ name, outcome: passed ? 'passed' : 'FAILED', note: `${seconds} s` });
  return passed;
}

function browserStage(name: string, browser: BrowserName, action: () => boolean): void {
  if (ensureBrowser(browser)) stage(name, action);
  else summary.push({ name, outcome: 'FAILED', note: howToInstall(browser) });
}

function nodeTests(files: string[], concurrency: number): boolean {
  const grep = options.grep ? [`--test-name-pattern=${options.grep}`] : [];
  const flags = ['--test-reporter=spec', '--test-timeout=300000', `--test-concurrency=${concurrency}`];
  return run(process.execPath, ['--enable-source-maps', '--test', ...flags, ...grep, ...files.map(compiledPath)]);
}

function elementTests(files: string[], browser: BrowserName): boolean {
  return runNode(['node_modules/@web/test-runner/dist/bin.js', ...files], { TEST_BROWSER: browser });
}

const isEndToEnd = (file: string): boolean => file.startsWith('test/e2e/');
const browsers = (options.browser ?? ['chromium']).map(asBrowser);
// The tests of the built package take long, so they run only when they are named.
const files = paths.length > 0 ? paths.flatMap(testFilesIn) : testFilesIn('test').filter((file) => !isEndToEnd(file));
if (files.length === 0) stop('No *.test.ts file was found.');
const inElements = files.filter((file) => file.startsWith('test/components/'));
const endToEnd = files.filter(isEndToEnd);
const inNode = files.filter((file) => !/^test\/(components|e2e|bench)\//.test(file));

const needsBuild = !options['no-build'] && endToEnd.length > 0;
const built = !needsBuild || stage('build', () => runNode(['scripts/build.ts']));
if (inNode.length + endToEnd.length > 0) await compileTests();
if (inNode.length > 0) stage('Node', () => nodeTests(inNode, availableParallelism()));
for (const browser of inElements.length > 0 ? browsers : []) {
  browserStage(`elements in ${browser}`, browser, () => elementTests(inElements, browser));
}
if (built && endToEnd.length > 0) browserStage('end to end', 'chromium', () => nodeTests(endToEnd, 1));

console.log('\n== Summary');
for (const { name, outcome, note } of summary) console.log(`${name.padEnd(22)}${outcome.padEnd(9)}${note}`);
process.exitCode = summary.some(({ outcome }) => outcome === 'FAILED') ? 1 : 0;
