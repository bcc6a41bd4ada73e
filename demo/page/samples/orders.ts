import type { ColumnInput } from '../../../src/store/workbook.js';
import { DAYS } from './calendar.js';
import type { Dice } from './dice.js';

export type Order = [
  date: string,
  customer: string,
  region: string | null,
  product: string,
  units: number,
  price: number,
];

export const ORDER_COLUMNS: ColumnInput[] = [
  { id: 'date', header: 'Date', type: 'date', width: 102 },
  { id: 'customer', header: 'Customer', type: 'text', width: 140 },
  { id: 'region', header: 'Region', type: 'text', width: 84 },
  { id: 'product', header: 'Product', type: 'text', width: 90 },
  { id: 'units', header: 'Units', type: 'number', width: 68 },
  { id: 'price', header: 'Price', type: 'number', format: '#,##0.00', width: 120 },
  { id: 'revenue', header: 'Revenue', formula: '=[@units]*[@price]', format: '#,##0.00', width: 158 },
];

const TREES = ['Alder', 'Birch', 'Cedar', 'Hazel', 'Juniper', 'Larch', 'Maple', 'Rowan', 'Spruce', 'Willow'];
const TRADES = ['Studio', 'Hotels', 'Labs', 'Clinic', 'Books', 'Foods'];
const CUSTOMERS = TRADES.flatMap((trade) => TREES.map((tree) => `${tree} ${trade}`));
const REGIONS = ['West', 'North', 'East', 'South'];
const PRICES = Object.entries({ Lamp: 48, Chair: 129, Shelf: 86, Desk: 340, Stool: 54, Cabinet: 215 });

/** The order at `index` of a year that has `count` of them, in order of date. Sales grow through the year. */
export function makeOrder(dice: Dice, index: number, count: number): Order {
  const [product, price] = dice.pick(PRICES);
  const date = DAYS[Math.floor((index / count) ** 0.85 * DAYS.length)];
  return [date, dice.pick(CUSTOMERS), dice.pick(REGIONS), product, dice.between(1, 12), price];
}
