// Sorting and filtering straight after the first paint, before a grid has had idle time to prepare.
import { compareGrids } from '../grids/compare.js';

const ratios = { sortNumber: 2, sortText: 2, filterText: 2, filterRange: 2 };

export default (options) => compareGrids(options, { ratios, cold: true });
