// An order desk. In your app, these come from 'agent-sheet'.
import { createGridController } from '../../components/index.js';
import type { CellType, Column, FeedPatch, Option, SaveResult } from '../../components/index.js';
import type { Order } from './order.js';

const isOpen = (order: Order): boolean => order.status !== 'shipped';

const STAR = 16;
const stars: CellType = {
  text: (value) => (value === null ? '' : `${Number(value)} of 3`),
  measure: () => 5 * STAR,
  draw({ context, x, y, height, value }) {
    for (const star of [1, 2, 3])
      context.fillText(star <= Number(value) ? '★' : '☆', x + (star - 0.5) * STAR, y + height / 2);
  },
  hit: ({ isEditable }, { x }) => isEditable && x > STAR / 2 && x < 3.5 * STAR,
  click: (cell, point) => point !== undefined && cell.setValue(Math.round(point.x / STAR)),
};

async function request<Answer>(path: string, init?: RequestInit): Promise<Answer> {
  const response = await fetch(`/api/${path}`, init);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return (await response.json()) as Answer;
}

const columns: Column<Order>[] = [
  { id: 'id', header: 'Order', type: 'number', width: 80 },
  {
    id: 'customer',
    header: 'Customer',
    width: 170,
    editable: isOpen,
    options: (search, { values, signal }) =>
      request<Option[]>(`customers?${new URLSearchParams(values ? { ids: values.join() } : { search })}`, { signal }),
  },
  { id: 'item', header: 'Item', type: 'text', group: 'Goods', editable: isOpen },
  { id: 'qty', header: 'Qty', type: 'number', group: 'Goods', editable: isOpen },
  { id: 'price', header: 'Price', type: 'number', format: '#,##0.00', group: 'Goods', editable: isOpen },
  { id: 'total', header: 'Total', formula: '=[@qty]*[@price]', format: '#,##0.00', group: 'Goods' },
  { id: 'placed', header: 'Placed', type: 'date', group: 'Dates', editable: false },
  { id: 'due', header: 'Due', type: 'date', group: 'Dates', editable: isOpen },
  {
    id: 'status',
    header: 'Status',
    editable: isOpen,
    options: [
      { value: 'open', label: 'Open', color: 'royalblue' },
      { value: 'held', label: 'On hold', color: 'darkorange' },
      { value: 'shipped', label: 'Shipped', color: 'seagreen' },
    ],
  },
  { id: 'priority', header: 'Priority', type: 'number', cell: stars, editable: isOpen },
  { id: 'isPaid', header: 'Paid', type: 'boolean', agentWritable: false },
  { id: 'tracking', header: 'Tracking', type: 'text', cell: 'link', editable: false },
];

const controller = createGridController<Order>({
  columns,
  locale: navigator.language,
  features: { columns: false, formulas: false, formats: false, objects: false, moveRows: false },

  validateRow: ({ qty, placed, due }) => ({
    qty: qty !== null && (qty < 1 || !Number.isInteger(qty)) ? 'Order a whole number, from 1.' : undefined,
    due: placed !== null && due !== null && due < placed ? 'It is before the order was placed.' : undefined,
  }),

  authorize({ type, rowIds }): true | string {
    if (type !== 'grid.delete_row') return true;
    return controller.rows.every((order) => isOpen(order) || !rowIds.includes(order.id)) || 'Shipped orders are kept.';
  },

  save: (changes, { idempotencyKey, signal }) =>
    request<SaveResult>('changes', {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', 'Idempotency-Key': idempotencyKey },
      body: JSON.stringify(changes),
      signal,
    }),
});

// It is in the menu of the selected rows, and the agent has it as the tool grid_ship_orders.
controller.addOperation<{ rowIds: Order['id'][] }>({
  name: 'shipOrders',
  description: 'Ship open orders. They can no longer be changed then.',
  kind: 'write',
  menu: { label: 'Ship', when: (orders) => orders.every(({ status }) => status === 'open') },
  confirm: ({ rowIds }) => (rowIds.length === 1 ? `Ship order ${rowIds[0]}?` : `Ship ${rowIds.length} orders?`),
  run: ({ rowIds }, grid) => grid.updateRows({ rowIds, set: [{ column: 'status', value: 'shipped' }] }).ok,
});

// The server sends all orders when the page connects, also after an outage, and then what any desk changes.
const news = new EventSource('/api/news');
news.addEventListener('orders', ({ data }) => controller.setData({ rows: JSON.parse(data as string) as Order[] }));
news.addEventListener('patches', ({ data }) => controller.feed(JSON.parse(data as string) as FeedPatch[]));

const grid = document.querySelector('sheet-grid');
if (grid) grid.controller = controller;
