// IronCalc (wasm): evaluation is paused while the cells go in, then run once.
import { readFileSync } from 'node:fs';
import { Model, initSync } from '@ironcalc/wasm';

export default async function ironcalc() {
  const wasm = initSync({
    module: readFileSync(new URL('../../node_modules/@ironcalc/wasm/wasm_bg.wasm', import.meta.url)),
  });
  const model = new Model('bench', 'en', 'UTC', 'en');
  return {
    build(cells) {
      model.pauseEvaluation();
      cells.forEach((row, r) => row.forEach((v, c) => v !== null && model.setUserInput(0, r + 1, c + 1, String(v))));
      model.resumeEvaluation();
      model.evaluate();
    },
    set(row, col, value) {
      model.setUserInput(0, row + 1, col + 1, String(value));
    },
    get: (row, col) => Number(model.getFormattedCellValue(0, row + 1, col + 1)), // its API gives display text only
    offHeapBytes: () => wasm.memory.buffer.byteLength,
  };
}
