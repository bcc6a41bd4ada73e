import { sharedByCopies } from '../base/copies.js';

class OwnCellError {
  static readonly #known = new Map<string, OwnCellError>();

  private constructor(
    readonly code: string,
    /** Names the cause where the code alone doesn't, such as the limit that was hit. Never holds cell data. */
    readonly reason?: string,
  ) {}

  static of(code: string, reason?: string): OwnCellError {
    const key = reason ? `${code} ${reason}` : code;
    let error = OwnCellError.#known.get(key);
    if (!error) OwnCellError.#known.set(key, (error = new OwnCellError(code, reason)));
    return error;
  }

  toString(): string {
    return this.code;
  }
}

/** An error value such as `#DIV/0!`. There is one instance per code and reason, so `===` compares them. */
export type CellError = OwnCellError;
export const CellError = sharedByCopies('CellError', OwnCellError);

export const ERRORS = {
  null: CellError.of('#NULL!'),
  div0: CellError.of('#DIV/0!'),
  value: CellError.of('#VALUE!'),
  ref: CellError.of('#REF!'),
  name: CellError.of('#NAME?'),
  num: CellError.of('#NUM!'),
  na: CellError.of('#N/A'),
  spill: CellError.of('#SPILL!'),
  calc: CellError.of('#CALC!'),
  cycle: CellError.of('#CYCLE!'),
  /** The cell waits for a function that is still loading. */
  busy: CellError.of('#BUSY!'),
  /** What an agent finds in place of a cell that it may not read. */
  denied: CellError.of('#DENIED!'),
} as const;

/** What a cell holds inside. Numbers are finite, dates are Excel serial numbers, and `null` is blank. */
export type Scalar = number | string | boolean | null | CellError;

/** What a cell holds at the API. Dates are ISO text. */
export type Value = number | string | boolean | null | { error: string };

export const COLUMN_TYPES = ['text', 'number', 'date', 'datetime', 'boolean', 'select', 'any'] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

export function isError(value: unknown): value is CellError {
  return value instanceof CellError;
}

export function isDateType(type: ColumnType): boolean {
  return type === 'date' || type === 'datetime';
}

/** Whether a value is of its column's type. One that isn't is still kept as it is. */
export function fitsType(value: Scalar, type: ColumnType): boolean {
  if (value === null || type === 'any') return true;
  if (type === 'text' || type === 'select') return typeof value === 'string';
  return typeof value === (type === 'boolean' ? 'boolean' : 'number');
}
