import type { ColumnType, Scalar, Value } from '../values/scalar.js';
import type { RowIds } from './rows/row-ids.js';
import type { RowOrder } from './rows/row-order.js';
import type { Slot } from './rows/slots.js';
import { Sparse } from './vectors/sparse.js';
import { Vector } from './vectors/vector.js';

/** The id of the column that shows row ids. */
export const ID_COLUMN = 'id';

/** How a cell looks. A cell's own style overrides its column's, field by field. */
export interface CellStyle {
  readonly bold?: boolean;
  readonly italic?: boolean;
  readonly underline?: boolean;
  readonly strikethrough?: boolean;
  readonly color?: string;
  readonly background?: string;
  readonly align?: 'left' | 'center' | 'right';
  readonly wrap?: boolean;
  /** An Excel number format. */
  readonly numberFormat?: string;
}

/** A cell's formula. Cells that were filled from one another share one object. */
export interface CellFormula {
  /** The formula in R1C1 notation, which reads the same in every cell that it was filled into. */
  readonly template: string;
  /** An agent wrote it, so it may read only what agents may. */
  readonly byAgent?: boolean;
  /** Marks an imported formula that can't be computed here: `template` is its text as it came, and the cell shows this. */
  readonly saved?: { readonly value: Scalar };
}

/** A column as a host describes it. */
export interface ColumnInput {
  id: string;
  header?: string;
  description?: string;
  width?: number;
  /** Inferred from the values if absent. */
  type?: ColumnType;
  /** An Excel number format. */
  format?: string;
  /** Computes every cell of the column, such as `=[@price]*[@qty]`. */
  formula?: string;
  options?: readonly string[];
  validate?(value: Value): true | string;
  agentWritable?: boolean;
  agentReadable?: boolean;
}

/** All that a column is, apart from its cells. */
export interface ColumnDef extends Readonly<ColumnInput> {
  readonly header: string;
  readonly type: ColumnType;
  readonly formulaByAgent?: boolean;
  /** The number format isn't here: `format` holds it. */
  readonly style?: Omit<CellStyle, 'numberFormat'>;
}

/** A column's cells, each by slot. Slots of removed rows keep what they held, which is what makes undo cheap. */
export interface Column extends ColumnDef {
  /** What was entered; blank under a formula. */
  readonly input: Vector;
  /** What every reader sees: `input` with the results of formulas laid over it, or `input` itself if there are none. */
  readonly values: Vector;
  readonly formulas: Sparse<CellFormula>;
  readonly styles: Sparse<CellStyle>;
  /** Set on the stand-in that a caller gets for a column that it may not read, so that naming it is refused. */
  readonly isForbidden?: true;
}

/** Something that belongs to a sheet and has no cells, such as a chart or a highlight rule. Plain JSON. */
export interface SheetObject {
  readonly id: string;
  readonly kind: string;
  /** The sheet's rows, columns and cells are this object's results, as a pivot's are. No patch changes them. */
  readonly computesSheet?: boolean;
}

/** The cells that an array formula fills, or would fill if they were free. Kept by recalculation. */
export interface Spill {
  readonly columnId: string;
  readonly slot: Slot;
  readonly height: number;
  readonly width: number;
  readonly isBlocked: boolean;
}

/** A table in a database. `RemoteTable` adds the views and queries, of which the store knows nothing. */
export interface RemoteSource {
  readonly rowCount: number;
}

export interface Sheet {
  /** Stays the same when the sheet is renamed. */
  readonly id: string;
  readonly name: string;
  readonly columns: readonly Column[];
  readonly order: RowOrder;
  readonly rowIds: RowIds;
  readonly objects: readonly SheetObject[];
  readonly spills: readonly Spill[];
  /** Where the rows live, if in a database. The sheet then holds only those that were fetched. */
  readonly remote?: RemoteSource;
}

/** A named range, or any formula that has a name. */
export interface NamedFormula {
  readonly name: string;
  readonly formula: string;
  readonly byAgent?: boolean;
}

/** One version of all the data. Immutable, so a snapshot or a draft is just a reference to one. */
export interface Workbook {
  readonly title: string;
  readonly locale: string;
  readonly sheets: readonly Sheet[];
  readonly names: readonly NamedFormula[];
}

export function createColumn(def: ColumnDef, input = Vector.EMPTY): Column {
  return { ...def, input, values: input, formulas: Sparse.EMPTY, styles: Sparse.EMPTY };
}

const OUTSIDE_DEFINITION: Record<Exclude<keyof Column, keyof ColumnDef>, true> = {
  input: true,
  values: true,
  formulas: true,
  styles: true,
  isForbidden: true,
};

/** The column without its cells, and without the fields that it doesn't set. */
export function definitionOf(column: Column): ColumnDef {
  const fields = Object.entries(column).filter(([key, value]) => !(key in OUTSIDE_DEFINITION) && value !== undefined);
  return Object.fromEntries(fields) as unknown as ColumnDef;
}

export function isComputedSheet(sheet: Sheet): boolean {
  return sheet.objects.some(({ computesSheet }) => computesSheet);
}

/** The fields of a computed sheet's columns that are the person's to set. */
export const LOOK_FIELDS = ['description', 'width', 'format', 'style'] as const;

export function withSheet(workbook: Workbook, sheet: Sheet): Workbook {
  return { ...workbook, sheets: workbook.sheets.map((other) => (other.id === sheet.id ? sheet : other)) };
}

export function withColumn(sheet: Sheet, column: Column): Sheet {
  return { ...sheet, columns: sheet.columns.map((other) => (other.id === column.id ? column : other)) };
}
