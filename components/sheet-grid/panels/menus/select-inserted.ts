import type { OpResult } from '../../../../src/base/failure.js';
import type { ScreenCell } from '../../../../src/operations/view/selection.js';
import { currentRange } from '../../ranges.js';
import type { PanelContext } from '../panel-context.js';

/**
 * Inserts, and selects the new cells, which start `at` a row or a column of the screen or else where the selection does.
 * A selection otherwise follows its cells, and what is typed next would replace them.
 */
export async function selectInserted(
  context: PanelContext,
  at: Partial<ScreenCell>,
  insert: () => Promise<OpResult>,
): Promise<void> {
  const { selection } = context.screen;
  const { top, left, bottom, right } = currentRange(selection);
  const [down, across] = [(at.row ?? top) - top, (at.column ?? left) - left];
  if (!(await insert()).ok) return;
  context.screen.select({
    active: { row: selection.active.row + down, column: selection.active.column + across },
    ranges: [{ top: top + down, left: left + across, bottom: bottom + down, right: right + across }],
  });
}
