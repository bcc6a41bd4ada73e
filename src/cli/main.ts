#!/usr/bin/env node
import { constants } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { VERSION } from '../adapters/version.js';
import { fail } from '../base/failure.js';
import { quote } from '../values/names.js';
import { readSettings, toPort } from './settings.js';

const HELP = `Usage: agent-sheet <command> [options]

  mcp                   Serve the grids that are open in a browser to an MCP host, over stdio
    --name NAME         The name that the grid shows, in place of the host's own
    --session ID        Use only this grid
    --origin URL        Also allow pages of this site; may be repeated
  mcp --files FOLDER    Serve the files in a folder instead, with no browser
  run RECIPE.json IN    Run a recipe on a file
    -o, --output OUT    Save the result here, as XLSX, CSV or TSV
    --locale LOCALE     How IN writes numbers and dates, if it is text
  pair --list           Show which clients have access
  pair --revoke NAME    Take a client's access away; with --origin, only there
  pair --name NAME      Pair ahead of time, or replace a credential; takes --session and --origin
  sessions              Show the connected grids
  open FILE             Edit a CSV, TSV or XLSX file in the browser
    --http-port PORT    Serve the page on this port
    --no-browser        Only print the page's address

  --port PORT           Where pages look for bridges (AGENT_SHEET_PORT)
  --config-dir FOLDER   Where pairings are kept (AGENT_SHEET_CONFIG_DIR)
  --help, --version`;

const text = { type: 'string' } as const;
const flag = { type: 'boolean' } as const;
const COMMON = { port: text, 'config-dir': text };
const CLIENT = { ...COMMON, name: text, session: text, origin: { type: 'string', multiple: true } } as const;

/** Each resolves, when its work is over, to what there is to print. They load their code as they start. */
const COMMANDS: Record<string, (args: string[]) => Promise<string | undefined>> = {
  async mcp(args) {
    const { values } = parseArgs({ args, options: { ...CLIENT, files: text } });
    if (values.files === undefined) await (await import('./mcp-server.js')).serveMcp(readSettings(values), values);
    else await (await import('./files/files-server.js')).serveFiles(values.files);
    return undefined;
  },

  async run(args) {
    const options = { output: { ...text, short: 'o' }, locale: text };
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const { output, locale } = values;
    if (positionals.length !== 2 || !output)
      fail(
        'invalid_argument',
        'run takes a recipe, a file and an output: agent-sheet run recipe.json in.xlsx -o out.xlsx',
      );
    const { runRecipeOnFile } = await import('./files/run.js');
    return runRecipeOnFile(positionals[0], positionals[1], output, { locale });
  },

  async pair(args) {
    const { values } = parseArgs({ args, options: { ...CLIENT, list: flag, revoke: text } });
    const { list, revoke, name, session } = values;
    if ([list, revoke, name].filter(Boolean).length !== 1)
      fail('invalid_argument', 'pair takes one of --list, --revoke NAME and --name NAME.');
    const { listPairings, pairClient, revokePairings } = await import('./pair.js');
    const settings = readSettings(values);
    if (name) return pairClient(settings, name, session);
    return revoke ? revokePairings(settings, revoke) : listPairings(settings);
  },

  async sessions(args) {
    const { listSessions } = await import('./sessions.js');
    return listSessions(readSettings(parseArgs({ args, options: COMMON }).values));
  },

  async open(args) {
    const options = { ...COMMON, 'http-port': text, 'no-browser': flag };
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    if (positionals.length !== 1) fail('invalid_argument', 'open takes one file: agent-sheet open sales.csv');
    const { serveFile } = await import('./open/file-server.js');
    const url = await serveFile(positionals[0], readSettings(values), {
      script: join(dirname(fileURLToPath(import.meta.url)), 'cdn', 'agent-sheet.classic.js'),
      port: values['http-port'] === undefined ? undefined : toPort(values['http-port'], '--http-port'),
    });
    console.log(url);
    console.error('Saving works while this command runs. Press Ctrl+C to stop.');
    if (!values['no-browser']) await (await import('open')).default(url).catch(console.error);
    return new Promise(() => undefined);
  },
};

async function run([command = '--help', ...args]: string[]): Promise<string | undefined> {
  if ([command, ...args].some((arg) => arg === '--help' || arg === '-h')) return HELP;
  if (command === '--version') return VERSION;
  if (!Object.hasOwn(COMMANDS, command)) fail('invalid_argument', `There is no command ${quote(command)}.\n\n${HELP}`);
  return COMMANDS[command](args);
}

/** Exits once the text is out, since a bridge's sockets would keep the process alive. */
function exit(code: number, stream: NodeJS.WriteStream, output?: string): void {
  stream.write(output === undefined ? '' : `${output}\n`, () => process.exit(code));
}

// By default a signal would end the process without its exit handlers.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
  process.on(signal, () => process.exit(128 + constants.signals[signal]));

run(process.argv.slice(2)).then(
  (output) => exit(0, process.stdout, output),
  (error: Error) => exit(1, process.stderr, `agent-sheet: ${error.message}`),
);
