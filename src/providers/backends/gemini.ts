import { createGoogle } from '@ai-sdk/google';
import type { Backend } from '../backend.js';
import { getJson } from '../connection.js';

interface ModelList {
  models: { name: string; supportedGenerationMethods?: string[] }[];
}

const CANNOT_THINK = /^(gemma|gemini-(1|2\.0))/;

/** Google's Gemini API, which caches prompts unasked. */
export const backend: Backend = {
  setUp: (connection, modelId) => ({
    model: createGoogle(connection)(modelId),
    takesPicturesInResults: true,
    options: {
      providerOptions: { google: CANNOT_THINK.test(modelId) ? {} : { thinkingConfig: { includeThoughts: true } } },
    },
  }),

  async listModels(connection) {
    const headers = { 'x-goog-api-key': connection.apiKey };
    const { models } = await getJson<ModelList>(connection, '/models?pageSize=1000', headers);
    return models
      .filter((model) => model.supportedGenerationMethods?.includes('generateContent') ?? true)
      .map(({ name }) => name.replace(/^models\//, ''));
  },
};
