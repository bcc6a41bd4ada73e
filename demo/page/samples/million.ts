import { createGridController } from '../../../src/controller/controller.js';
import type { GridController } from '../../../src/controller/types.js';
import { Dice } from './dice.js';
import { makeOrder, ORDER_COLUMNS, type Order } from './orders.js';
import type { Sample } from './sample.js';

const ORDERS = 1_000_000;
const ORDERS_BETWEEN_PAINTS = 25_000;

export const million: Sample = {
  caption: 'A million generated orders, all held in this tab.',
  isLarge: true,
  prompts: {
    Orders: {
      changes: [
        'Chart revenue by month',
        'Raise price by 5% where product is Lamp',
        'Pivot revenue by region and quarter',
      ],
      questions: ['Total revenue by region', 'Top 5 customers by revenue', 'Sort by revenue descending'],
    },
  },
  async create(onProgress: (fraction: number) => void): Promise<GridController> {
    const dice = new Dice(20_250_102);
    const rows: Order[] = [];
    while (rows.length < ORDERS) {
      rows.push(makeOrder(dice, rows.length, ORDERS));
      if (rows.length % ORDERS_BETWEEN_PAINTS > 0) continue;
      onProgress(rows.length / ORDERS);
      await new Promise((resolve) => setTimeout(resolve));
    }
    return createGridController({
      title: 'A million rows',
      sheets: [{ name: 'Orders', columns: ORDER_COLUMNS, rows }],
    });
  },
};
