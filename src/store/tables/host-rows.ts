// Reading the host's row objects. Each closure here keeps alive only what it reads, so that the rows can be let go.
import { converterFor } from '../../values/convert.js';
import type { Scalar } from '../../values/scalar.js';
import type { CellSource } from '../vectors/chunk.js';
import type { Field } from '../workbook.js';

/** A row as a host gives it: an object whose `id` is the row id, or an array in column order. */
export type RowInput = object;

type Fields = Record<string, unknown> | unknown[] | null | undefined;

function fieldOf(row: Fields, id: string, index: number): unknown {
  return Array.isArray(row) ? row[index] : row?.[id];
}

/** Reads one column out of rows of either shape. */
export function fieldReader(rows: readonly RowInput[], id: string, index: number): (row: number) => unknown {
  const isInherited = id in Object.prototype;
  return (at) => {
    const row = rows[at] as Fields;
    return isInherited && row && !Array.isArray(row) && !Object.hasOwn(row, id) ? undefined : fieldOf(row, id, index);
  };
}

/** A loop that does nothing else, so that the processor fetches many rows side by side. */
function fieldsOf(rows: readonly RowInput[], id: string, index: number, first: number, count: number): unknown[] {
  const fields = new Array<unknown>(count).fill(null);
  for (let i = 0; i < count; i++) fields[i] = fieldOf(rows[first + i] as Fields, id, index);
  return fields;
}

function copyNumbers(
  rows: readonly RowInput[],
  id: string,
  index: number,
  first: number,
  numbers: Float64Array,
): boolean {
  for (let i = 0; i < numbers.length; i++) {
    const value = fieldOf(rows[first + i] as Fields, id, index);
    if (typeof value === 'number' && Number.isFinite(value)) numbers[i] = value + 0;
    else if (value === null || value === undefined) numbers[i] = NaN;
    else return false;
  }
  return true;
}

/** The cells of one column: its header in slot 0, and the rows' values after it. */
export function fieldSource(rows: readonly RowInput[], field: Field, index: number): CellSource {
  const { id, type, header, zone, labels } = field;
  const [read, convert] = [fieldReader(rows, id, index), converterFor(type, zone, labels)];
  const source: CellSource = (slot) => (slot === 0 ? header : convert(read(slot - 1)));
  if (id in Object.prototype || labels) return source;
  const keepsText = type === 'text' || type === 'any' || type === 'select';
  return Object.assign(source, {
    readNumbers: (first: number, numbers: Float64Array): boolean =>
      first > 0 && copyNumbers(rows, id, index, first - 1, numbers),
    readValues(first: number, count: number): Scalar[] {
      const values = fieldsOf(rows, id, index, first - 1, count);
      for (let i = 0; i < count; i++) if (!keepsText || typeof values[i] !== 'string') values[i] = convert(values[i]);
      if (first === 0) values[0] = header;
      return values as Scalar[];
    },
  });
}
