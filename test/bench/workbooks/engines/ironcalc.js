// IronCalc (wasm): evaluation is paused while the cells go in, then run once.
import { readFileSync } from 'node:fs';
import { Model, initSync } from '@ironcalc/wasm';
import { cellsOf, namesOf, readBook } from '../read.js';

initSync({ module: readFileSync(new URL('../../node_modules/@ironcalc/wasm/wasm_bg.wasm', import.meta.url)) });

export default function open(bytes) {
  const book = readBook(bytes);
  const model = new Model('bench', 'en', 'UTC', 'en');
  model.pauseEvaluation();
  book.SheetNames.forEach((name, sheet) => {
    if (sheet > 0) model.newSheet();
    model.renameSheet(sheet, name);
  });
  for (const { Name, Ref, Sheet } of namesOf(book)) {
    try {
      model.newDefinedName(Name, Sheet, Ref);
    } catch {
      // It takes only names of ranges. The check of results shows whether that matters.
    }
  }
  book.SheetNames.forEach((name, sheet) => {
    for (const { row, column, formula, array, value = '' } of cellsOf(book, name)) {
      if (array) model.setUserArrayFormula(sheet, row + 1, column + 1, array.width, array.height, formula);
      else
        model.setUserInput(
          sheet,
          row + 1,
          column + 1,
          formula ?? (typeof value === 'string' ? `'${value}` : `${value}`),
        );
    }
  });
  model.resumeEvaluation();
  model.evaluate();
  const at = ({ sheet, row, column }) => [book.SheetNames.indexOf(sheet), row + 1, column + 1];
  return {
    calculate: () => model.evaluate(),
    set: (cell, value) => model.setUserInput(...at(cell), String(value)),
    get: (cell) => model.getFormattedCellValue(...at(cell)), // its API gives display text only
  };
}
