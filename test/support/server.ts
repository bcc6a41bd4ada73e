import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { DIST } from './paths.js';

export interface ServeOptions {
  /** The folder served at `/`. By default the build, so the script tag's source is `/cdn/agent-sheet.js`. */
  root?: string;
  /** By exact path: a body, typed by the path's extension (HTML without one), or a handler. */
  routes?: Record<string, string | Uint8Array | RequestListener>;
  /** The Content-Security-Policy header. */
  csp?: string;
  /** More headers for every response. */
  headers?: Record<string, string>;
}

export interface TestServer {
  /** The origin, with no slash at the end. */
  url: string;
  /** The paths asked for so far. */
  requests: string[];
  close(): Promise<void>;
}

const CONTENT_TYPES: Partial<Record<string, string>> = {
  '': 'text/html; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.csv': 'text/csv',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Serves files and routes on a free loopback port. */
export async function serve({ root = DIST, routes, csp, headers }: ServeOptions = {}): Promise<TestServer> {
  const requests: string[] = [];
  // Browsers ask for an icon unprompted, and would log its absence as an error.
  const known: ServeOptions['routes'] = { '/favicon.ico': '', ...routes };
  const common = new Headers({ ...headers, ...(csp && { 'content-security-policy': csp }) });

  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? '/', 'http://localhost');
    const send = (body: string | Uint8Array): void => {
      response.writeHead(200, { 'content-type': CONTENT_TYPES[extname(pathname)] ?? 'application/octet-stream' });
      response.end(body);
    };
    requests.push(pathname);
    response.setHeaders(common);
    const route = pathname in known ? known[pathname] : undefined;
    const file = join(root, pathname, pathname.endsWith('/') ? 'index.html' : '');
    if (typeof route === 'function') route(request, response);
    else if (route !== undefined) send(route);
    else readFile(file).then(send, () => response.writeHead(404).end());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async close(): Promise<void> {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}
