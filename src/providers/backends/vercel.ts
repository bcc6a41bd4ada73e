import { createGateway } from '@ai-sdk/gateway';
import type { Backend } from '../backend.js';

/** Vercel AI Gateway, through its own protocol, which passes each vendor's signatures along. */
export const backend: Backend = {
  setUp: (connection, modelId) => ({
    model: createGateway(connection)(modelId),
    options: { providerOptions: { gateway: { caching: 'auto' } } },
  }),

  async listModels(connection) {
    const { models } = await createGateway(connection).getAvailableModels();
    return models.filter(({ modelType }) => (modelType ?? 'language') === 'language').map(({ id }) => id);
  },
};
