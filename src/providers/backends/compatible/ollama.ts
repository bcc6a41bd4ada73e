// Ollama cuts a prompt that doesn't fit and reports success, so its context window has to be asked for.
import { roomForRequest } from '../../../agent/loop/context-window.js';
import type { Connection } from '../../backend.js';
import { getJson } from '../../connection.js';
import { readFault } from '../../fault.js';
import { compatiblePresets } from '../../base-url.js';

interface RunningModels {
  models: { name: string; context_length?: number }[];
}

/** The smallest of Ollama's defaults, which is what most computers get. */
const DEFAULT_CONTEXT_WINDOW = 4096;

/** Only these are asked: any other server would be sent requests that it doesn't know. */
const ollamaUrls = new Set([compatiblePresets.Ollama]);

/** Remembers a server whose reply bears Ollama's mark. */
export function recognizeOllama({ baseURL }: Connection, chunk: { system_fingerprint?: string }): void {
  if (chunk.system_fingerprint === 'fp_ollama') ollamaUrls.add(baseURL);
}

/** The tokens that Ollama gives a model, if the server is Ollama and says so. Only a loaded model has a window. */
export async function ollamaContextWindow(connection: Connection, modelId: string): Promise<number | undefined> {
  if (!ollamaUrls.has(connection.baseURL)) return undefined;
  const api = { ...connection, baseURL: connection.baseURL.replace(/\/v1$/, '/api') };
  const headers = { authorization: `Bearer ${connection.apiKey}` };
  const names = [modelId, `${modelId}:latest`].map((name) => name.toLowerCase());
  const running = async (): Promise<number | undefined> => {
    const { models } = await getJson<RunningModels>(api, '/ps', headers);
    return models.find(({ name }) => names.includes(name.toLowerCase()))?.context_length;
  };
  const load = async (): Promise<undefined> => {
    const body = JSON.stringify({ model: modelId, stream: false });
    await (await api.fetch(`${api.baseURL}/generate`, { method: 'POST', headers, body })).text();
  };
  // A proxy may pass on only /v1. If the server itself is at fault, the request that follows says how.
  try {
    return (await running()) ?? (await load().then(running));
  } catch (error) {
    if (readFault(error).named?.code === 'timeout') throw error;
    return undefined;
  }
}

/** Where Ollama doesn't tell its window, a count far below what was sent shows that it cut the prompt, and to what. */
export function ollamaCutTo({ baseURL }: Connection, sent: number, counted: number): number | undefined {
  const wasCut = ollamaUrls.has(baseURL) && sent > roomForRequest(DEFAULT_CONTEXT_WINDOW) && counted < sent * 0.6;
  return wasCut ? Math.max(counted, DEFAULT_CONTEXT_WINDOW) : undefined;
}
