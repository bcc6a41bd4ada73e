import { spawnSync } from 'node:child_process';

/** Runs a program in this terminal, and tells whether it succeeded. */
export function run(program: string, args: string[], env: NodeJS.ProcessEnv = {}): boolean {
  return spawnSync(program, args, { stdio: 'inherit', env: { ...process.env, ...env } }).status === 0;
}

/** Runs Node with TypeScript imports switched on. */
export function runNode(args: string[], env?: NodeJS.ProcessEnv): boolean {
  return run(process.execPath, ['--import', 'tsx', ...args], env);
}
