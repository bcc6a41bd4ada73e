import { fail } from '../../base/failure.js';
import { randomId } from '../../base/random-id.js';
import { columnLetters } from '../../values/address.js';
import { inferType, toScalar } from '../../values/convert.js';
import { Labels, isOption, toOption } from '../../values/labels.js';
import { quote } from '../../values/names.js';
import { COLUMN_TYPES, type ColumnType } from '../../values/scalar.js';
import { sampleZone } from '../../values/zones.js';
import { checkSheetSize } from '../patches/apply.js';
import { RowIds, type RowId, type RowIdSource } from '../rows/row-ids.js';
import type { CellSource } from '../vectors/chunk.js';
import { Vector } from '../vectors/vector.js';
import {
  createSheet,
  createSheetColumn,
  type ColumnInput,
  type Field,
  type Sheet,
  type SheetColumn,
} from '../workbook.js';
import type { NewColumn } from './fields.js';
import { fieldReader, fieldSource, type RowInput } from './host-rows.js';
import { ID_COLUMN, boundsAt, type Table } from './table.js';

export interface SheetInput {
  name?: string;
  columns?: readonly ColumnInput[];
  rows?: readonly RowInput[];
}

const ROWS_SAMPLED = 1000;

export function rowIdReader(
  rows: readonly RowInput[],
  columns: readonly ColumnInput[],
): (row: number) => RowId | undefined {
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

/** A column's options as its field has them. One that is made from a field brings its labels along. */
export function defineOptions(
  input: Pick<ColumnInput, 'id' | 'options'>,
): Pick<Field, 'options' | 'labels' | 'searchOptions'> {
  const { id, options, labels: own, searchOptions } = input as Pick<Field, 'labels' | 'searchOptions'> & typeof input;
  if (typeof options === 'function')
    return { options: undefined, labels: new Labels([], true), searchOptions: options };
  if (options && !(Array.isArray(options) && options.map(toOption).every(isOption)))
    fail('invalid_argument', `The options of column ${quote(id)} must be texts or { value, label }, or a function.`);
  if (!options || options.every((option) => typeof option === 'string')) return { options, labels: own, searchOptions };
  const labels = new Labels();
  return { options: options.map((option) => labels.learn(toOption(option)).label), labels, searchOptions };
}

/** Checks a host's description of a column, and fills in its header and type. */
export function defineColumn(input: ColumnInput, inferred: () => ColumnType): Field {
  const { id, header, description, type, format, formula, options, validate, agentWritable, agentReadable } = input;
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
  const { group, cell, editable, strict } = input;
  if (cell !== undefined && cell !== 'link' && typeof cell !== 'object')
    fail('invalid_argument', `Column ${quote(id)} has the cell ${quote(cell)}. Use "link", or a cell type.`);
  const rest = {
    description,
    format,
    formula,
    ...defineOptions(input),
    group,
    cell,
    validate,
    editable,
    strict,
    declaredType: type,
    agentWritable,
    agentReadable,
  };
  return {
    id,
    header: header ?? id,
    type: rest.labels ? 'select' : (type ?? (options ? 'select' : formula ? 'any' : inferred())),
    ...rest,
  };
}

export function checkColumnIds(columns: readonly ColumnInput[]): void {
  const seen = new Set<string>();
  for (const { id } of columns) {
    if (seen.has(id)) fail('invalid_argument', `Two columns have the id ${quote(id)}. Give each its own.`);
    seen.add(id);
  }
}

/** The cells of the column that shows the row ids of a table's records. */
export function rowIdVector({ rowIds, order }: Pick<Table, 'rowIds' | 'order'>, type: ColumnType): Vector {
  return Vector.lazy(rowIds.size, (slot) => (order.has(slot) ? toScalar(rowIds.idOf(slot), type) : null));
}

/** Where the records of a loaded table are among its sheet's rows, which are in slots 0 to `rowIds.size`. */
export interface TableShape {
  /** Its `firstRecord` is the row of the first record. By default the row above that, if there is one, is the header. */
  readonly rowIds: RowIds;
  readonly recordCount: number;
  readonly hasHeader?: boolean;
  readonly hasTotals?: boolean;
}

/** A new sheet with one declared table in its first columns. Each column's `cells` are all that it has, its header too. */
export function createTableSheet(name: string, columns: readonly NewColumn[], shape: TableShape): Sheet {
  const { rowIds, recordCount, hasHeader = rowIds.firstRecord > 0, hasTotals } = shape;
  const id = `table-${randomId()}`;
  const sheetColumns = columns.map(({ field, width, cells }) => ({
    ...createSheetColumn(field.id, cells),
    width,
    fields: { [id]: field },
  }));
  const sheet = createSheet(name, sheetColumns, rowIds.size, rowIds);
  const bounds = boundsAt(sheet.order, rowIds.firstRecord, rowIds.firstRecord + recordCount);
  return { ...sheet, tables: [{ id, origin: 'declared', hasHeader, hasTotals, ...bounds }] };
}

/**
 * Makes a sheet with a table at A1, without copying anything: its cells are read from the host's rows until they are
 * encoded. With neither columns nor rows, the sheet is blank and has no table.
 */
export function loadSheet({ name = 'Sheet1', columns: listed, rows = [] }: SheetInput): Sheet {
  if (!Array.isArray(rows)) fail('invalid_argument', 'rows must be an array of objects or of arrays.');
  if (listed && !Array.isArray(listed)) fail('invalid_argument', 'columns must be an array of { id, header, type }.');
  if (!listed?.length && rows.length === 0) return createSheet(name);
  checkSheetSize(rows.length, 0);
  const inputs: readonly ColumnInput[] = listed ?? columnsFromRows(rows);
  checkSheetSize(rows.length, inputs.length, rows.length * inputs.length);
  checkColumnIds(inputs);

  const rowIds = new RowIds(rows.length + 1, afterHeader(rowIdReader(rows, inputs)), 1);
  const columns = inputs.map((input, index): NewColumn => {
    const read = fieldReader(rows, input.id, index);
    const defined = defineColumn(input, () => sampleType(rows.length, read));
    const zone = defined.type === 'datetime' && input.id !== ID_COLUMN && sampleZone(rows.length, read);
    const field = zone ? { ...defined, zone } : defined;
    const source =
      field.id === ID_COLUMN
        ? rowIdSource(rowIds, field)
        : field.formula
          ? headerSource(field)
          : fieldSource(rows, field, index);
    return { field, width: input.width, cells: Vector.lazy(field.formula ? 1 : rowIds.size, source) };
  });
  return createTableSheet(name, columns, { rowIds, recordCount: rows.length });
}

// These three stand apart so that none of them keeps the host's rows alive through a shared closure.

function afterHeader(idOf: (row: number) => RowId | undefined): RowIdSource {
  return (slot) => (slot === 0 ? undefined : idOf(slot - 1));
}

function rowIdSource(rowIds: RowIds, { header, type }: Field): CellSource {
  return (slot) => (slot === 0 ? header : toScalar(rowIds.idOf(slot), type));
}

function headerSource({ header }: Field): CellSource {
  return () => header;
}

/** Does a millisecond or so of the encoding that loading put off, and says whether there was any. */
export function encodeMore(sheet: Sheet): boolean {
  const ID_BATCH = 2048;
  const showsIds = ({ fields }: SheetColumn): boolean => Object.values(fields).some(({ id }) => id === ID_COLUMN);
  return (
    sheet.columns.some((column) => !showsIds(column) && column.input.encodeNext()) || sheet.rowIds.indexMore(ID_BATCH)
  );
}
