import { isSameData } from '../../base/same.js';
import type { Border, CellStyle } from '../../store/looks/style.js';

/**
 * The style of a cell that is inserted between two, given the own style of the first and the borders of the second. As in
 * Excel it has only the lines that both have, so that the edge of a box isn't drawn twice.
 */
export function insertedStyle(model: CellStyle | undefined, next: Border | undefined): CellStyle | undefined {
  if (!model || !(model.border ?? model.runs ?? model.richValue)) return model;
  const { border: old, runs: _runs, richValue: _richValue, ...look } = model;
  const shared = Object.entries(old ?? {}).filter(([side, line]) => isSameData(line, next?.[side as keyof Border]));
  const style = { ...look, ...(old && { border: Object.fromEntries(shared) }) };
  return isSameData(style, model) ? model : style;
}
