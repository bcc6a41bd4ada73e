import type { Scalar } from '../../values/scalar.js';
import type { Inferred } from '../table/infer.js';
import { valueUnder } from '../../values/reading/readings.js';
import { plainForm } from '../../values/reading/spelling.js';
import type { TextRow } from '../table/text-rows.js';
import { unguarded } from './guard.js';

/** With no column to say how it is meant, only a number that reads back as the same text is taken for one. */
function looseValue(text: string): Scalar {
  return Number.isFinite(+text) && String(+text) === text ? +text : unguarded(text);
}

/**
 * The cells of a title, a note or a total, under the sheet's columns. `columnsAt` has the table's by their positions in
 * the file. A value in one of the file's empty columns, which the sheet lacks, goes to the next column that is free.
 */
export function looseLine({ cells }: TextRow, columnsAt: ReadonlyMap<number, Inferred>, isTotal = false): Scalar[] {
  const line: Scalar[] = [];
  let index = 0;
  cells.forEach((text, at) => {
    const reading = columnsAt.get(at)?.reading;
    if (text.trim() !== '') {
      const isAmount = isTotal && (reading === 'decimal-point' || reading === 'decimal-comma');
      const amount = isAmount ? valueUnder(reading, plainForm(text)) : undefined;
      line[Math.max(index, line.length)] = amount ?? looseValue(text);
    }
    if (reading) index++;
  });
  return line;
}
