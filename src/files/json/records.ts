import { LIMITS, checkLimit } from '../../base/limits.js';
import { checkSheetSize } from '../../store/patches/apply.js';
import { Vector, type VectorWriter } from '../../store/vectors/vector.js';
import type { Sheet } from '../../store/workbook.js';
import { toScalar } from '../../values/convert.js';
import { FIRST_RECORD, sheetOfTyped } from '../table/typed-columns.js';
import type { Note, ReadJob } from '../types.js';

/** Whether the value is what `JSON.parse` makes of `{…}`. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

const isErrorValue = ({ error, ...rest }: Record<string, unknown>): boolean =>
  typeof error === 'string' && /^#[A-Z/0]+[!?]?$/.test(error) && Object.keys(rest).length === 0;

/** Collects records into columns. Objects within objects become columns such as `address.city`; arrays stay JSON text. */
export class RecordTable {
  readonly #columns = new Map<string, VectorWriter>();
  /** The names of array records' fields, if a first record of names gave them. */
  #names?: readonly string[];
  #rowCount = 0;

  add(record: unknown): void {
    if (Array.isArray(record) && !this.#names && this.#rowCount === 0) {
      const isHeader = record.every((name) => typeof name === 'string') && new Set(record).size === record.length;
      this.#names = isHeader ? record : [];
      if (isHeader) return record.forEach((name) => this.#column(name));
    }
    if (Array.isArray(record))
      record.forEach((value, at) => this.#set(this.#names?.[at] ?? `Field ${at + 1}`, value, 0));
    else if (isPlainObject(record)) for (const key in record) this.#set(key, record[key], 0);
    else this.#set('value', record, 0);
    checkSheetSize(++this.#rowCount, this.#columns.size, this.#columns.size);
  }

  finish(name: string, job: ReadJob): Promise<{ sheet: Sheet; notes: Note[] }> {
    const columns = Array.from(this.#columns, ([key, writer]) => ({
      name: key,
      vector: writer.finish(),
      text: 'dates' as const,
    }));
    return sheetOfTyped(name, columns, this.#rowCount, job);
  }

  #set(key: string, value: unknown, depth: number): void {
    if (isPlainObject(value) && !isErrorValue(value) && Object.keys(value).length > 0) {
      if (depth >= LIMITS.nestingDepth) checkLimit('nestingDepth', depth + 1, 'Flatten the objects in the file.');
      for (const inner in value) this.#set(`${key}.${inner}`, value[inner], depth + 1);
      return;
    }
    const scalar = toScalar(value, 'any');
    if (typeof scalar === 'string')
      checkLimit('charactersInCell', scalar.length, 'Shorten the longest text in the file.');
    const [column, slot] = [this.#column(key), FIRST_RECORD + this.#rowCount];
    // A key such as "a.b" and the path a → b have the same name, and neither may overwrite the other.
    if (column.get(slot) !== null) this.#set(`${key} (2)`, value, depth);
    else if (scalar !== null) column.set(slot, scalar);
  }

  #column(key: string): VectorWriter {
    let column = this.#columns.get(key);
    if (!column) this.#columns.set(key, (column = Vector.EMPTY.write()));
    return column;
  }
}
