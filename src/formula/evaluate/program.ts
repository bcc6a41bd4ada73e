import type { Failure } from '../../base/failure.js';
import type { CellFormula } from '../../store/workbook.js';
import type { Expression, ReadExtent } from './frame.js';
import type { Home } from './schema.js';

/** A name in a formula that stands for nothing. */
export interface UnknownName {
  readonly kind: 'function' | 'name' | 'sheet' | 'column';
  readonly name: string;
  readonly at: number;
  /** Where a column was looked for. */
  readonly home?: Home;
}

/** The text of a formula and where it stands. `table` is the one that its cell is in. */
export interface FormulaSource extends Home {
  readonly text: string;
  readonly column: number;
  /** The row for which A1 text is written. Without one, the text is a template. */
  readonly row?: number;
  /** It runs only in the rows of its table's records. */
  readonly isInRecords?: boolean;
  /** It intersects implicitly. */
  readonly isLegacy?: boolean;
  /** The size of the what-if data table that it is. */
  readonly dataTable?: CellFormula['array'];
}

/** What compiling finds out about a formula as a whole. */
export class Findings {
  /** The cells whose values it may read. */
  readonly reads = new Set<ReadExtent>();
  /** The cells of which it uses only the position. */
  readonly positions = new Set<ReadExtent>();
  /** The columns whose records it names. */
  readonly namedColumns: { tableId: string; sheet: number; left: number; right: number }[] = [];
  /** The functions, the definitions of names and the rows of tables that it uses. */
  readonly uses = new Set<string>();
  /** The first reason to refuse the formula. If it is in a workbook anyway, the faulty subexpression gives an error. */
  problem?: Failure | UnknownName;
  /** A function that it calls and that hasn't loaded yet. */
  missingFunction?: string;
  /** It needs another file, an unknown function or syntax that isn't known here. */
  isForeign = false;
  /** For a data table: the cells that take the values of the row above it, and of the column to its left. */
  whatIf?: { readonly rowInput?: ReadExtent; readonly columnInput?: ReadExtent };
  usesLazyFunction = false;
  isVolatile = false;
  isDaily = false;
  usesPosition = false;
  readsAnywhere = false;
  skipsHiddenRows = false;
}

/** A formula compiled for one column of one schema. It serves every row. */
export interface Program extends Readonly<Findings> {
  readonly root: Expression;
}
