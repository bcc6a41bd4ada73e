import { createOpenAICompatible, type MetadataExtractor } from '@ai-sdk/openai-compatible';
import type { Backend } from '../backend.js';
import { listOpenAiModels } from '../connection.js';

type ReasoningDetail = { type?: string; index?: number; text?: string; summary?: string };
interface Chunk {
  choices?: { delta?: { reasoning_details?: ReasoningDetail[] } }[];
}

/** Any server that speaks Chat Completions: Ollama, LM Studio, OpenRouter, DeepSeek, Groq and the like. */
export const backend: Backend = {
  setUp: (connection, modelId) => ({
    model: createOpenAICompatible({
      ...connection,
      fetch: async (input, init) => withArgumentsAsText(await connection.fetch(input, init)),
      name: 'compatible',
      includeUsage: true,
      metadataExtractor: reasoningDetails,
    })(modelId),
    messageReplay: ({ openaiCompatible }) => openaiCompatible && { openaiCompatible },
  }),

  listModels: listOpenAiModels,
};

/** OpenRouter needs its `reasoning_details` back, and the SDK drops them. */
const reasoningDetails: MetadataExtractor = {
  extractMetadata: () => Promise.resolve(undefined),
  createStreamExtractor() {
    const details: ReasoningDetail[] = [];
    return {
      processChunk(chunk) {
        for (const detail of (chunk as Chunk).choices?.[0]?.delta?.reasoning_details ?? []) addDetail(details, detail);
      },
      buildMetadata: () => (details.length > 0 ? { openaiCompatible: { reasoning_details: details } } : undefined),
    };
  },
};

/** A signature covers a whole text, so streamed fragments of one detail are joined again. */
function addDetail(details: ReasoningDetail[], detail: ReasoningDetail): void {
  const last = details.at(-1);
  const field = detail.type === 'reasoning.summary' ? 'summary' : 'text';
  if (!last || last.type !== detail.type || last.index !== detail.index || detail.type === 'reasoning.encrypted') {
    details.push({ ...detail });
    return;
  }
  const filled = Object.fromEntries(Object.entries(detail).filter(([, value]) => value));
  Object.assign(last, filled, { [field]: (last[field] ?? '') + (detail[field] ?? '') });
}

/** Some servers send a call's arguments as an object, where the protocol and the SDK want JSON text. */
function withArgumentsAsText(response: Response): Response {
  if (!response.ok || !response.body) return response;
  let unfinished = '';
  const mendLines = new TransformStream<string, string>({
    transform(text, output) {
      const lines = (unfinished + text).split('\n');
      unfinished = lines.pop() ?? '';
      for (const line of lines) output.enqueue(`${mendLine(line)}\n`);
    },
    flush: (output) => output.enqueue(unfinished),
  });
  const text = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(mendLines);
  return new Response(text.pipeThrough(new TextEncoderStream()), response);
}

function mendLine(line: string): string {
  if (!/^data:.*"arguments"\s*:\s*\{/.test(line)) return line;
  const asText = (key: string, value: unknown): unknown =>
    key === 'arguments' && typeof value === 'object' ? JSON.stringify(value) : value;
  return `data: ${JSON.stringify(JSON.parse(line.slice('data:'.length)), asText)}`;
}
