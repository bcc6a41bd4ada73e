// agent-sheet's formula engine, through its public API alone.
import { importBuilt } from '../../lib/built.js';
import { valueOf } from '../../lib/check.js';

const { createGridController } = await importBuilt('agent-sheet/core');

const isFormula = (cell) => typeof cell === 'string' && cell.startsWith('=');
const address = (row, col) => `${String.fromCharCode(65 + col)}${row + 1}`;

export default async function agentSheet() {
  let controller;
  return {
    build(cells) {
      const formulas = [];
      const rows = cells.map((row, r) =>
        row.map((cell, c) => {
          if (!isFormula(cell)) return cell;
          formulas.push({ cell: address(r, c), formula: cell });
          return null;
        }),
      );
      const columns = cells[0].map((_, c) => ({ id: `c${c}`, type: 'any' }));
      controller = createGridController({ columns, rows });
      valueOf(controller.writeCells({ cells: formulas }));
    },
    set(row, col, value) {
      valueOf(controller.writeCells({ cells: [{ cell: address(row, col), value }] }));
    },
    get: (row, col) => valueOf(controller.readRange({ range: address(row, col) })).values[0][0],
    offHeapBytes: () => process.memoryUsage().arrayBuffers,
  };
}
