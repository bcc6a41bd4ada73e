import { createGridController } from '../../../src/entries/core.js';
import { DATA, addressOf, blockAt, rowOf, type Block } from './sheet.js';

export function computeOurs(formulas: string[]): Block[] {
  const controller = createGridController();
  const data = DATA.flatMap((values, row) =>
    values.map((value, column) => ({
      cell: addressOf(row, column),
      ...(String(value).startsWith('=') ? { formula: String(value) } : { value }),
    })),
  );
  const cells = [...data, ...formulas.map((formula, index) => ({ cell: addressOf(rowOf(index), 0), formula }))];
  const written = controller.writeCells({ cells });
  if (!written.ok) throw new Error(written.message);
  return formulas.map((_, index) =>
    blockAt(index, (row, column) => {
      const read = controller.readRange({ range: addressOf(row, column) });
      return read.ok ? (read.value.values[0]?.[0] ?? null) : null;
    }),
  );
}
