import { randomBytes } from 'node:crypto';
import { open } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { LOOPBACK } from '../../adapters/bridge/protocol.js';
import { fail, toOpError } from '../../base/failure.js';
import { isForThisServer, listen } from '../loopback.js';
import type { CliSettings } from '../settings.js';
import { DiskFile, versionOf } from '../files/disk-file.js';

/** The first that is free. Pairings and the chat's keys belong to an origin, so the port should be the same each time. */
const USUAL_PORTS = Array.from({ length: 20 }, (_, index) => 47_810 + index);

const HEADERS = new Headers({
  // The chat may call whichever provider the person sets.
  'content-security-policy':
    "default-src 'self'; connect-src * ws:; img-src 'self' data: blob:; frame-ancestors 'none'",
  'cache-control': 'no-store',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
});

function pageFor(attributes: Record<string, string | undefined>): string {
  const escaped = (text: string): string => text.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  const written = Object.entries(attributes).flatMap(([name, value]) => (value ? `${name}="${escaped(value)}"` : []));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<script src="page.js" defer></script>
<agent-sheet-file ${written.join(' ')}></agent-sheet-file>
</html>`;
}

async function sendFile(response: ServerResponse, path: string, type: string): Promise<void> {
  const file = await open(path);
  const { size } = await file.stat();
  await pipeline(file.createReadStream(), response.writeHead(200, { 'content-type': type, 'content-length': size }));
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

/** Serves the page that edits a file, and resolves to its address. That holds a secret, as other users can reach loopback. */
export async function serveFile(
  path: string,
  settings: CliSettings,
  { script, port }: { script: string; port?: number },
): Promise<string> {
  const file = await DiskFile.at(path);
  const root = `/${randomBytes(24).toString('base64url')}/`;
  const src = encodeURIComponent(file.name);

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, headers, url = '' } = request;
    const isOwnPage = (headers.origin ?? `http://${headers.host}`) === `http://${headers.host}`;
    if (!isForThisServer(request) || !isOwnPage || !url.startsWith(root)) return void response.writeHead(403).end();
    const route = `${method} ${decodeURIComponent(url.slice(root.length).split('?')[0])}`;
    if (route === 'GET page.js') return sendFile(response, script, 'text/javascript; charset=utf-8');
    if (route === `GET ${file.name}`) return sendFile(response, file.path, 'application/octet-stream');
    if (route === `PUT ${file.name}`) {
      const outcome = await file.save(request, headers['if-match'] ?? '');
      return sendJson(response, 'changedTo' in outcome ? 412 : 200, outcome);
    }
    if (route !== 'GET ') return void response.writeHead(404).end();
    const { name, format } = file;
    const page = pageFor({
      name,
      src,
      format,
      version: await versionOf(file.path),
      port: String(settings.port),
      token: settings.token,
    });
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
  }

  const server = createServer((request, response) => {
    respond(request, response.setHeaders(HEADERS)).catch((error: unknown) =>
      response.headersSent ? response.destroy() : sendJson(response, 500, toOpError(error)),
    );
  });
  for (const candidate of port === undefined ? USUAL_PORTS : [port])
    if (await listen(server, candidate)) return `http://${LOOPBACK}:${candidate}${root}`;
  return fail('conflict', `Port ${port ?? USUAL_PORTS[0]} is taken. Choose another with --http-port.`);
}
