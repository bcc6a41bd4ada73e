import { fail } from '../base/failure.js';
import { randomId } from '../base/random-id.js';
import { columnLetters } from '../values/address.js';
import { inferType, toScalar } from '../values/convert.js';
import { quote } from '../values/names.js';
import { COLUMN_TYPES, type ColumnType } from '../values/scalar.js';
import { checkSheetSize } from './patches/apply.js';
import { fieldReader, fieldSource, type RowInput } from './host-rows.js';
import { RowIds, type RowId, type RowIdSource } from './rows/row-ids.js';
import { RowOrder } from './rows/row-order.js';
import { Vector } from './vectors/vector.js';
import { ID_COLUMN, createColumn, type Column, type ColumnDef, type ColumnInput, type Sheet } from './workbook.js';

export interface SheetInput {
  name?: string;
  columns?: readonly ColumnInput[];
  rows?: readonly RowInput[];
}

const ROWS_SAMPLED = 1000;

export function rowIdReader(rows: readonly RowInput[], columns: readonly ColumnInput[]): RowIdSource {
  const read = fieldReader(
    rows,
    ID_COLUMN,
    columns.findIndex(({ id }) => id === ID_COLUMN),
  );
  return (row) => toRowId(read(row));
}

function toRowId(value: unknown): RowId | undefined {
  if (value === null || value === undefined || value === '') return undefined;
  return typeof value === 'number' ? value : (value as { toString(): string }).toString();
}

/** The columns that rows imply when the host lists none. Every row is looked at, so that no field is lost. */
export function columnsFromRows(rows: readonly RowInput[]): ColumnInput[] {
  const ids = new Set<string>();
  // Nearly every row has the fields of the row before, and comparing is far quicker than adding to a set.
  const lastIds: string[] = [];
  let width = 0;
  for (const row of rows) {
    let at = 0;
    if (Array.isArray(row)) width = Math.max(width, row.length);
    else for (const id in row) if (id !== lastIds[at++]) ids.add((lastIds[at - 1] = id));
  }
  for (let index = ids.size; index < width; index++) ids.add(columnLetters(index));
  return [...ids].map((id) => ({ id }));
}

/** The type of a column, judged by values spread over its whole length. */
export function sampleType(count: number, read: (row: number) => unknown): ColumnType {
  const length = Math.min(count, ROWS_SAMPLED);
  return inferType(Array.from({ length }, (_, i) => read(Math.floor((i * count) / length))));
}

/** Checks a host's description of a column, and fills in its header and type. */
export function defineColumn(input: ColumnInput, inferred: () => ColumnType): ColumnDef {
  const { id, header, description, width, type, format, formula, options, validate, agentWritable, agentReadable } =
    input;
  if (typeof id !== 'string' || id === '') fail('invalid_argument', 'Every column needs an id that is text.');
  if (id === '__proto__') fail('invalid_argument', 'A column can\'t have the id "__proto__". Give it another.');
  if (type !== undefined && !COLUMN_TYPES.includes(type)) {
    fail(
      'invalid_argument',
      `Column ${quote(id)} has the type ${quote(type)}. Use one of: ${COLUMN_TYPES.join(', ')}.`,
    );
  }
  if (id === ID_COLUMN && (agentReadable === false || formula !== undefined)) {
    fail(
      'invalid_argument',
      'The column "id" shows row ids, which can be neither private nor computed. Give it another id.',
    );
  }
  const rest = { description, width, format, formula, options, validate, agentWritable, agentReadable };
  return { id, header: header ?? id, type: type ?? (options ? 'select' : formula ? 'any' : inferred()), ...rest };
}

export function checkColumnIds(columns: readonly ColumnInput[]): void {
  const seen = new Set<string>();
  for (const { id } of columns) {
    if (seen.has(id)) fail('invalid_argument', `Two columns have the id ${quote(id)}. Give each its own.`);
    seen.add(id);
  }
}

/** The cells of the column that shows row ids. */
export function rowIdVector(rowIds: RowIds, type: ColumnType): Vector {
  return Vector.lazy(rowIds.size, (slot) => toScalar(rowIds.idOf(slot), type));
}

/** A new sheet around columns whose rows are in slots 0 to `rowCount`. */
export function createSheet(
  name: string,
  columns: readonly Column[],
  rowCount: number,
  rowIds = new RowIds(rowCount),
): Sheet {
  const id = `sheet-${randomId()}`;
  return { id, name, columns, order: RowOrder.natural(rowCount), rowIds, objects: [], spills: [] };
}

/** Makes a sheet without copying anything: its cells are read from the host's rows until they are encoded. */
export function loadSheet({ name = 'Sheet1', columns: listed, rows = [] }: SheetInput): Sheet {
  if (!Array.isArray(rows)) fail('invalid_argument', 'rows must be an array of objects or of arrays.');
  if (listed && !Array.isArray(listed)) fail('invalid_argument', 'columns must be an array of { id, header, type }.');
  checkSheetSize(rows.length, 0, 0);
  const inputs: readonly ColumnInput[] = listed ?? columnsFromRows(rows);
  checkSheetSize(rows.length, inputs.length, inputs.length);
  checkColumnIds(inputs);
  const rowIds = new RowIds(rows.length, rowIdReader(rows, inputs));
  const columns = inputs.map((input, index) => {
    const def = defineColumn(input, () => sampleType(rows.length, fieldReader(rows, input.id, index)));
    if (def.id === ID_COLUMN) return createColumn(def, rowIdVector(rowIds, def.type));
    return createColumn(def, def.formula ? Vector.EMPTY : Vector.lazy(rows.length, fieldSource(rows, def, index)));
  });
  return createSheet(name, columns, rows.length, rowIds);
}

/** Does a millisecond or so of the encoding that loading put off, and says whether there was any. */
export function encodeMore(sheet: Sheet): boolean {
  const ID_BATCH = 2048;
  return (
    sheet.columns.some(({ id, input }) => id !== ID_COLUMN && input.encodeNext()) || sheet.rowIds.indexMore(ID_BATCH)
  );
}
