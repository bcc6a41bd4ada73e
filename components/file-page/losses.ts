import { internalsOf } from '../../src/controller/controller.js';
import type { GridController } from '../../src/controller/types.js';
import type { Note } from '../../src/files/types.js';
import { quote } from '../../src/values/names.js';

/** What reading or writing left out, changed or had to guess. */
export function lossesIn(notes: readonly Note[]): string[] {
  return notes
    .filter(({ kind }) => kind !== 'kept_as_text')
    .map(({ sheet, message }) => (sheet ? `${sheet}: ${message}` : message));
}

/** What is in the grid and has no place in a file of one sheet's values. */
export function lossesAsText(controller: GridController, sheetName: string): string[] {
  return internalsOf(controller).hub.committed.workbook.sheets.flatMap(({ name, columns, objects }) => {
    if (name !== sheetName) return `The sheet ${quote(name)} isn't saved, as the file holds only one.`;
    const hasFormulas = columns.some(({ formula, formulas }) => formula || formulas.size > 0);
    const hasLooks = objects.length > 0 || columns.some(({ styles }) => styles.size > 0);
    return [
      ...(hasFormulas ? ['Formulas are saved as their results.'] : []),
      ...(hasLooks ? ["Formats, highlights and charts aren't saved."] : []),
    ];
  });
}
