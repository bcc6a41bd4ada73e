import type { MetadataExtractor } from '@ai-sdk/openai-compatible';

type ReasoningDetail = { type?: string; index?: number; text?: string; summary?: string };

/** The parts of a streamed chunk that the SDK doesn't pass on. */
export interface Chunk {
  system_fingerprint?: string;
  choices?: { delta?: { reasoning?: string; reasoning_content?: string; reasoning_details?: ReasoningDetail[] } }[];
}

/** Keeps what a reply's reasoning needs in order to go back: the name of its field, and OpenRouter's details. */
export function reasoningExtractor(onChunk: (chunk: Chunk) => void): MetadataExtractor {
  return {
    extractMetadata: () => Promise.resolve(undefined),
    createStreamExtractor() {
      const kept: { reasoningField?: 'reasoning'; reasoning_details?: ReasoningDetail[] } = {};
      return {
        processChunk(chunk: Chunk) {
          onChunk(chunk);
          const delta = chunk.choices?.[0]?.delta;
          if (delta?.reasoning && !delta.reasoning_content) kept.reasoningField = 'reasoning';
          for (const detail of delta?.reasoning_details ?? []) addDetail((kept.reasoning_details ??= []), detail);
        },
        buildMetadata: () => (Object.keys(kept).length > 0 ? { openaiCompatible: kept } : undefined),
      };
    },
  };
}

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
export function withArgumentsAsText(response: Response): Response {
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
