export { privatePivotColumns } from './analysis/file-pivot-privacy.js';
export { recomputePivots } from './analysis/pivot-sheet.js';
