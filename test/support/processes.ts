import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a server, waits until `isReady` says so, and gives the function that stops it. */
export async function startProcess(command, args, { isReady, stopSignal, ...options }) {
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log = (log + text).slice(-4000)));
  const kill = () => child.kill(stopSignal);
  process.on('exit', kill);
  const ended = once(child, 'exit');
  while (!(await isReady().catch(() => false))) {
    if (child.exitCode !== null || child.signalCode !== null) throw new Error(`${command} didn't start:\n${log}`);
    await pause(200);
  }
  return async () => {
    kill();
    await ended;
    process.off('exit', kill);
  };
}

/** Starts a virtual X display. Its `name` is the value for `DISPLAY`. */
export async function startDisplay() {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x1024x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const stop = () => server.kill();
  process.on('exit', stop);
  const [number] = await once(server.stdout, 'data');
  return { name: `:${String(number).trim()}`, stop };
}
