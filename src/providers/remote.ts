import { ChatError } from '../agent/loop/chat-error.js';
import type { ModelRequest, Reply } from '../agent/loop/messages.js';
import type { Backend, Connection, ModelSetup } from './backend.js';
import { loadBackend } from './backends/built-in.js';
import { callModel } from './call-model.js';
import { connect } from './connection.js';
import { explain, type Suspect } from './provider-errors.js';
import { remoteProviders, type RemoteKind } from './kinds.js';
import type { LanguageModel, ModelCallOptions, RemoteOptions } from './options.js';
import { DEFAULT_TIMEOUT_MS, withIdleTimeout, withTimeout } from './timeout.js';

/** Asks a built-in provider. */
export function askRemote(kind: RemoteKind, options: RemoteOptions, request: ModelRequest): Promise<Reply> {
  return withBackend(kind, options, request.signal, (backend, connection) => {
    const model = options.model?.trim() || remoteProviders[kind].model;
    if (!model) throw new ChatError('settings', 'No model is named.');
    return callModel(backend.setUp(connection, model), request, options);
  });
}

/** Asks a built-in provider which models it has. */
export function listRemoteModels(kind: RemoteKind, options: RemoteOptions, signal?: AbortSignal): Promise<string[]> {
  return withBackend(kind, options, signal, (backend, connection) => backend.listModels(connection));
}

/** Asks an AI SDK model that the host made. */
export function askLanguageModel(
  model: LanguageModel,
  options: ModelCallOptions,
  request: ModelRequest,
): Promise<Reply> {
  const { timeoutMs = DEFAULT_TIMEOUT_MS.local } = options;
  const own = model as ModelSetup['model'];
  const timed: ModelSetup['model'] = {
    provider: own.provider,
    modelId: own.modelId,
    async doStream(call) {
      const { stream } = await withTimeout(
        (abortSignal) => own.doStream({ ...call, abortSignal }),
        timeoutMs,
        call.abortSignal,
      );
      return { stream: withIdleTimeout(stream, timeoutMs) };
    },
  };
  return explained(callModel({ model: timed }, request, options), {}, request.signal);
}

async function withBackend<T>(
  kind: RemoteKind,
  options: RemoteOptions,
  signal: AbortSignal | undefined,
  use: (backend: Backend, connection: Connection) => Promise<T>,
): Promise<T> {
  const connection = connect(kind, options, signal);
  const backend = await loadBackend(kind);
  // This content type makes a browser send the preflight that a request for a reply needs.
  const headers = { ...options.headers, 'content-type': 'application/json' };
  const probe: Suspect['probe'] = (signal) => backend.listModels(connect(kind, { ...options, headers }, signal));
  return explained(use(backend, connection), { ...options, baseUrl: connection.baseURL, probe }, signal);
}

async function explained<T>(work: Promise<T>, suspect: Suspect, signal: AbortSignal | undefined): Promise<T> {
  try {
    return await work;
  } catch (error) {
    signal?.throwIfAborted();
    throw await explain(error, suspect);
  }
}
