// The order desk's server. It keeps made-up orders in memory. A real one also checks the person's session.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import type { FeedPatch, RecordChange, Rejection, RowId, SaveResult } from '../../src/entries/core.js';
import type { Order } from './order.js';

const NAMES = ['Alder Works', 'Birch & Co', 'Cedar Supply', 'Elm Studio', 'Fir Foods', 'Larch Labs', 'Oak Office'];
const CUSTOMERS = NAMES.map((label, index) => ({ value: index + 1, label }));
const ITEMS = ['Desk', 'Chair', 'Lamp', 'Shelf', 'Rug'];
const FIELDS = ['customer', 'item', 'qty', 'price', 'due', 'status', 'priority', 'isPaid'];
const IN_STOCK = 100;

const trackingOf = (id: RowId): string => `https://example.com/parcels/${id}`;

function sampleOrder(n: number): Order {
  const [id, isShipped, day] = [1001 + n, n % 4 === 3, String(1 + (n % 28)).padStart(2, '0')];
  return {
    id,
    customer: 1 + ((n * 3) % CUSTOMERS.length),
    item: ITEMS[n % ITEMS.length],
    qty: 1 + ((n * 7) % 12),
    price: 19.5 + (n % ITEMS.length) * 40,
    placed: `2026-03-${day}`,
    due: `2026-04-${day}`,
    status: isShipped ? 'shipped' : 'open',
    priority: 1 + (n % 3),
    isPaid: isShipped,
    tracking: isShipped ? trackingOf(id) : null,
  };
}

/** The page's rules are for the person's sake. These are the ones that count. */
function objectionTo(order: Order | undefined, values: Partial<Order>): string | undefined {
  if (!order) return 'Someone has deleted this order.';
  if (order.status === 'shipped' && Object.keys(values).join() !== 'isPaid') return 'It has been shipped.';
  return (values.qty ?? 0) > IN_STOCK ? `Only ${IN_STOCK} are in stock.` : undefined;
}

export class OrderApi {
  readonly orders = new Map(Array.from({ length: 12 }, (_, n) => [String(1001 + n), sampleOrder(n)]));
  /** By idempotency key, so that a request whose answer was lost isn't carried out twice. */
  readonly #answers = new Map<string, SaveResult>();
  readonly #desks = new Set<ServerResponse>();
  #lastId = 2000;

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname, searchParams } = new URL(request.url ?? '/', 'http://localhost');
    const send = (body: unknown): void =>
      void response.setHeader('Content-Type', 'application/json').end(JSON.stringify(body));
    if (pathname.endsWith('/news')) return this.#connect(response);
    if (pathname.endsWith('/customers')) {
      const [ids, search] = [searchParams.get('ids')?.split(','), searchParams.get('search')?.toLowerCase() ?? ''];
      return send(
        CUSTOMERS.filter(({ value, label }) => ids?.includes(String(value)) ?? label.toLowerCase().includes(search)),
      );
    }
    const key = request.headers['idempotency-key'];
    if (!pathname.endsWith('/changes') || typeof key !== 'string') return void response.writeHead(404).end();
    const changes = (await json(request)) as RecordChange[];
    if (!this.#answers.has(key)) this.#answers.set(key, this.apply(changes));
    send(this.#answers.get(key));
  }

  /** Carries out the changes that it can, and tells every desk. */
  apply(changes: readonly RecordChange[]): SaveResult {
    const ids: Record<RowId, RowId> = {};
    const rejected: Rejection[] = [];
    const touched = new Map<string, Order | undefined>();
    for (const change of changes) {
      const { type, rowId } = change;
      const given = change.type === 'cell.changed' ? { [change.columnId]: change.after } : change.values;
      const values: Partial<Order> = Object.fromEntries(
        Object.entries(given).filter(
          ([field, value]) => FIELDS.includes(field) && (type !== 'row.added' || value !== null),
        ),
      );
      // Each change is judged by the order as it was, so that one step can both edit and ship it.
      const before = type === 'row.added' ? this.#blankOrder() : this.orders.get(String(rowId));
      const reason = objectionTo(before, values);
      if (!before || reason) {
        rejected.push({
          rowId,
          reason: reason ?? '',
          ...(change.type === 'cell.changed' && { columnId: change.columnId }),
        });
        continue;
      }
      const order = { ...before, ...touched.get(String(before.id)), ...values };
      if (order.status === 'shipped') order.tracking = trackingOf(order.id);
      if (type === 'row.added') ids[rowId] = order.id;
      touched.set(String(order.id), type === 'row.deleted' ? undefined : order);
    }
    for (const [id, order] of touched) {
      if (order) this.orders.set(id, order);
      else this.orders.delete(id);
    }
    const patches = Array.from(touched, ([id, values]): FeedPatch =>
      values ? { rowId: values.id, values } : { rowId: id, remove: true },
    );
    for (const desk of this.#desks) tell(desk, 'patches', patches);
    return { ids, rejected };
  }

  #blankOrder(): Order {
    const blanks = { customer: null, item: null, qty: null, price: null, due: null, priority: null, tracking: null };
    return {
      ...blanks,
      id: ++this.#lastId,
      placed: new Date().toISOString().slice(0, 10),
      status: 'open',
      isPaid: false,
    };
  }

  #connect(desk: ServerResponse): void {
    desk.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' }).write('retry: 1000\n\n');
    tell(desk, 'orders', [...this.orders.values()]);
    this.#desks.add(desk);
    desk.on('close', () => this.#desks.delete(desk));
  }
}

function tell(desk: ServerResponse, event: string, data: unknown): void {
  desk.write(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`);
}
