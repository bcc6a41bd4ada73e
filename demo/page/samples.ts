import { createGridController } from '../../src/controller/controller.js';
import { budget } from './samples/budget.js';
import { loan } from './samples/loan.js';
import { million } from './samples/million.js';
import { sales } from './samples/sales.js';
import type { Sample } from './samples/sample.js';

const own: Sample = {
  caption: 'Your file is read and kept in this browser, and is not uploaded.',
  prompts: {},
  create: () => createGridController(),
};

/** What the page can show, by the value of its button. */
export const SAMPLES = { sales, budget, loan, million, own };

export type SampleName = keyof typeof SAMPLES;
