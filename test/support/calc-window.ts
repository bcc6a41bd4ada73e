// LibreOffice Calc on a virtual display, worked with real keys.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { SOFFICE } from './libreoffice.js';

const setting = (path, name, value) =>
  `<item oor:path="/org.openoffice.${path}"><prop oor:name="${name}"><value>${value}</value></prop></item>`;

/** No greetings, and no questions before saving or pasting. */
const SETTINGS = `<?xml version="1.0"?><oor:items xmlns:oor="http://openoffice.org/2001/registry">${[
  setting('Office.Common/Misc', 'ShowTipOfTheDay', false),
  setting('Office.Common/Misc', 'FirstRun', false),
  setting('Office.Common/Save/Document', 'WarnAlienFormat', false),
  setting('Office.Calc/Input', 'ReplaceCellsWarning', false),
  setting('Setup/Product', 'ooSetupLastVersion', '99.0'),
].join('')}</oor:items>`;

/** The first answer of `ask` that is something. */
export async function eventually(what, ask) {
  for (const end = Date.now() + 90_000; Date.now() < end; await pause(200)) {
    const answer = await ask().catch(() => undefined);
    if (answer) return answer;
  }
  throw new Error(`Waited in vain for ${what}.`);
}

/** Opens an XLSX file in Calc. */
export async function openInCalc(xlsx, display) {
  const folder = mkdtempSync(join(tmpdir(), 'agent-sheet-'));
  const file = join(folder, 'book.xlsx');
  mkdirSync(join(folder, 'user'));
  writeFileSync(join(folder, 'user', 'registrymodifications.xcu'), SETTINGS);
  writeFileSync(file, xlsx);
  const env = { ...process.env, DISPLAY: display, LC_ALL: 'en_US.UTF-8', SAL_USE_VCLPLUGIN: 'gen' };
  const args = [`-env:UserInstallation=${pathToFileURL(folder)}`, '--nologo', '--norestore', file];
  // The command is a script that starts the program, so they are stopped as a group.
  const calc = spawn(SOFFICE, args, { env, stdio: 'ignore', detached: true });
  const run = async (command, ...rest) => (await promisify(execFile)(command, rest, { env, timeout: 10_000 })).stdout;
  const windowNamed = (name) =>
    eventually(name, async () => (await run('xdotool', 'search', '--onlyvisible', '--name', name)).trim());
  const press = (window, ...keys) =>
    run('xdotool', 'windowfocus', '--sync', window, 'sleep', '0.5', 'key', '--delay', '200', ...keys);
  const clipboard = (type) => run('xclip', '-selection', 'clipboard', '-o', '-t', type);
  const main = await windowNamed('book.xlsx - LibreOffice Calc');
  return {
    /** Copies the used cells, which hold `sample`. */
    copyAll: (sample) =>
      eventually('Calc to copy', async () => {
        await press(main, 'ctrl+Home', 'ctrl+shift+End', 'ctrl+c');
        const html = await clipboard('text/html');
        return html.includes('LibreOffice') && html.includes(sample) && html;
      }),
    /** Pastes into the second sheet, and gives the saved file. */
    async pasteAndSave() {
      const before = statSync(file).mtimeMs;
      await press(main, 'ctrl+Next', 'ctrl+v');
      await press(await windowNamed('Import Options'), 'Return');
      await eventually('Calc to save', async () => {
        await press(main, 'ctrl+s');
        await pause(2000);
        return statSync(file).mtimeMs > before;
      });
      return readFileSync(file);
    },
    async close() {
      process.kill(-calc.pid, 'SIGKILL');
      await once(calc, 'exit');
      rmSync(folder, { recursive: true });
    },
  };
}
