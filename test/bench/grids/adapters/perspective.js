// Perspective: the engine alone, in its worker. Nothing is drawn; each call ends when one screenful of
// rows has reached the main thread. Starting the worker and compiling the wasm are not timed.
import perspective from '@perspective-dev/client';
import clientWasm from '@perspective-dev/client/dist/wasm/perspective-js.wasm';
import serverWasm from '@perspective-dev/server/dist/wasm/perspective-server.wasm';

const TYPES = { text: 'string', date: 'string', number: 'float', boolean: 'boolean' };

export default function perspectiveEngine() {
  let client, table, view, screen, count;
  let base; // the unsorted view; an op's view is deleted in reset(), off the clock
  let totalRows = 0; // a grouped view starts with a grand total
  async function read() {
    [screen, count] = await Promise.all([view.to_json({ start_row: totalRows, end_row: 24 }), view.num_rows()]);
  }
  async function show(config) {
    totalRows = config.group_by ? 1 : 0;
    view = await table.view(config);
    await read();
  }
  return {
    async init() {
      perspective.init_server(fetch(serverWasm));
      perspective.init_client(fetch(clientWasm));
      client = await perspective.worker();
    },
    async mount(el, rows, columns) {
      table = await client.table(Object.fromEntries(columns.map((c) => [c.key, TYPES[c.type]])));
      // CSV was the quickest of four ways in from row objects (rows, chunks, columns, CSV). No value needs quoting.
      await table.update(`${columns.map((c) => c.key)}\n${rows.map((r) => Object.values(r).join()).join('\n')}`);
      await show({});
      base = view;
    },
    sort: (col) => show({ sort: [[col, 'asc']] }),
    filter: (col, op, value) =>
      show({
        filter:
          op === 'contains'
            ? [[col, 'contains', value]]
            : [
                [col, '>=', value[0]],
                [col, '<=', value[1]],
              ],
      }),
    group: (by, col) => show({ group_by: [by], columns: [col], aggregates: { [col]: 'sum' } }),
    async reset() {
      if (view !== base) await view.delete();
      [view, totalRows] = [base, 0];
      await read();
    },
    async setCells(patches) {
      let notify; // update() can resolve before the view has the new values, so wait for the view
      const applied = new Promise((resolve) => {
        notify = resolve;
      });
      await view.on_update(() => notify());
      await table.update(patches.map((p) => ({ __INDEX__: p.row, [p.col]: p.value })));
      await applied;
      await read();
    },
    visibleRow: (k) => screen[k],
    rowCount: () => count - totalRows,
    offHeapBytes: async () => Number((await client.system_info()).heap_size),
  };
}
