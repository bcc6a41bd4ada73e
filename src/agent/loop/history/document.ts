import { internalsOf } from '../../../controller/controller.js';
import type { GridController } from '../../../controller/types.js';
import { documentOf } from '../../../store/workbook.js';

/** The document that a controller holds now, and whether it has nothing in it, as before a grid's data arrives. */
export function documentIn(controller: GridController): { name: string; isEmpty: boolean } {
  const { workbook } = internalsOf(controller).state.committed;
  return { name: documentOf(workbook), isEmpty: workbook.sheets.every(({ columns }) => columns.length === 0) };
}
