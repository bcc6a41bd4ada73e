import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';
import { LOOPBACK } from '../adapters/bridge/protocol.js';
import { hasCode } from './record-folder.js';

const LOOPBACK_NAME = /^(?:localhost|.+\.localhost|127(?:\.\d{1,3}){3}|\[::1\])$/;
/** A page sends results of at most 16 KB, and its catalog. */
const BYTES_IN_PAGE_MESSAGE = 2 ** 20;
const MOST_SOCKETS = 256;

/** Loopback origins are allowed, and those that are listed. A page from disk or in a sandbox has none, and never is. */
export function allowsOrigin(origin: string, listed: readonly string[]): boolean {
  const url = URL.parse(origin);
  if (url?.origin !== origin || !/^https?:$/.test(url.protocol)) return false;
  return LOOPBACK_NAME.test(url.hostname) || listed.includes(origin);
}

/** False for a site whose name has been pointed at this computer. */
export function isForThisServer({ headers, socket }: IncomingMessage): boolean {
  return [LOOPBACK, 'localhost'].some((name) => headers.host === `${name}:${socket.localPort}`);
}

/** Listens on loopback alone. Resolves to the port, or to undefined if it is taken; 0 picks a free one. */
export async function listen(server: Server, port: number): Promise<number | undefined> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (hasCode(error, 'EADDRINUSE')) return undefined;
    throw error;
  }
}

/** A server that takes WebSockets from pages of admitted origins, and nothing else. */
export function createPageServer(
  admits: (origin: string) => boolean,
  welcome: (socket: WebSocket, origin: string) => void,
): Server {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: BYTES_IN_PAGE_MESSAGE });
  const server = createServer((_, response) => response.writeHead(426).end());
  server.maxConnections = MOST_SOCKETS;
  return server.on('upgrade', (request, stream, head) => {
    const { origin = '' } = request.headers;
    stream.on('error', () => stream.destroy());
    if (!isForThisServer(request) || !admits(origin))
      return void stream.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', () => stream.destroy());
    sockets.handleUpgrade(request, stream, head, (socket) => {
      socket.on('error', () => socket.terminate());
      welcome(socket, origin);
    });
  });
}
