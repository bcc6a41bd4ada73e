import { fail } from '../base/failure.js';
import { checkLimit } from '../base/limits.js';
import { checkSheetSize } from '../store/patches/apply.js';
import { Vector } from '../store/vectors/vector.js';
import { toScalar } from '../values/convert.js';
import { serialFromParts } from '../values/dates.js';
import { countOf, quote } from '../values/names.js';
import type { Scalar } from '../values/scalar.js';
import { FIRST_RECORD, sheetOfTyped, type TypedColumn } from './table/typed-columns.js';
import type { Contents, ReadJob } from './types.js';

/** Arrays or typed arrays of equal length, by column name. */
export type ColumnArrays = Readonly<Record<string, ArrayLike<unknown>>>;

/** What is used of a table of Flechette or Apache Arrow. */
export interface ArrowTable {
  readonly numRows: number;
  readonly schema: { readonly fields: readonly { readonly name: string; readonly type: ArrowType }[] };
  getChildAt(index: number): Iterable<unknown> | null;
}

export interface ArrowType {
  readonly typeId: number;
  readonly scale?: number;
}

const ARROW = { decimal: 7, date: 8, timestamp: 10 } as const;
const MS_PER_DAY = 86_400_000;
const UNIX_EPOCH = serialFromParts(1970, 1, 1);

async function vectorOf(values: Iterable<unknown>, convert: (value: unknown) => Scalar, job: ReadJob): Promise<Vector> {
  const writer = Vector.EMPTY.write();
  let slot = FIRST_RECORD;
  for (const value of values) {
    const scalar = value === null || value === undefined || Number.isNaN(value) ? null : convert(value);
    if (typeof scalar === 'string') checkLimit('charactersInCell', scalar.length);
    if (scalar !== null) writer.set(slot, scalar);
    if (++slot % 16_384 === 0) await job.pause();
  }
  return writer.finish();
}

async function contentsOf(columns: readonly TypedColumn[], rowCount: number, job: ReadJob): Promise<Contents> {
  const { sheet, notes } = await sheetOfTyped(job.sheetName, columns, rowCount, job);
  return { sheets: [sheet], notes };
}

/** NaN is blank, as it is in a typed array. */
export async function readColumnArrays(arrays: ColumnArrays, job: ReadJob): Promise<Contents> {
  const entries = Object.entries(arrays);
  const rowCount = entries[0]?.[1]?.length ?? fail('invalid_argument', 'Give an object with an array for each column.');
  checkSheetSize(rowCount, entries.length, entries.length);
  const columns: TypedColumn[] = [];
  for (const [name, values] of entries) {
    if (typeof values !== 'object' || values?.length !== rowCount) {
      fail(
        'invalid_argument',
        `Column ${quote(name)} isn't an array of ${countOf(rowCount, 'value')}, as the first is.`,
      );
    }
    columns.push({
      name,
      vector: await vectorOf(Array.from(values), (value) => toScalar(value, 'any'), job),
      text: 'dates',
    });
  }
  return contentsOf(columns, rowCount, job);
}

function arrowConverter({ typeId, scale = 0 }: ArrowType): (value: unknown) => Scalar {
  if (typeId === ARROW.date || typeId === ARROW.timestamp) {
    return (value) => {
      const serial = Number(value) / MS_PER_DAY + UNIX_EPOCH;
      return serial < serialFromParts(1900, 3, 1) ? serial - 1 : serial;
    };
  }
  // Unless it is a number already, a decimal arrives as its digits without the point.
  if (typeId === ARROW.decimal)
    return (value) => (typeof value === 'number' ? value : Number(`${value as bigint}e${-scale}`));
  const spelled = (_key: string, item: unknown): unknown => {
    if (ArrayBuffer.isView(item)) return Array.from(item as Uint8Array);
    return typeof item === 'bigint' ? toScalar(item, 'any') : item;
  };
  return (value) => (typeof value === 'object' ? JSON.stringify(value, spelled) : toScalar(value, 'any'));
}

/** Timestamps are read as UTC. */
export async function readArrow(table: ArrowTable, job: ReadJob): Promise<Contents> {
  const fields =
    table?.schema?.fields ?? fail('invalid_argument', 'Give an Arrow table, such as tableFromIPC returns.');
  checkSheetSize(table.numRows, fields.length, fields.length);
  const columns: TypedColumn[] = [];
  for (const [index, { name, type }] of fields.entries()) {
    const vector = await vectorOf(table.getChildAt(index) ?? [], arrowConverter(type), job);
    const dateType = type.typeId === ARROW.date ? 'date' : type.typeId === ARROW.timestamp ? 'datetime' : undefined;
    columns.push({ name, vector, dateType, text: 'keep' });
  }
  return contentsOf(columns, table.numRows, job);
}
