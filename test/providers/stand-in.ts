// A chat on a small sheet, whose model is a loopback server that holds requests to a real server's rule.
import { createAgentLoop, createGridController } from '../../src/entries/core.js';
import { createProvider } from '../../src/entries/providers.js';
import { startModelServer } from './model-server.js';

export const total = { id: 'call_a', name: 'grid_query', args: '{"aggregate":[{"fn":"sum","column":"price"}]}' };

export const refusal = (status, error) => ({ status, body: { error } });

export async function chatWith(t, rule, options = {}, rows = [{ item: 'Tea', price: 10 }]) {
  const server = await startModelServer({ rule });
  t.after(() => server.close());
  const provider = { kind: 'openai-compatible', model: 'm', baseUrl: server.baseUrl, ...options };
  const controller = createGridController({ rows, approval: 'never' });
  const loop = createAgentLoop({ controller, send: (request) => createProvider(provider)(request) });
  /** Resolves to the model's last words, or to the error that ended the turn. */
  const ask = async (text) => {
    await loop.send(text);
    const { error, messages } = loop.getState();
    return error ?? messages.at(-1).content.at(-1)?.text;
  };
  return { server, provider, controller, loop, ask };
}
