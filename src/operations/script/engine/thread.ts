import { Failure } from '../../../base/failure.js';
import type { Engine } from './bundled.js';
import { WORKER_NAME, type Order, type Report } from './messages.js';

/** A worker that runs one script. */
export interface Thread {
  ask(order: Order): Promise<Report>;
  end(): void;
}

function inNode({ worker: source }: Engine): Thread {
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  const worker = new Worker(source, { eval: true, execArgv: [], env: {} });
  return {
    ask: (order) =>
      new Promise((resolve, reject) => {
        worker.removeAllListeners('error').once('message', resolve).once('error', reject).postMessage(order);
      }),
    end: () => void worker.terminate(),
  };
}

/** Whether the engine is a file of its own on this origin, which a policy of `'self'` lets a worker load. */
function isLoadable(address: string | undefined): address is string {
  return address !== import.meta.url && address?.startsWith(`${location.origin}/`) === true;
}

function inBrowser({ worker: source, address }: Engine): Thread {
  const url = isLoadable(address) ? address : URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  const worker = new Worker(url, { name: WORKER_NAME, type: url === address ? 'module' : 'classic' });
  const refusal = "Scripts can't run here, since the page's policy allows no worker. Use the other tools.";
  return {
    ask: (order) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }): void => resolve(data as Report);
        worker.onerror = ({ message }): void => reject(new Failure('unsupported', message ?? refusal));
        worker.postMessage(order);
      }),
    end() {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

export function startThread(engine: Engine): Thread {
  return typeof globalThis.process?.getBuiltinModule === 'function' ? inNode(engine) : inBrowser(engine);
}
