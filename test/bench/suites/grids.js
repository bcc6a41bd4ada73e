// Grids in Chromium, each given the same idle time after loading.
import { compareGrids } from '../grids/compare.js';

const ratios = {
  load: 1,
  size: null,
  memory: 2,
  wheel: 1,
  jump: 1,
  lastRow: null,
  sortNumber: 8,
  sortText: 4,
  filterText: 3,
  filterRange: 4,
  group: 20,
  update: 3,
};

export default (options) => compareGrids(options, { ratios });
