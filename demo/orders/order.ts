/** A new row starts blank, so any field but the id can be. */
export interface Order {
  id: number | string;
  customer: number | null;
  item: string | null;
  qty: number | null;
  price: number | null;
  placed: string | null;
  due: string | null;
  status: 'open' | 'held' | 'shipped' | null;
  priority: number | null;
  isPaid: boolean | null;
  tracking: string | null;
}
