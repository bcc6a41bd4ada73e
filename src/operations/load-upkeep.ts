import { lazyModule } from '../base/loading.js';

/** What keeps pivots and rules up to date, and pivots private. Only a file or `execute` gives a workbook any. */
export const upkeepCode = lazyModule('The code for pivots and rules', () => import('./upkeep.js'));
