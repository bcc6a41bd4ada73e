import { lazyModule } from '../base/loading.js';

/** The bodies of the operations that clean, join, chart, rearrange cells and ask a model. No first paint needs them. */
export const lazyBodies = lazyModule('The code for analysis', () => import('./lazy-bodies.js'));
