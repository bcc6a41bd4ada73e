import { cellFormulaMaker, fileFormulaMaker } from '../../src/formula/cell-formula.js';
import { beginEdit } from '../../src/formula/edit.js';
import { provideAllFunctions } from '../../src/formula/functions/all.js';
import { calculateAll, recalculate } from '../../src/formula/recalculate.js';
import type { Edit } from '../../src/store/edit.js';
import { growTo, setFormulas, setValues } from '../../src/store/edits.js';
import { defineTable } from '../../src/store/tables/define.js';
import { loadSheet } from '../../src/store/tables/load.js';
import { mainTableOf, tableOver } from '../../src/store/tables/range-table.js';
import { cellsOf } from '../../src/store/vectors/cells.js';
import { createSheet, type CellFormula, type ColumnInput, type Workbook } from '../../src/store/workbook.js';
import { columnLetters, parseArea } from '../../src/values/address.js';
import { CellError, type Scalar } from '../../src/values/scalar.js';

provideAllFunctions();

/** Cells by address. Text that starts with "=" is a formula, and `{ error }` or a bare code such as "#N/A" an error. */
export type CellInputs = Record<string, Scalar | { error: string }>;

export function emptyWorkbook(...names: string[]): Workbook {
  return { title: '', locale: 'en-US', names: [], settings: {}, sheets: names.map((name) => createSheet(name)) };
}

function locate(workbook: Workbook, address: string) {
  const area = parseArea(address)!;
  return { ...area, sheet: workbook.sheets.find(({ name }) => name === area.sheet) ?? workbook.sheets[0] };
}

export function enter(edit: Edit, cells: CellInputs, byAgent = false): void {
  for (const [address, input] of Object.entries(cells)) {
    const {
      top,
      left,
      sheet: { id },
    } = locate(edit.workbook, address);
    growTo(edit, id, top + 1, left + 1);
    const sheet = edit.sheet(id);
    const target = { sheetId: id, columnKey: sheet.columns[left].key, slots: Uint32Array.of(sheet.order.slotAt(top)) };
    if (typeof input === 'string' && input.startsWith('=')) {
      setFormulas(edit, target, [cellFormulaMaker({ workbook: edit.workbook, sheet, byAgent })(input, top, left)]);
    } else if (typeof input === 'string' && /^#(?:N\/A|[A-Z/0]+[!?])$/.test(input)) {
      setValues(edit, target, cellsOf([CellError.of(input)]));
    } else {
      setValues(
        edit,
        target,
        cellsOf([input && typeof input === 'object' && 'error' in input ? CellError.of(input.error) : input]),
      );
    }
  }
}

/** The workbook after a change and its recalculation. */
export function changed(workbook: Workbook, change: CellInputs | ((edit: Edit) => void)): Workbook {
  const edit = beginEdit(workbook);
  if (typeof change === 'function') change(edit);
  else enter(edit, change);
  recalculate(edit);
  return edit.workbook;
}

export function sheetOf(cells: CellInputs): Workbook {
  return changed(emptyWorkbook('Sheet1'), cells);
}

/** The value of a cell, or the rows of a range. Errors come as their codes. */
export function read(workbook: Workbook, address: string): unknown {
  const { top, left, bottom, right, sheet } = locate(workbook, address);
  const rows = Array.from({ length: bottom - top }, (_, row) =>
    Array.from({ length: right - left }, (_, column) => {
      const value =
        top + row < sheet.order.count ? sheet.columns[left + column]?.values.get(sheet.order.slotAt(top + row)) : null;
      return value instanceof CellError ? value.code : (value ?? null);
    }),
  );
  return address.includes(':') ? rows : rows[0][0];
}

/** The result of a formula written in Z1, beside the given cells. An array comes as its rows. */
export function evaluate(formula: string, cells: CellInputs = {}): unknown {
  const workbook = sheetOf({ ...cells, Z1: formula });
  const [{ spills, columns }] = workbook.sheets;
  const spill = spills.find(({ columnKey, isBlocked }) => columnKey === columns[25].key && !isBlocked);
  return read(workbook, spill ? `Z1:${columnLetters(24 + spill.width)}${spill.height}` : 'Z1');
}

/** One sheet that is a declared table: its header in row 1, and its records from row 2. */
export function tableOf(columns: ColumnInput[], rows: unknown[][]): Workbook {
  return calculateAll({ ...emptyWorkbook(), sheets: [loadSheet({ columns, rows })] });
}

export function scopeOf(workbook: Workbook, byAgent = false) {
  return { workbook, sheet: workbook.sheets[0], table: mainTableOf(workbook.sheets[0]), byAgent };
}

/** Makes a table of a range whose first row is its header. */
export function makeTable(edit: Edit, name: string, range: string, hasTotals = false): void {
  const { sheet, ...area } = locate(edit.workbook, range);
  growTo(edit, sheet.id, area.bottom, area.right);
  defineTable(edit, tableOver(edit.sheet(sheet.id), area, edit.workbook, { hasTotals }), { name });
}

/** Enters a formula as a file has it. */
export function enterFromFile(edit: Edit, address: string, text: string, kind: Omit<CellFormula, 'template'>): void {
  const { top, left, sheet } = locate(edit.workbook, address);
  growTo(edit, sheet.id, top + 1, left + 1);
  const { id, columns, order } = edit.sheet(sheet.id);
  const target = { sheetId: id, columnKey: columns[left].key, slots: Uint32Array.of(order.slotAt(top)) };
  setFormulas(edit, target, [fileFormulaMaker(kind)(text, top, left)]);
}
