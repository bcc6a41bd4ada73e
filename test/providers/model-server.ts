// A loopback server that answers in each provider's protocol from a script, and records what it was asked.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { frame, protocols, type Kind, type Scripted } from './wire.js';

export type Step =
  /** `cut` leaves out the events that finish the reply. `hang` also keeps the connection open. */
  | (Scripted & { cut?: boolean; hang?: boolean })
  | { status: number; body?: object | string; headers?: Record<string, string> }
  | { events: object[] }
  /** No response: the connection stays open, or is closed. */
  | { connection: 'silent' | 'dropped' };

export interface Recorded {
  path: string;
  headers: IncomingHttpHeaders;
  body: ReturnType<typeof JSON.parse>;
}

const specification = { specificationVersion: 'v4', provider: 'p', modelId: 'm' };
const modelList = {
  data: [{ id: 'model-a' }, { id: 'model-b' }],
  models: ['model-a', 'model-b'].map((id) => ({ id, name: `models/${id}`, specification })),
};

function kindAt(path: string): Kind {
  if (path.endsWith('/messages')) return 'anthropic';
  if (path.endsWith('/responses')) return 'openai';
  if (path.endsWith('/language-model')) return 'vercel';
  return path.endsWith('/chat/completions') ? 'openai-compatible' : 'gemini';
}

interface ServerOptions {
  cors?: boolean;
  /** A real server's rule. What it returns is the answer, in place of the script's next step. */
  rule?(request: Recorded): Step | undefined;
}

export async function startModelServer({ cors = true, rule }: ServerOptions = {}) {
  const requests: Recorded[] = [];
  let steps: Step[] = [];
  const server = createServer(async (request, response) => {
    if (cors) for (const what of ['allow-origin', 'expose-headers']) response.setHeader(`access-control-${what}`, '*');
    response.setHeader('access-control-allow-headers', request.headers['access-control-request-headers'] ?? '');
    if (request.method === 'OPTIONS' || request.method === 'HEAD') return void response.end();
    const path = request.url!;
    requests.push({ path, headers: request.headers, body: JSON.parse((await text(request)) || 'null') });
    const listing = request.method === 'GET' && !(steps[0] && 'status' in steps[0]);
    const step =
      rule?.(requests.at(-1)!) ?? (listing ? { status: 200, body: modelList } : (steps.shift() ?? { status: 418 }));
    if ('connection' in step) return void (step.connection === 'dropped' && response.destroy());
    if ('status' in step) {
      const headers = { 'content-type': 'application/json', 'retry-after-ms': '1', ...step.headers };
      const body = typeof step.body === 'string' ? step.body : JSON.stringify(step.body ?? {});
      return void response.writeHead(step.status, headers).end(body);
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    if ('events' in step) return void response.end(frame(step.events));
    const kind = kindAt(path);
    const events = protocols[kind](step);
    response.write(frame(step.cut || step.hang ? events.slice(0, kind === 'anthropic' ? -2 : -1) : events));
    if (!step.hang) response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    baseUrl: `${origin}/v1`,
    requests,
    /** Sets the next answers and forgets earlier requests. */
    script(...next: Step[]) {
      steps = next;
      requests.length = 0;
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
