import * as v from 'valibot';
import { Failure, fail, toOpError, type ErrorCode, type OpError } from '../base/failure.js';
import { quote } from '../values/names.js';
import { readBody } from './read-body.js';
import { callSchema, type SourceCall } from './request-schemas.js';
import type { ScanRequest, TableSource } from './source.js';
import { createSqlSource, type SqlOptions } from './sql/sql-source.js';
import type { TableDefinition } from './sql/table-definition.js';

/** What a request wants to do. */
export interface Access {
  readonly table: string;
  readonly action: 'read' | 'write';
}

export interface SqlHandlerOptions extends SqlOptions {
  /** All that is served, by the name that the page uses. */
  readonly tables: Readonly<Record<string, TableDefinition>>;
  /** Only `true` allows a request. There is no default, as that would publish the tables. */
  readonly authorize: (request: Request, access: Access) => boolean | Promise<boolean>;
  /** The largest request body. The default is 8 MB. */
  readonly maxBytes?: number;
  /** Hears the database's own errors. The page isn't told their text, which can name hosts, users and other columns. */
  readonly onError?: (error: unknown) => void;
}

const DEFAULT_MAX_BYTES = 8_000_000;
const WRITES: readonly SourceCall['method'][] = ['write', 'reserve', 'copy'];
const STATUS: Partial<Record<ErrorCode, number>> = {
  denied: 403,
  read_only: 403,
  not_found: 404,
  conflict: 409,
  internal: 502,
};

async function readCall(request: Request, maxBytes: number): Promise<SourceCall> {
  // Another site can't send this type without a preflight, so it can't ride on the person's cookies.
  if (request.method !== 'POST' || !request.headers.get('content-type')?.startsWith('application/json'))
    fail('invalid_argument', 'Send a POST of application/json.');
  const text = await readBody(request, maxBytes);
  if (text === undefined) fail('limit_exceeded', `The request is larger than ${maxBytes} bytes. Change fewer rows.`);
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), callSchema), text);
  return parsed.success ? parsed.output : fail('invalid_argument', v.summarize(parsed.issues).slice(0, 400));
}

/** The endpoint for `createHttpSource`, as a function from a `Request` to a `Response`. */
export function createSqlHandler(options: SqlHandlerOptions): (request: Request) => Promise<Response> {
  const { tables, authorize, maxBytes = DEFAULT_MAX_BYTES, onError = console.error } = options;
  if (typeof authorize !== 'function')
    throw new TypeError('createSqlHandler needs an authorize function, or anyone could read the tables.');
  const sources = new Map<string, TableSource>(
    Object.entries(tables).map(([name, table]) => [name, createSqlSource({ ...options, name, table })]),
  );

  function errorOf(thrown: unknown): OpError {
    if (thrown instanceof Failure) return toOpError(thrown);
    onError(thrown);
    const message = "The database is down or couldn't answer; the server's log says why. Try again when it is back.";
    return toOpError(new Failure('internal', message));
  }

  /** A line of JSON for each batch of rows, read as the page takes them. The last line says how it ended. */
  function streamOf(source: TableSource, request: ScanRequest, signal: AbortSignal): ReadableStream<Uint8Array> {
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    const writer = writable.getWriter();
    const send = (line: object): Promise<void> =>
      writer
        .write(new TextEncoder().encode(`${JSON.stringify(line)}\n`))
        .catch(() => fail('cancelled', 'The page stopped reading.'));
    const scanning = source.scan?.(request, send, signal) ?? fail('unsupported', "The table can't be exported.");
    scanning
      .then(() => ({ ok: true }), errorOf)
      .then(send)
      .then(() => writer.close())
      // Nobody is left to tell.
      .catch(() => undefined);
    return readable;
  }

  async function answer(request: Request): Promise<unknown> {
    const call = await readCall(request, maxBytes);
    const { table } = call;
    const may = async (action: Access['action']): Promise<boolean> =>
      (await authorize(request, { table, action })) === true;
    // A write answers with the rows, so it takes the right to read them too.
    if (!(await may('read')) || (WRITES.includes(call.method) && !(await may('write'))))
      fail('denied', `The server doesn't allow this on ${quote(table)}. Sign in, or ask for access.`);
    const source = sources.get(table) ?? fail('not_found', `The server has no table ${quote(table)}.`);
    const refuse = (): never => fail('read_only', `The table ${quote(table)} is read-only.`);
    switch (call.method) {
      case 'describe': {
        const info = await source.describe();
        const isReadOnly = info.writable.length === 0 && !info.writableRows;
        return isReadOnly || (await may('write')) ? info : { ...info, writable: [], writableRows: undefined };
      }
      case 'rows':
        return source.rows(call.request, request.signal);
      case 'query':
        return source.query(call.request, request.signal);
      case 'scan':
        return streamOf(source, call.request, request.signal);
      case 'write':
        return source.write?.(call.request) ?? refuse();
      case 'reserve':
        return source.reserve?.(call.request) ?? refuse();
      case 'copy':
        return source.copy?.(call.request) ?? refuse();
    }
  }

  return async (request) => {
    const headers = { 'cache-control': 'no-store' };
    try {
      const value = await answer(request);
      return value instanceof ReadableStream
        ? new Response(value, { headers: { ...headers, 'content-type': 'application/x-ndjson' } })
        : Response.json({ ok: true, value }, { headers });
    } catch (thrown) {
      const error = errorOf(thrown);
      return Response.json(error, { headers, status: STATUS[error.code] ?? 400 });
    }
  };
}
