export { extendRules } from '../rules/attach.js';
export { privatePivotColumns } from './analysis/file-pivot-privacy.js';
export { recomputePivots } from './analysis/pivot-sheet.js';
