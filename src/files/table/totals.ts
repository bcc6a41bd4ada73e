import type { Column } from '../../store/workbook.js';
import { readNumber } from './numbers.js';
import type { TextRow } from './outline.js';
import { blocksOfCells } from './spelled-column.js';
import { plainForm } from './spelling.js';

function sumOf({ input }: Column, rowCount: number): number {
  let sum = 0;
  for (const [, { numbers }] of blocksOfCells(input, rowCount)) numbers?.forEach((value) => (sum += value || 0));
  return sum;
}

/** Whether some number in the row is the sum of its column. Only that tells a total from a company named Total. */
export function addsUp({ cells }: TextRow, columnsAt: ReadonlyMap<number, Column>, rowCount: number): boolean {
  return [...columnsAt].some(([at, column]) => {
    if (column.type !== 'number' || !cells[at]) return false;
    const sum = sumOf(column, rowCount);
    return (['.', ','] as const).some((mark) => {
      const total = readNumber(plainForm(cells[at]), mark);
      const rounding = total?.suffix.includes('%') ? 0 : 0.5 * 10 ** -(total?.decimals || 0);
      return total && sum !== 0 && Math.abs(total.value - sum) <= rounding + Math.abs(sum) * 1e-12;
    });
  });
}
