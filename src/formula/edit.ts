import { Edit } from '../store/edit.js';
import type { Workbook } from '../store/workbook.js';
import { followReferences } from './structure/follow.js';
import { translate } from './structure/translate.js';

/** Starts an edit in which references follow the rows, columns and sheets that they point at. */
export function beginEdit(workbook: Workbook): Edit {
  return new Edit(workbook, { follow: followReferences, translate });
}
