import { cellAt, mapCells, repeatCell, type Cells } from '../../store/vectors/cells.js';
import type { CellFormula, Sheet, SheetColumn, Workbook } from '../../store/workbook.js';
import { ERRORS } from '../../values/scalar.js';
import { Lambda, toOperand, type Result } from '../evaluate/frame.js';
import { itemOf } from '../evaluate/lift.js';
import { Grid, buildGrid, toGrid, type Operand } from '../grid.js';
import { isSameSpill, storedSpill } from './spills.js';
import type { Staleness } from './staleness.js';

/** What a cell shows for a result: never blank, and an array only with all its values read. */
export function shown(result: Result, formula?: CellFormula): Operand {
  const operand = result instanceof Lambda ? ERRORS.calc : toOperand(result);
  if (formula?.array && !formula.saved) {
    const [{ height, width }, grid] = [formula.array, toGrid(operand)];
    return toOperand(buildGrid(height, width, (row, column) => itemOf(grid, row, column) ?? 0));
  }
  if (!(operand instanceof Grid)) return operand ?? 0;
  if (formula?.isLegacy) return operand.pick(0, 0) ?? 0;
  return toOperand(buildGrid(operand.finiteHeight, operand.width, (row, column) => operand.get(row, column) ?? 0));
}

export function withoutBlanks(cells: Cells, length: number): Cells {
  if (cells.length === 1) return repeatCell(cellAt(cells, 0) ?? 0, length);
  const { numbers, codes } = cells;
  if (numbers?.includes(NaN) === false) return cells;
  for (let i = 0; i < length; i++) {
    if ((numbers === null || Number.isNaN(numbers[i])) && !codes?.[i]) return mapCells(cells, (value) => value ?? 0);
  }
  return cells;
}

function withResults({ book, graph, spills: all }: Staleness, sheet: Sheet, index: number): Sheet {
  const placed = all.inSheet(index);
  const filled = new Set<number>();
  for (const { left, right, isBlocked } of placed) for (let at = left; at < right && !isBlocked; at++) filled.add(at);
  const columns = sheet.columns.map((column, at): SheetColumn => {
    const hasResults = graph.runsIn(index, at).length > 0 || filled.has(at);
    const values = hasResults ? (book.columns[index][at]?.vector ?? column.values) : column.input;
    return values === column.values ? column : { ...column, values };
  });
  const spills = placed.map(storedSpill);
  const areSameSpills =
    spills.length === sheet.spills.length && spills.every((spill, i) => isSameSpill(spill, sheet.spills[i]));
  if (areSameSpills && columns.every((column, at) => column === sheet.columns[at])) return sheet;
  return { ...sheet, columns, spills: areSameSpills ? sheet.spills : spills };
}

/** The workbook with the results that a calculation has so far. What they leave unchanged stays the same object. */
export function resultsOf(staleness: Staleness): Workbook {
  const { workbook } = staleness.book;
  const sheets = workbook.sheets.map((sheet, index) => withResults(staleness, sheet, index));
  return sheets.every((sheet, i) => sheet === workbook.sheets[i]) ? workbook : { ...workbook, sheets };
}
