import { watchedDownload } from '../../../src/base/loading.js';

/** Starts the download of the element that draws charts. */
export function loadCharts(): void {
  watchedDownload(loadCharts, () => import('../../chart/sheet-chart.js')).catch(reportError);
}
