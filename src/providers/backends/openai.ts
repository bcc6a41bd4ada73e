import { createOpenAI } from '@ai-sdk/openai';
import type { Backend } from '../backend.js';
import { listOpenAiModels } from '../connection.js';
import { withFallbacks, type Fallback } from '../fallbacks.js';

/** Only verified organisations get summaries of the reasoning. */
const withoutSummary: Fallback<{ reasoning?: { summary?: string } }> = {
  refusal: /reasoning\.summary|reasoning summaries/,
  apply: (body) => delete body.reasoning?.summary,
};

/** OpenAI's Responses API. Nothing is stored there, so reasoning is kept encrypted in the history. */
export const backend: Backend = {
  setUp: (connection, modelId) => ({
    model: createOpenAI({ ...connection, fetch: withFallbacks(connection, modelId, [withoutSummary]) }).responses(
      modelId,
    ),
    takesPicturesInResults: true,
    options: { providerOptions: { openai: { store: false, reasoningSummary: 'auto', promptCacheKey: 'agent-sheet' } } },
  }),

  listModels: listOpenAiModels,
};
