import { lazyPart } from '../../loading.js';

/** The work behind profiling, cleaning and joining, which no first paint needs. */
export const analysis = lazyPart('The code for analysis', () => import('./work.js'));
