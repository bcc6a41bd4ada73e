import type { TraceDirection } from '../../../../src/formula/graph/trace.js';
import type { PanelContext } from '../panel-context.js';
import { focusPanel } from '../widgets/cell-list.js';
import { ICONS } from '../widgets/icons.js';
import { choicesOf, type MenuItem } from '../widgets/menu-item.js';
import { goalSeekForm, whatIfForm } from './forms.js';
import type { Inspection } from './inspection.js';

/** Tracing, the audit, what-if and goal seek. */
export function inspectMenuItem(context: PanelContext): MenuItem | false {
  const { strings, screen, grid, inspection, activeCell } = context;
  const inspect = (subject: Inspection['subject']): void => {
    inspection.subject = subject;
    grid.refresh();
  };
  const traceItem = ([direction, label]: [TraceDirection, string]): MenuItem => ({
    label,
    tool: 'grid_trace',
    isDisabled: !activeCell,
    run() {
      if (!activeCell) return;
      const { slot, column } = activeCell;
      inspect({ sheetId: screen.sheet.id, columnKey: column.key, slot, direction, depth: 1 });
      grid.announce(label);
    },
  });
  const findMistakes = (): Promise<void> => {
    inspect('mistakes');
    return focusPanel(grid, strings.findMistakes);
  };
  // Cells that a draft removes are still shown, and would be counted in.
  const isDisabled = screen.workbook !== screen.drafted;
  return (
    !context.isInDatabase() && {
      label: strings.checkFormulas,
      icon: ICONS.formula,
      menu: () => [
        [{ label: strings.findMistakes, tool: 'grid_audit', run: findMistakes }],
        [
          ...choicesOf(strings.traceDirections).map(traceItem),
          typeof inspection.subject === 'object' && { label: strings.removeArrows, run: () => inspect(undefined) },
        ],
        [
          {
            label: `${strings.whatIf}…`,
            tool: 'grid_what_if',
            isDisabled,
            run: () => context.openForm(whatIfForm(context)),
          },
          {
            label: `${strings.goalSeek}…`,
            tool: 'grid_goal_seek',
            isDisabled,
            run: () => context.openForm(goalSeekForm(context)),
          },
        ],
      ],
    }
  );
}
