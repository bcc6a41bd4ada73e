// npm run demo:sql: a page on 200,000 orders that stay in PostgreSQL, which here runs inside this process.
import { PGlite } from '@electric-sql/pglite';
import { getRequestListener } from '@hono/node-server';
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';
import { createSqlHandler, pglite } from '../../src/entries/sql.js';

const database = new PGlite();
await database.exec(`
  create table orders (
    id integer primary key,
    placed date not null,
    region text,
    product text not null,
    quantity integer not null check (quantity > 0),
    price numeric(10, 2) not null,
    paid boolean not null,
    email text
  );
  insert into orders
  select n, date '2023-01-01' + n / 200,
    (array['North', 'South', 'East', 'West'])[1 + floor(random() * 4)],
    (array['Desk', 'Chair', 'Lamp', 'Shelf', 'Rug'])[1 + floor(random() * 5)],
    1 + floor(random() * 9), 20 + random() * 300, random() < 0.9, 'customer' || n % 5000 || '@example.com'
  from generate_series(1, 200000) as n;
`);

const handler = createSqlHandler({
  engine: pglite(database),
  // The data is made up and the server listens on this computer only. A real one checks the person's session here.
  authorize: () => true,
  tables: {
    orders: {
      key: 'id',
      writable: ['region', 'quantity', 'price', 'paid'],
      columns: [
        { id: 'id', header: 'Order', type: 'number' },
        { id: 'placed', header: 'Placed', type: 'date' },
        { id: 'region', header: 'Region', type: 'text' },
        { id: 'product', header: 'Product', type: 'text' },
        { id: 'quantity', header: 'Quantity', type: 'number' },
        { id: 'price', header: 'Price', type: 'number', format: '#,##0.00' },
        { id: 'paid', header: 'Paid', type: 'boolean' },
        { id: 'email', header: 'Email', type: 'text', agentReadable: false },
      ],
    },
  },
});

const listener = getRequestListener(handler);
const server = await createServer({
  configFile: fileURLToPath(new URL('../../vite.config.ts', import.meta.url)),
  root: fileURLToPath(new URL('.', import.meta.url)),
  cacheDir: fileURLToPath(new URL('../../node_modules/.vite-sql', import.meta.url)),
  plugins: [
    {
      name: 'sql',
      configureServer: ({ middlewares }) =>
        void middlewares.use('/api/sql', (request, response) => void listener(request, response)),
    },
  ],
});
(await server.listen()).printUrls();
