// npm run demo:orders: an order desk and its server. Open it in two tabs, or order more than 100 of something.
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';
import { OrderApi } from './api.js';

const api = new OrderApi();
const server = await createServer({
  configFile: fileURLToPath(new URL('../../vite.config.ts', import.meta.url)),
  root: fileURLToPath(new URL('.', import.meta.url)),
  cacheDir: fileURLToPath(new URL('../../node_modules/.vite-orders', import.meta.url)),
  plugins: [
    {
      name: 'orders',
      configureServer: ({ middlewares }) =>
        void middlewares.use('/api', (request, response, next) => void api.handle(request, response).catch(next)),
    },
  ],
});
(await server.listen()).printUrls();
