import * as v from 'valibot';
import { fail, toOpError, unwrap, type OpError, type OpResult } from '../base/failure.js';
import { parseInput } from '../operations/input/parse.js';
import { isRecord } from '../operations/input/lenient.js';
import { quote } from '../values/names.js';
import { SCHEMA_VERSION, type AgentSession } from './session.js';

/** One call, in a form that can cross any transport. */
export interface AgentEnvelope {
  readonly schemaVersion: number;
  readonly tableId: string;
  readonly key: string;
  readonly args?: unknown;
  readonly expectedRevision?: number;
  readonly idempotencyKey?: string;
}

const envelopeSchema = v.strictObject({
  schemaVersion: v.number(),
  tableId: v.string(),
  key: v.string(),
  args: v.optional(v.unknown()),
  expectedRevision: v.optional(v.number()),
  idempotencyKey: v.optional(v.string()),
});

/** Checks an envelope, given as an object or as JSON text. */
export function parseEnvelope(input: unknown): { ok: true; value: AgentEnvelope } | OpError {
  try {
    const envelope = parseInput(envelopeSchema, input);
    const { schemaVersion } = envelope;
    if (schemaVersion !== SCHEMA_VERSION)
      fail('unsupported', `The envelope has version ${schemaVersion}; this grid reads version ${SCHEMA_VERSION}.`);
    return { ok: true, value: envelope };
  } catch (thrown) {
    return toOpError(thrown);
  }
}

/** Checks an envelope and runs its call. It also takes what `parseEnvelope` gave. Never rejects. */
export async function executeEnvelope(session: AgentSession, input: unknown, signal?: AbortSignal): Promise<OpResult> {
  try {
    const envelope = isRecord(input) && 'ok' in input ? unwrap(input as unknown as OpResult) : input;
    const { tableId, key, args, expectedRevision, idempotencyKey } = unwrap(parseEnvelope(envelope));
    if (tableId !== session.tableId)
      fail('not_found', `The envelope is for the table ${quote(tableId)}, and this is ${quote(session.tableId)}.`);
    return await session.execute(key, args, expectedRevision, idempotencyKey, signal);
  } catch (thrown) {
    return toOpError(thrown);
  }
}
