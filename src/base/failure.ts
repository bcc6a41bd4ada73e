import { sharedByCopies } from './copies.js';

export type ErrorCode =
  | 'invalid_argument'
  | 'not_found'
  | 'validation_failed'
  | 'read_only'
  | 'denied'
  | 'revision_mismatch'
  | 'idempotency_mismatch'
  | 'conflict'
  | 'history_blocked'
  | 'limit_exceeded'
  | 'rate_limited'
  | 'cancelled'
  | 'unsupported'
  | 'internal';

export interface OpError {
  ok: false;
  code: ErrorCode;
  message: string;
  details?: unknown;
}

/** What every public call answers. Nothing throws across that boundary. */
export type OpResult<T = unknown> = { ok: true; value: T; revision: number } | OpError;

class OwnFailure extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details?: unknown,
  ) {
    super(message);
  }
}

/** A refusal on its way to the boundary, where it becomes an {@link OpError}. */
export type Failure = OwnFailure;
export const Failure = sharedByCopies('Failure', OwnFailure);

/** Refuses the running call. The message names the cause and says what to do next. */
export function fail(code: ErrorCode, message: string, details?: unknown): never {
  throw new Failure(code, message, details);
}

/** Turns anything thrown into a result. What isn't a {@link Failure} or an abort is `internal`. */
export function toOpError(thrown: unknown): OpError {
  if (thrown instanceof Failure) {
    const { code, message, details } = thrown;
    return details === undefined ? { ok: false, code, message } : { ok: false, code, message, details };
  }
  if (thrown instanceof Error && thrown.name === 'AbortError') {
    return { ok: false, code: 'cancelled', message: 'The call was cancelled, and nothing changed.' };
  }
  return { ok: false, code: 'internal', message: thrown instanceof Error ? thrown.message : String(thrown) };
}

/** What some work gives, or nothing if it is refused. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof Failure) return undefined;
    throw thrown;
  }
}

/** The value of a result; a failed one is thrown again. */
export function unwrap<T>(result: { ok: true; value: T } | OpError): T {
  return result.ok ? result.value : fail(result.code, result.message, result.details);
}
