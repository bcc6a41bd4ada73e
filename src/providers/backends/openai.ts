import { createOpenAI } from '@ai-sdk/openai';
import type { Backend } from '../backend.js';
import { listOpenAiModels } from '../connection.js';

/** OpenAI's Responses API. Nothing is stored there, so reasoning is kept encrypted in the history. */
export const backend: Backend = {
  setUp: (connection, modelId) => ({
    model: createOpenAI(connection).responses(modelId),
    options: { providerOptions: { openai: { store: false, reasoningSummary: 'auto', promptCacheKey: 'agent-sheet' } } },
  }),

  listModels: listOpenAiModels,
};
