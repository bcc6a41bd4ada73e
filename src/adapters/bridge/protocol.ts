// What a page and the `agent-sheet` command say to each other over a loopback WebSocket.
import * as v from 'valibot';
import type { OpResult } from '../../base/failure.js';

export const PROTOCOL_VERSION = 1;
/** Where a page asks which bridges are running. */
export const DEFAULT_PORT = 47_800;
export const LOOPBACK = '127.0.0.1';
export const SHORTEST_TOKEN = 32;
const LONGEST_CLIENT_NAME = 60;
/** WebSocket close codes after which trying again would be no use. */
export const CLOSE = { badMessage: 4000, badProof: 4001, otherVersion: 4002 } as const;

/** Control and format characters could make a name look like another, or rewrite a terminal's lines. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** Text from the other side, as it is safe to show on one line. */
export function oneLine(text: string): string {
  return text.replace(INVISIBLE, ' ').replace(/\s+/g, ' ').trim();
}

export function toClientName(declared: string): string {
  return oneLine(oneLine(declared).slice(0, LONGEST_CLIENT_NAME)) || 'MCP client';
}

const id = v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/));
const secret = v.pipe(v.string(), v.regex(/^[\da-f]{64}$/));
const client = v.pipe(v.string(), v.transform(toClientName));
const message = <const Type extends string, Fields extends v.ObjectEntries>(
  type: Type,
  fields: Fields,
): v.ObjectSchema<Fields & { type: v.LiteralSchema<Type, undefined> }, undefined> =>
  v.object({ ...fields, type: v.literal(type) });

const tool = v.object({
  name: id,
  title: v.string(),
  description: v.string(),
  inputSchema: v.looseObject({ type: v.literal('object') }),
  annotations: v.looseObject({ readOnlyHint: v.boolean() }),
});
const guide = v.object({
  uri: v.string(),
  name: v.string(),
  description: v.string(),
  mimeType: v.string(),
  text: v.string(),
});
const catalog = v.object({ tools: v.array(tool), guides: v.array(guide) });
const result = v.custom<OpResult>((value) => v.is(v.object({ ok: v.boolean() }), value));

const bridgeMessage = v.variant('type', [
  /** Asks the person to allow a client. */
  message('pair', { client }),
  message('prove', { client, nonce: secret, proof: secret }),
  /** The credential was revoked with the command. */
  message('forget', {}),
  /** A call sent again keeps its `id`. Past `expiresAt` nobody waits for it any more. */
  message('call', { id, tool: v.string(), input: v.optional(v.unknown()), expiresAt: v.number() }),
  message('cancel', { id }),
]);

const pageMessage = v.variant('type', [
  /** `session` outlasts a reload; `instance` names one workbook in memory, and doesn't. */
  message('hello', { version: v.number(), session: id, instance: id, nonce: secret }),
  message('granted', { token: secret }),
  message('refused', { reason: v.string() }),
  message('proof', { proof: secret }),
  /** The page has no credential that fits the bridge's proof. */
  message('unknown', {}),
  message('revoked', {}),
  message('catalog', catalog.entries),
  message('title', { title: v.string() }),
  message('result', { id, result }),
]);

const directoryMessage = v.object({
  ports: v.pipe(v.array(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(65_535))), v.maxLength(64)),
});

export type BridgeMessage = v.InferOutput<typeof bridgeMessage>;
export type PageMessage = v.InferOutput<typeof pageMessage>;
export type CallMessage = Extract<BridgeMessage, { type: 'call' }>;
export type Hello = Extract<PageMessage, { type: 'hello' }>;
/** The tools and guides of one grid. */
export type Catalog = v.InferOutput<typeof catalog>;

/** Makes a reader of JSON text, which gives undefined for whatever doesn't fit the schema. */
export function jsonReader<Value>(schema: v.GenericSchema<unknown, Value>): (text: unknown) => Value | undefined {
  const fromText = v.pipe(v.string(), v.parseJson(), schema);
  return (text) => {
    const parsed = v.safeParse(fromText, text);
    return parsed.success ? parsed.output : undefined;
  };
}

export const readBridgeMessage = jsonReader(bridgeMessage);
export const readPageMessage = jsonReader(pageMessage);
export const readDirectoryMessage = jsonReader(directoryMessage);
