import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../../support/paths.js';
import { freePort, startProcess } from '../../support/processes.js';

const PREFIX = join(ROOT, '.cache/trino');
const HOME = join(PREFIX, 'opt/trino-server');
/** Loading every plugin would take minutes. `memory` holds the tests' own tables. */
const CONNECTORS = ['tpch', 'memory'];

function install() {
  if (existsSync(HOME)) return;
  const args = ['create', '-y', '-p', PREFIX, '--override-channels', '-c', 'conda-forge', 'trino-server=434'];
  execFileSync('micromamba', args, { stdio: 'inherit' });
}

/** conda-forge's Trino on loopback. `close` stops it, and removes its files. */
export async function startTrino() {
  install();
  const folder = mkdtempSync(join(tmpdir(), 'agent-sheet-trino-'));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  mkdirSync(join(folder, 'etc/catalog'), { recursive: true });
  for (const name of CONNECTORS) {
    cpSync(join(HOME, 'plugin', name), join(folder, 'plugin', name), { recursive: true, dereference: true });
    writeFileSync(join(folder, `etc/catalog/${name}.properties`), `connector.name=${name}\n`);
  }
  const settings = [
    'node.environment=test',
    'node.bind-ip=127.0.0.1',
    'node.internal-address=127.0.0.1',
    `http-server.http.port=${port}`,
    'http-server.log.enabled=false',
    `discovery.uri=${url}`,
    'plugin.dir=plugin',
  ];
  writeFileSync(join(folder, 'etc/config.properties'), settings.join('\n'));
  const java = [
    '-Xmx3G',
    '-Djdk.attach.allowAttachSelf=true',
    '-Dconfig=etc/config.properties',
    '-cp',
    join(HOME, 'lib/*'),
  ];
  const isReady = async () => (await (await fetch(`${url}/v1/info`)).json()).starting === false;
  const options = { cwd: folder, isReady, stopSignal: 'SIGKILL' };
  const stop = await startProcess(join(PREFIX, 'bin/java'), [...java, 'io.trino.server.TrinoServer'], options);
  return {
    url,
    async close() {
      await stop();
      rmSync(folder, { recursive: true });
    },
  };
}
