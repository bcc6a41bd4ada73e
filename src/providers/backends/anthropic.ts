import { createAnthropic } from '@ai-sdk/anthropic';
import { getModelCapabilities } from '@ai-sdk/anthropic/internal';
import type { Backend } from '../backend.js';
import { getJson } from '../connection.js';

const BROWSER_ACCESS = { 'anthropic-dangerous-direct-browser-access': 'true' };
// The SDK's default is the model's maximum, up to 128,000 tokens, all of which a runaway reply would be billed for.
const MAX_OUTPUT_TOKENS = 16_000;
// These models reject old thinking once anything before it has changed, as it does after compaction.
const BINDS_THINKING = /^claude-((opus|sonnet)-5-[5-9]|fable-5-\d)\b/;

/** Anthropic's Messages API, with prompt caching and summarized thinking. */
export const backend: Backend = {
  setUp(connection, modelId) {
    const { maxOutputTokens, supportsAdaptiveThinking } = getModelCapabilities(modelId);
    const blockBinding = BINDS_THINKING.test(modelId) ? { prefixMismatchBehavior: 'drop_block' } : undefined;
    const thinking = supportsAdaptiveThinking ? { type: 'adaptive', display: 'summarized', blockBinding } : undefined;
    return {
      model: createAnthropic({ ...connection, headers: BROWSER_ACCESS })(modelId),
      takesPicturesInResults: true,
      options: {
        maxOutputTokens: Math.min(maxOutputTokens, MAX_OUTPUT_TOKENS),
        providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' }, thinking } },
      },
    };
  },

  async listModels(connection) {
    const headers = { ...BROWSER_ACCESS, 'anthropic-version': '2023-06-01', 'x-api-key': connection.apiKey };
    const { data } = await getJson<{ data: { id: string }[] }>(connection, '/models?limit=1000', headers);
    return data.map(({ id }) => id);
  },
};
