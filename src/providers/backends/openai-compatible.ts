import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { Backend } from '../backend.js';
import { listOpenAiModels } from '../connection.js';
import { withFallbacks } from '../fallbacks.js';
import { ollamaContextWindow, ollamaCutTo, recognizeOllama } from './compatible/ollama.js';
import { fallbacks, withReasoningAsReceived, type ChatRequest } from './compatible/request.js';
import { reasoningExtractor, withArgumentsAsText } from './compatible/response.js';

/** Any server that speaks Chat Completions: Ollama, LM Studio, OpenRouter, DeepSeek, Groq and the like. */
export const backend: Backend = {
  setUp(connection, modelId) {
    const send = withFallbacks(connection, modelId, fallbacks);
    return {
      model: createOpenAICompatible({
        ...connection,
        fetch: async (input, init) => withArgumentsAsText(await send(input, init)),
        name: 'compatible',
        includeUsage: true,
        transformRequestBody: (body) => withReasoningAsReceived(body as ChatRequest),
        metadataExtractor: reasoningExtractor((chunk) => recognizeOllama(connection, chunk)),
      })(modelId),
      messageReplay: ({ openaiCompatible }) => openaiCompatible && { openaiCompatible },
      truncation: {
        contextWindow: () => ollamaContextWindow(connection, modelId),
        cutTo: (sent, counted) => ollamaCutTo(connection, sent, counted),
        remedy: 'Raise the context length in Ollama’s settings, or with OLLAMA_CONTEXT_LENGTH.',
      },
    };
  },

  listModels: listOpenAiModels,
};
