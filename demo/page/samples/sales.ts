import { createGridController } from '../../../src/controller/controller.js';
import type { GridController } from '../../../src/controller/types.js';
import { Dice } from './dice.js';
import { makeOrder, ORDER_COLUMNS, type Order } from './orders.js';
import type { Sample } from './sample.js';

const ORDERS = 1200;
const SLIPS: ((name: string) => string)[] = [
  (name) => name.toUpperCase(),
  (name) => name.toLowerCase(),
  (name) => `  ${name}`,
  (name) => name.replace(' ', '   '),
];

/** An order as someone in a hurry might have entered it: now and then twice. */
function untidy(dice: Dice, [date, customer, region, ...rest]: Order): Order[] {
  const typed = dice.chance(0.25) ? dice.pick(SLIPS)(customer) : customer;
  const row: Order = [date, typed, dice.chance(0.02) ? null : region, ...rest];
  return dice.chance(0.05) ? [row, [...row]] : [row];
}

export const sales: Sample = {
  caption: 'Generated orders, with duplicates, gaps and untidy names.',
  prompts: {
    Sales: {
      changes: [
        'Raise price by 5% where region is West',
        'Trim and title-case customers',
        'Remove duplicates',
        'Highlight rows where revenue > 2,000',
        'Chart revenue by month',
        'Pivot revenue by region and quarter',
      ],
      questions: ['Top 5 customers by revenue', 'Show rows where region is blank'],
    },
  },
  create(): GridController {
    const dice = new Dice(20_250_101);
    const rows = Array.from({ length: ORDERS }, (_, index) => untidy(dice, makeOrder(dice, index, ORDERS))).flat();
    return createGridController({ title: 'Untidy sales', sheets: [{ name: 'Sales', columns: ORDER_COLUMNS, rows }] });
  },
};
