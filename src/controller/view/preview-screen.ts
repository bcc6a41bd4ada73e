import type { Sheet } from '../../store/workbook.js';
import { createGridController, internalsOf } from '../controller.js';
import { Screen } from './screen.js';

/** A read-only screen of the first rows of a file that is still loading. It shares no state with any grid. */
export function previewScreen(sheet: Sheet, locale: string): Screen {
  const controller = createGridController({ readOnly: true, locale });
  // Nothing has seen this controller yet and the rows hold no formula, so they need no transaction.
  const { committed } = internalsOf(controller).state;
  committed.workbook = { ...committed.workbook, sheets: [sheet] };
  return new Screen(controller);
}
