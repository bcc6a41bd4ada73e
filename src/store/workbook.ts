import { randomId } from '../base/random-id.js';
import type { Labels, Option, OptionSearch } from '../values/labels.js';
import type { ColumnType, Scalar, Value } from '../values/scalar.js';
import type { KeptPackage, TableSource } from './looks/kept.js';
import type { ColumnFormat, RowFormat, SheetSettings, TableLook, Theme } from './looks/settings.js';
import type { SheetObject } from './looks/sheet-object.js';
import type { CellStyle } from './looks/style.js';
import { RowIds, type RowId } from './rows/row-ids.js';
import { RowOrder } from './rows/row-order.js';
import type { Slot, Slots } from './rows/slots.js';
import { Sparse } from './vectors/sparse.js';
import { Vector } from './vectors/vector.js';

export type { CellStyle, ColumnFormat, RowFormat, SheetObject, SheetSettings };

/** A cell's formula. Cells that were filled from one another share one object. */
export interface CellFormula {
  /** The formula in R1C1 notation, which reads the same in every cell that it was filled into. */
  readonly template: string;
  /** An agent wrote it, so it may read only what agents may. */
  readonly byAgent?: boolean;
  /** Its functions are spelled as its file had them, which isn't how saving would spell them. */
  readonly isVerbatim?: boolean;
  /** Its file marks it as one that may spill, and so does saving, even if it gives one value. */
  readonly isDynamicArray?: boolean;
  /** Its file marks each cell of its array as one to compute at every change, and so does saving. */
  readonly isAlwaysCalculated?: boolean;
  /**
   * It comes from a file, without the array flag. Where one value is wanted it takes the cell of a range that is in its
   * own row or column (implicit intersection), and it never spills.
   */
  readonly isLegacy?: boolean;
  /**
   * An array formula of a fixed size, as Ctrl+Shift+Enter makes. Only its first cell holds it, and the others stay
   * blank for it to fill.
   */
  readonly array?: { readonly height: number; readonly width: number };
  /**
   * With `array`: a what-if data table. It reads `=TABLE(row input, column input)` as in Excel, where a table of one
   * variable leaves one of the two empty.
   */
  readonly isDataTable?: boolean;
  /**
   * It needs another file or an unknown function, so its cell shows the `value` that its file had. `inputs` is a digest of
   * what it read in this workbook then.
   */
  readonly saved?: { readonly value: Scalar; readonly inputs?: number };
  readonly fileResult?: FileResult;
}

/** A result that a file has and that comes out otherwise here. It holds in its `row` while the `inputs` have this digest. */
export interface FileResult {
  /** Row by row, since it may be an array. */
  readonly values: readonly (readonly Value[])[];
  readonly row: number;
  readonly inputs: number;
}

/** How a column's cells look and are edited. `<sheet-grid>` adds the members that need a page. */
export interface CellType {
  /** What the cell reads as: for screen readers, Find, copying, and on screen unless it is drawn. */
  text?(value: Value): string;
}

/** A row at the API: its values by column id, beside its `id`. */
export type Row = { id: RowId } & Record<string, Value>;

/** A row of the host's own type. Spelling out its fields lets an interface pass where a {@link Row} is wanted. */
export type RowOf<R> = { [Key in keyof R]: R[Key] };

/** A function of a row. It is a method's type, so that a column for the host's rows is a column like any other. */
type RowTest<R> = { test(row: RowOf<R>): boolean }['test'];

/** A table's column as a host describes it. `R` is the type of the host's rows. */
export interface ColumnInput<R = Row> {
  id: string;
  header?: string;
  description?: string;
  width?: number;
  /** Inferred from the values if absent. */
  type?: ColumnType;
  /** An Excel number format. */
  format?: string;
  /** Computes every record's cell, such as `=[@price]*[@qty]`. A1 references are written as in the first record. */
  formula?: string;
  /** What may be entered: a list, or a search on a server. */
  options?: readonly (string | Option)[] | OptionSearch;
  /** A header over this column and its neighbours of the same group. */
  group?: string;
  cell?: 'link' | CellType;
  validate?(value: Value): true | string;
  /** Whether people and agents may change its cells. A function is asked about each row, as it is before the change. */
  editable?: boolean | RowTest<R>;
  /** Refuses an entry that isn't of the column's type. That is the default where the host gives `type`. */
  strict?: boolean;
  agentWritable?: boolean;
  agentReadable?: boolean;
}

export type AgentLock = 'agentReadable' | 'agentWritable';

/** What a table says about one of its columns. It holds for the records, and for no other cell of that column. */
export interface Field extends Readonly<Omit<ColumnInput, 'width' | 'options'>> {
  /** The column's name. In a table with a header row it follows the text of the header cell. */
  readonly header: string;
  readonly type: ColumnType;
  /** The texts that may be entered: of options with values, their labels. */
  readonly options?: readonly string[];
  readonly labels?: Labels;
  readonly searchOptions?: OptionSearch;
  /** The type that the host gave it, if it gave one. */
  readonly declaredType?: ColumnType;
  readonly formulaByAgent?: boolean;
  /** The offset from UTC that a host's times came with. The cells hold that clock's time, and the API gives it back. */
  readonly zone?: string;
  /** Those of its locks that the person set, and so may lift. Any other is the host's. */
  readonly personLocks?: readonly AgentLock[];
  /** Only in a redacted workbook: the reader may not see the records' values, so naming the column is refused. */
  readonly isForbidden?: boolean;
}

export const isStrict = ({ strict, declaredType, type }: Field): boolean => strict ?? declaredType === type;

/** Whether the host keeps people and agents from some or all of a column's cells. */
export const limitsEditing = ({ editable = true }: Field): boolean => editable !== true;

/** A column of a sheet, with its cells by slot. Slots of removed rows keep what they held, which makes undo cheap. */
export interface SheetColumn extends ColumnFormat {
  /** Names the column in patches, wherever it moves. It is never shown. */
  readonly key: string;
  /** By table id: what the column is to each table that takes in some of its cells. */
  readonly fields: Readonly<Record<string, Field>>;
  /** What was entered; blank under a formula. */
  readonly input: Vector;
  /** What every reader sees: `input` with the results of formulas laid over it, or `input` itself if there are none. */
  readonly values: Vector;
  readonly formulas: Sparse<CellFormula>;
  readonly styles: Sparse<CellStyle>;
}

/**
 * Where a table's records lie: between two rows. So adding, removing and sorting records changes nothing here. Its
 * columns are those that have a field for it.
 */
export interface TableDef {
  readonly id: string;
  /** Without one, the table goes by its sheet's name. */
  readonly name?: string;
  /** A program or a data file gave its columns; it is one of Excel's tables; or its cells just look like records. */
  readonly origin: 'declared' | 'excel' | 'found';
  /** The row above the first record. None if the records start the sheet. */
  readonly above?: Slot;
  /** The row below the last record. None if the records end the sheet. */
  readonly below?: Slot;
  /** Whether the row `above` is the table's header. */
  readonly hasHeader: boolean;
  /** Whether the row `below` holds the table's totals. */
  readonly hasTotals?: boolean;
  /** For each record that a shift has moved to another slot: the slot that its row id is tied to. */
  readonly idSlots?: Vector;
  readonly look?: TableLook;
  readonly source?: TableSource;
}

/** The cells that an array formula fills, or would fill if they were free. Kept by recalculation. */
export interface Spill {
  readonly columnKey: string;
  readonly slot: Slot;
  readonly height: number;
  readonly width: number;
  readonly isBlocked: boolean;
}

/** The rows that the views of a sheet's tables leave out, for `SUBTOTAL`. Like results, they are in no patch and no file. */
export interface FilteredRows {
  /** Listed only when a formula asks, so that filtering costs nothing more without one. */
  readonly slots: () => Slots;
  /** The keys of the columns that decide it. None if any cell may. */
  readonly columnKeys?: readonly string[];
}

/** A table in a database. `RemoteTable` adds the views and queries, of which the store knows nothing. */
export interface RemoteSource {
  readonly rowCount: number;
}

/** A grid of cells with Excel's addresses. Cells past its last row and column are blank. */
export interface Sheet {
  /** Stays the same when the sheet is renamed. */
  readonly id: string;
  readonly name: string;
  readonly columns: readonly SheetColumn[];
  readonly order: RowOrder;
  readonly rowIds: RowIds;
  readonly rowFormats: Sparse<RowFormat>;
  readonly tables: readonly TableDef[];
  readonly objects: readonly SheetObject[];
  readonly spills: readonly Spill[];
  readonly filteredOut?: FilteredRows;
  readonly settings: SheetSettings;
  /** Its latest shifts. Only patches/shift-log.ts looks inside, and they aren't stored. */
  readonly shiftLog?: object;
  /** Where its table's records live, if in a database. The sheet then holds only those that were fetched. */
  readonly remote?: RemoteSource;
}

/** A named range, or any formula that has a name. */
export interface NamedFormula {
  readonly name: string;
  readonly formula: string;
  /** The id of the sheet that the name belongs to. Without one it is the workbook's. */
  readonly scope?: string;
  /** A file keeps it for its own use, as it does a print area, so it isn't listed. */
  readonly isHidden?: boolean;
  readonly byAgent?: boolean;
}

/** What holds for a whole workbook. */
export interface WorkbookSettings {
  /** Serial numbers count days from 1904, not from 1900. */
  readonly isDate1904?: boolean;
  /** Circular references are computed again and again, within these bounds. */
  readonly iteration?: { readonly count: number; readonly delta: number };
  readonly theme?: Theme;
  /** Some of it came from an encrypted file, so each export says that it is not encrypted. */
  readonly hadPassword?: boolean;
  /** Tells the file that it was opened from apart from others. It is never a path on disk, or an address's query. */
  readonly origin?: string;
  /** The files that its sheets came from. The first is the one that saving starts from. */
  readonly packages?: readonly KeptPackage[];
}

/** One version of all the data. Immutable, so a snapshot or a draft is just a reference to one. */
export interface Workbook {
  readonly title: string;
  readonly locale: string;
  readonly sheets: readonly Sheet[];
  readonly names: readonly NamedFormula[];
  readonly settings: WorkbookSettings;
}

/** Names the document that a workbook is a version of. Edits keep it, and opening another file changes it. */
export function documentOf({ settings, title }: Workbook): string {
  return settings.origin ?? title;
}

export function createSheetColumn(key: string, input = Vector.EMPTY): SheetColumn {
  return { key, fields: {}, input, values: input, formulas: Sparse.EMPTY, styles: Sparse.EMPTY };
}

/** A sheet with no table, around columns whose rows are in slots 0 to `rowCount`. */
export function createSheet(
  name: string,
  columns: readonly SheetColumn[] = [],
  rowCount = 0,
  rowIds = new RowIds(rowCount),
): Sheet {
  const [id, order] = [`sheet-${randomId()}`, RowOrder.natural(rowCount)];
  return {
    id,
    name,
    columns,
    order,
    rowIds,
    rowFormats: Sparse.EMPTY,
    tables: [],
    objects: [],
    spills: [],
    settings: {},
  };
}

export function isComputedSheet(sheet: Sheet): boolean {
  return sheet.objects.some(({ computesSheet }) => computesSheet);
}

export function withSheet(workbook: Workbook, sheet: Sheet): Workbook {
  return { ...workbook, sheets: workbook.sheets.map((other) => (other.id === sheet.id ? sheet : other)) };
}

/** Work goes through columns in order, so a search that starts where the last one ended keeps a wide sheet linear. */
let lastFound = 0;

/** The position of the column with a key, or -1. */
export function indexOfKey(columns: readonly SheetColumn[], key: string): number {
  for (let step = 0; step < columns.length; step++) {
    const index = (lastFound + step) % columns.length;
    if (columns[index].key === key) return (lastFound = index);
  }
  return -1;
}

export function withColumn(sheet: Sheet, column: SheetColumn): Sheet {
  const index = indexOfKey(sheet.columns, column.key);
  if (index < 0) return sheet;
  // `slice` copies a long array in one go, where `with` takes it item by item.
  const columns = sheet.columns.slice();
  columns[index] = column;
  return { ...sheet, columns };
}

export function newColumnKey(): string {
  return `column-${randomId()}`;
}
