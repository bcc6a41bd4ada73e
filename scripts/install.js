// Installs the locked dependencies of a package (this one, or the folder given) unless they are in place.
// It runs before anything is installed, so it is plain JavaScript on Node's own modules.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const folder = process.argv[2] ?? '.';
const installedList = join(folder, 'node_modules/.package-lock.json');
const packagesIn = (file) => JSON.parse(readFileSync(file, 'utf8')).packages;

function isStale() {
  const installed = packagesIn(installedList);
  return Object.entries(packagesIn(join(folder, 'package-lock.json'))).some(
    ([path, { version, optional }]) => path !== '' && !optional && installed[path]?.version !== version,
  );
}

function npm(command) {
  // Without --ignore-scripts, `prepare` would build the package a second time.
  const flags = '--include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
  process.exitCode = spawnSync(`npm ${command} ${flags}`, { cwd: folder, shell: true, stdio: 'inherit' }).status ?? 1;
}

if (!existsSync(installedList)) npm('ci');
else if (isStale()) npm('install --no-save');
