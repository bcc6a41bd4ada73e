import type { CellPatch, Patch, Patched, ValuesPatch } from './patch.js';
import { filterSlots } from '../rows/slots.js';
import type { SheetColumn } from '../workbook.js';

function enterValues(column: SheetColumn, patch: ValuesPatch): Patched<SheetColumn> {
  const { sheetId, columnKey, slots, cells } = patch;
  const inverse: Patch[] = [{ ...patch, cells: column.input.gather(slots) }];
  const input = column.input.with(slots, cells);
  const values = column.values === column.input ? input : column.values.with(slots, cells);
  let { formulas } = column;
  const overwritten = formulas.size > 0 ? filterSlots(slots, (slot) => formulas.get(slot) !== undefined) : undefined;
  if (overwritten?.length) {
    inverse.push({ kind: 'formulas', sheetId, columnKey, slots: overwritten, formulas: formulas.gather(overwritten) });
    formulas = formulas.with(overwritten, []);
  }
  return { result: { ...column, input, values, formulas }, inverse };
}

export function applyCellPatch(column: SheetColumn, patch: CellPatch): Patched<SheetColumn> {
  switch (patch.kind) {
    case 'values':
      return enterValues(column, patch);
    case 'formulas':
      return {
        result: { ...column, formulas: column.formulas.with(patch.slots, patch.formulas) },
        inverse: [{ ...patch, formulas: column.formulas.gather(patch.slots), layout: undefined }],
      };
    case 'styles':
      return {
        result: { ...column, styles: column.styles.with(patch.slots, patch.styles) },
        inverse: [{ ...patch, styles: column.styles.gather(patch.slots) }],
      };
  }
}
