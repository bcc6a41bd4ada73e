import { selectCell, type Selection } from '../../operations/view/selection.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import { createGridController, internalsOf } from '../controller.js';
import type { GridController } from '../types.js';
import { Screen } from './screen.js';

/** Nothing has seen the controller yet and the sheets are calculated already, so they need no transaction. */
function readOnlyController(contents: Partial<Workbook>, { id }: Sheet): GridController {
  const controller = createGridController({ readOnly: true, locale: contents.locale });
  const { committed, display } = internalsOf(controller).state;
  committed.workbook = { ...committed.workbook, ...contents };
  display.apply({ views: new Map(), activate: id });
  return controller;
}

/** A read-only screen of the first rows of a file that is still loading. It shares no state with any grid. */
export function previewScreen(sheet: Sheet, locale: string): Screen {
  return new Screen(readOnlyController({ sheets: [sheet], locale }, sheet));
}

const OUT_OF_SIGHT = selectCell({ row: 2 ** 30, column: 2 ** 30 });

class UnselectedScreen extends Screen {
  override get selection(): Selection {
    return OUT_OF_SIGHT;
  }
}

/** A read-only screen of one version of a sheet, with no view, draft or selection. It shares no state with any grid. */
export function detachedScreen(workbook: Workbook, sheet: Sheet): Screen {
  return new UnselectedScreen(readOnlyController(workbook, sheet));
}
