import { lazyModule } from '../../base/loading.js';

/** The work behind cleaning, joining and charting, which no first paint needs. */
export const analysis = lazyModule('The code for analysis', () => import('./work.js'));
