import { runsOfPositions } from '../../rules/areas.js';
import type { Edit } from '../../store/edit.js';
import { growTo, removeColumns, removeRows } from '../../store/edits.js';
import { shiftCellsSideways } from '../../store/tables/fields.js';
import { tablesOf } from '../../store/tables/table.js';
import type { Area } from '../../values/address.js';
import type { WriteContext } from '../define.js';
import { bandOf, checkTearsNothing, directionOf, shiftedCellsOf } from './shifted-cells.js';

/** `rows` ascend. The sheet first gets those past its edge, so that references to them and to later ones follow. */
function shiftUp(edit: Edit, sheetId: string, area: Area, rows: readonly number[]): void {
  growTo(edit, sheetId, rows[rows.length - 1] + 1, area.right === Infinity ? 0 : area.right);
  const sheet = edit.sheet(sheetId);
  const band = bandOf(sheet, area);
  removeRows(edit, sheetId, sheet.order.slotsAt(Uint32Array.from(rows)), band);
}

function deleteWholeColumns(edit: Edit, sheetId: string, indexes: readonly number[]): void {
  growTo(edit, sheetId, 0, indexes[indexes.length - 1] + 1);
  const { columns } = edit.sheet(sheetId);
  removeColumns(
    edit,
    sheetId,
    indexes.map((index) => columns[index].key),
  );
}

function shiftLeft(edit: Edit, sheetId: string, area: Area, indexes: readonly number[]): void {
  growTo(edit, sheetId, area.bottom, 0);
  for (const [left, right] of runsOfPositions(indexes).reverse())
    shiftCellsSideways(edit, sheetId, { ...area, left, right }, 'left');
}

export function runDeleteCells({ range, shift }: { range?: string; shift?: string }, context: WriteContext): undefined {
  const { edit } = context;
  const all = shiftedCellsOf(context, range);
  const direction = directionOf(all, shift, ['up', 'left']);
  for (const cells of all) checkTearsNothing(context, cells, direction, true);
  const [sheetId, isVertical] = [all[0].sheet.id, direction === 'vertical'];
  // Ranges in the same lines go together, since they may overlap.
  const startOf = ({ left, top }: Area): number => (isVertical ? left : top);
  for (const start of new Set(all.map(({ area }) => startOf(area)))) {
    const together = all.filter(({ area }) => startOf(area) === start);
    const [{ area }] = together;
    const positions = [...new Set(together.flatMap(({ rows, columns }) => (isVertical ? rows : columns)))].sort(
      (a, b) => a - b,
    );
    if (positions.length === 0) continue;
    if (isVertical) shiftUp(edit, sheetId, area, positions);
    else if (area.bottom === Infinity) deleteWholeColumns(edit, sheetId, positions);
    else shiftLeft(edit, sheetId, area, positions);
  }
  for (const { id: tableId, columns, def } of tablesOf(edit.sheet(sheetId))) {
    if (columns.length === 0 && def.origin !== 'declared') edit.apply({ kind: 'table', sheetId, tableId });
  }
  return undefined;
}
