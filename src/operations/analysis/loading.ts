import { lazyPart } from '../../loading.js';

/** The work behind cleaning, joining and charting, which no first paint needs. */
export const analysis = lazyPart('The code for analysis', () => import('./work.js'));
