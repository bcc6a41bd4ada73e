import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { freePort, startProcess } from '../../support/processes.js';

const VERSIONS = '/usr/lib/postgresql';

function installedPrograms() {
  if (!existsSync(VERSIONS)) {
    execFileSync('apt-get', ['update'], { stdio: 'inherit' });
    execFileSync('apt-get', ['install', '-y', 'postgresql'], { stdio: 'inherit' });
  }
  return join(VERSIONS, String(Math.max(...readdirSync(VERSIONS).map(Number))), 'bin');
}

/** PostgreSQL refuses to run as root. */
function account() {
  const idOf = (flag) => Number(execFileSync('id', [flag, 'postgres']));
  return process.getuid() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : {};
}

/** Debian's PostgreSQL on loopback, with an empty database. `stop` and `start` make an outage; `close` ends it all. */
export async function startPostgres() {
  const programs = installedPrograms();
  const data = mkdtempSync(join(tmpdir(), 'agent-sheet-postgres-'));
  const owner = { ...account(), cwd: data };
  if (owner.uid) chownSync(data, owner.uid, owner.gid);
  execFileSync(
    join(programs, 'initdb'),
    ['-D', data, '-U', 'test', '-A', 'trust', '-E', 'UTF8', '--no-locale', '-N'],
    owner,
  );
  const port = await freePort();
  const pool = new pg.Pool({ host: '127.0.0.1', port, user: 'test', database: 'postgres' });
  // Idle connections end with the server.
  pool.on('error', () => undefined);
  let stop;
  async function start() {
    const args = ['-D', data, '-h', '127.0.0.1', '-p', String(port), '-k', ''];
    const isReady = () => pool.query('select 1');
    stop = await startProcess(join(programs, 'postgres'), args, { ...owner, isReady, stopSignal: 'SIGQUIT' });
  }
  await start();
  return {
    pool,
    start,
    stop: () => stop(),
    async close() {
      await pool.end();
      await stop();
      rmSync(data, { recursive: true });
    },
  };
}
