import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, join, resolve } from 'node:path';
import { ROOT } from '../support/paths.js';

const scratch = mkdtempSync(join(tmpdir(), 'agent-sheet-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** A folder outside the checkout, where commands see none of its packages or settings. */
export class Project {
  constructor(
    readonly folder: string,
    private readonly programs: string[] = [],
  ) {}

  /** Runs a command to its end. */
  attempt(program: string, ...args: string[]) {
    const own = /^(npm_(?!config_)|npm_config_local_prefix$|NODE_TEST_|AGENT_SHEET_)/;
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !own.test(name)));
    const outside = env.PATH!.split(delimiter).filter((path) => !path.includes(join('node_modules', '.bin')));
    env.PATH = [...this.programs, ...outside].join(delimiter);
    const { status, stdout, stderr, error } = spawnSync(program, args, { cwd: this.folder, env, encoding: 'utf8' });
    return { passed: status === 0, stdout, output: error?.message ?? stdout + stderr };
  }

  /** Runs a command that must succeed, and gives what it printed. */
  run(program: string, ...args: string[]): string {
    const { passed, stdout, output } = this.attempt(program, ...args);
    assert.ok(passed, `${program} ${args.join(' ')}\n${output}`);
    return stdout;
  }

  install(...args: string[]): void {
    this.run('npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', '--loglevel=error', ...args);
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export function emptyProject(name: string): Project {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  return new Project(folder);
}

/** `programs` are folders that go in front on PATH. */
export function copyOfExample(name: string, programs?: string[]): Project {
  const folder = join(scratch, name);
  const filter = (path: string) => !['node_modules', 'dist'].includes(basename(path));
  cpSync(join(ROOT, 'demo', name), folder, { recursive: true, filter });
  return new Project(folder, programs);
}

/** The path of what `npm pack` makes of the checkout, unless AGENT_SHEET_TARBALL names one that is packed already. */
export function tarball(): string {
  if (process.env.AGENT_SHEET_TARBALL) return resolve(process.env.AGENT_SHEET_TARBALL);
  const packed = () => readdirSync(scratch).find((file) => file.endsWith('.tgz'));
  if (!packed()) new Project(ROOT).run('npm', 'pack', '--pack-destination', scratch);
  return join(scratch, packed()!);
}
