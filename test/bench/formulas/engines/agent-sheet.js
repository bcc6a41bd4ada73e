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
      // Row 1 is the table's header, so its cells are written like the formulas.
      const entries = cells[0].map((cell, c) => ({
        cell: address(0, c),
        [isFormula(cell) ? 'formula' : 'value']: cell ?? null,
      }));
      const rows = cells.slice(1).map((row, r) =>
        row.map((cell, c) => {
          if (!isFormula(cell)) return cell;
          entries.push({ cell: address(r + 1, c), formula: cell });
          return null;
        }),
      );
      const columns = cells[0].map((_, c) => ({ id: `c${c}`, type: 'any' }));
      controller = createGridController({ columns, rows });
      valueOf(controller.writeCells({ cells: entries }));
    },
    set(row, col, value) {
      valueOf(controller.writeCells({ cells: [{ cell: address(row, col), value }] }));
    },
    get: (row, col) => valueOf(controller.readRange({ range: address(row, col) })).values[0][0],
    offHeapBytes: () => process.memoryUsage().arrayBuffers,
  };
}
