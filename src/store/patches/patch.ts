import type { Slots } from '../rows/slots.js';
import type { Cells } from '../vectors/cells.js';
import type {
  CellFormula,
  CellStyle,
  ColumnFormat,
  Field,
  NamedFormula,
  RowFormat,
  Sheet,
  SheetColumn,
  SheetObject,
  SheetSettings,
  TableDef,
  WorkbookSettings,
} from '../workbook.js';
import type { Layout } from './layout.js';

interface InSheet {
  readonly sheetId: string;
}

interface InColumn extends InSheet {
  readonly columnKey: string;
}

interface HoldsFormulas {
  /** The layout that the references were written for. An edit sets it, and translates from it on replay. */
  readonly layout?: Layout;
  /** It only keeps something in step with another change, as when references follow cells that were cut. */
  readonly isFollowing?: boolean;
}

/** Enters values, which also clears any formulas in those cells. */
export interface ValuesPatch extends InColumn {
  readonly kind: 'values';
  readonly slots: Slots;
  readonly cells: Cells;
}

export interface FormulasPatch extends InColumn, HoldsFormulas {
  readonly kind: 'formulas';
  readonly slots: Slots;
  readonly formulas: readonly (CellFormula | undefined)[];
}

export interface StylesPatch extends InColumn {
  readonly kind: 'styles';
  readonly slots: Slots;
  readonly styles: readonly (CellStyle | undefined)[];
}

export interface RowFormatsPatch extends InSheet {
  readonly kind: 'rowFormats';
  readonly slots: Slots;
  readonly formats: readonly (RowFormat | undefined)[];
}

/** The cells that shift when rows come, go or change places in some columns only. */
export interface ShiftBand {
  readonly columnKeys: readonly string[];
  /** From this row down nothing shifts. */
  readonly bottom?: number;
}

interface MayShift extends InSheet {
  /** Of a shift: tells it from others in its sheet's log. An edit sets it. */
  readonly shiftId?: number;
}

interface OfRows extends MayShift {
  readonly slots: Slots;
  /** Every cell outside the band keeps its address, and so moves to the slot that then stands there. */
  readonly within?: ShiftBand;
}

/** Puts rows in. Each goes right after its `previous` slot (-1 is the top), or at its `rows` position if that one is gone. */
export interface InsertRowsPatch extends OfRows {
  readonly kind: 'insertRows';
  /** Ascending positions in the result. */
  readonly rows: Uint32Array;
  readonly previous: Int32Array;
  /** They are blank rows that only make the sheet longer, so on any version they go at its end, in no table. */
  readonly isAppended?: boolean;
}

export interface RemoveRowsPatch extends OfRows {
  readonly kind: 'removeRows';
  /** They were appended, and go only as far as nothing has come to need them. */
  readonly isAppended?: boolean;
}

/** The listed rows take, in this sequence, the positions that they hold between them. */
export interface OrderRowsPatch extends OfRows {
  readonly kind: 'orderRows';
  /** True for a move, where references follow their rows. False for a sort, where formulas stay as they are. */
  readonly isMove: boolean;
}

/** Puts columns in. Each goes right after its `previous` one (null is the start), or at its index if that is gone. */
export interface AddColumnsPatch extends InSheet, HoldsFormulas {
  readonly kind: 'addColumns';
  readonly columns: readonly SheetColumn[];
  readonly places: readonly { readonly previous: string | null; readonly index: number }[];
  /** They are blank and only make the sheet wider, so a version that has them already keeps its own. */
  readonly isAppended?: boolean;
}

export interface RemoveColumnsPatch extends InSheet {
  readonly kind: 'removeColumns';
  readonly columnKeys: readonly string[];
  /** They were appended, and go only as far as nothing has come to need them. */
  readonly isAppended?: boolean;
}

/** The listed columns take, in this sequence, the positions that they hold between them. */
export interface OrderColumnsPatch extends InSheet {
  readonly kind: 'orderColumns';
  readonly columnKeys: readonly string[];
}

/** Moves cells sideways in some rows only: those of the column `from[i]` go to `to[i]`, a permutation of `from`. */
export interface ShiftColumnsPatch extends MayShift {
  readonly kind: 'shiftColumns';
  readonly slots: Slots;
  readonly from: readonly string[];
  readonly to: readonly string[];
  /** The tables that lie in those rows, whose fields go with their cells. */
  readonly tableIds: readonly string[];
  /** Those of `from` whose cells were emptied and count as deleted, so that references to them break. */
  readonly deleted?: readonly string[];
  /** Those of `from` whose blank cells are brought in among the others, so that ranges stretch round them. */
  readonly inserted?: readonly string[];
  /** Where cells are inserted or deleted: how far all those to the right go, the blank ones past the sheet's edge too. */
  readonly by?: number;
}

/** Changes the listed properties of a sheet's column; `undefined` unsets one. */
export interface FormatColumnPatch extends InColumn {
  readonly kind: 'formatColumn';
  readonly changes: ColumnFormat;
}

/** Takes a column into a table or, with no `field`, out of it. No cell changes. */
export interface FieldPatch extends InColumn, HoldsFormulas {
  readonly kind: 'field';
  readonly tableId: string;
  readonly field?: Field;
}

/** Changes the listed properties of a table's field; `undefined` unsets one. */
export interface UpdateFieldPatch extends InColumn, HoldsFormulas {
  readonly kind: 'updateField';
  readonly tableId: string;
  readonly changes: Partial<Omit<Field, 'id'>>;
}

/** Adds a table (at `index`, else last) or, with no `table`, removes it. Its fields come and go in patches of their own. */
export interface TablePatch extends InSheet {
  readonly kind: 'table';
  readonly tableId: string;
  readonly table?: TableDef;
  readonly index?: number;
}

export interface UpdateTablePatch extends InSheet {
  readonly kind: 'updateTable';
  readonly tableId: string;
  readonly changes: Partial<Omit<TableDef, 'id'>>;
}

/** Has a table's records reach down to these rows or, unless `isGrowing`, give up those of them that it ends in. */
export interface ResizeTablePatch extends InSheet {
  readonly kind: 'resizeTable';
  readonly tableId: string;
  readonly slots: Slots;
  readonly isGrowing: boolean;
}

export interface AddSheetPatch extends InSheet, HoldsFormulas {
  readonly kind: 'addSheet';
  readonly sheet: Sheet;
  readonly index: number;
}

export interface RemoveSheetPatch extends InSheet {
  readonly kind: 'removeSheet';
}

export interface MoveSheetPatch extends InSheet {
  readonly kind: 'moveSheet';
  readonly index: number;
}

export interface RenameSheetPatch extends InSheet {
  readonly kind: 'renameSheet';
  readonly name: string;
}

export interface SheetSettingsPatch extends InSheet {
  readonly kind: 'sheetSettings';
  readonly changes: SheetSettings;
}

/** Adds (at `index`, else last), replaces or, with no `object`, removes a sheet's object. */
export interface ObjectPatch extends InSheet, HoldsFormulas {
  readonly kind: 'object';
  readonly id: string;
  readonly object?: SheetObject;
  readonly index?: number;
}

/** Defines a name or, with no `definition`, removes it. */
export interface NamePatch extends HoldsFormulas {
  readonly kind: 'name';
  readonly name: string;
  readonly scope?: string;
  readonly definition?: NamedFormula;
}

export interface TitlePatch {
  readonly kind: 'title';
  readonly title: string;
}

export interface WorkbookSettingsPatch {
  readonly kind: 'workbookSettings';
  readonly changes: WorkbookSettings;
}

export type CellPatch = ValuesPatch | FormulasPatch | StylesPatch;
export type RowPatch = InsertRowsPatch | RemoveRowsPatch | OrderRowsPatch;
export type ColumnPatch = AddColumnsPatch | RemoveColumnsPatch | OrderColumnsPatch;
export type FormulaHoldingPatch =
  FormulasPatch | AddColumnsPatch | FieldPatch | UpdateFieldPatch | AddSheetPatch | ObjectPatch | NamePatch;

/**
 * One change to a workbook. Patches name things by slot, key and id, never by position alone, so they apply to other
 * versions than the one they were made for; what they name that is gone is passed over.
 */
export type Patch =
  | CellPatch
  | RowFormatsPatch
  | RowPatch
  | ColumnPatch
  | ShiftColumnsPatch
  | FormatColumnPatch
  | FieldPatch
  | UpdateFieldPatch
  | TablePatch
  | UpdateTablePatch
  | ResizeTablePatch
  | AddSheetPatch
  | RemoveSheetPatch
  | MoveSheetPatch
  | RenameSheetPatch
  | SheetSettingsPatch
  | ObjectPatch
  | NamePatch
  | TitlePatch
  | WorkbookSettingsPatch;

/** Something changed, and the patches that take the change back, in the order to apply them. */
export interface Patched<T> {
  readonly result: T;
  readonly inverse: Patch[];
}

export function isCellPatch(patch: Patch): patch is CellPatch {
  return patch.kind === 'values' || patch.kind === 'formulas' || patch.kind === 'styles';
}

export function isRowPatch(patch: Patch): patch is RowPatch {
  return patch.kind === 'insertRows' || patch.kind === 'removeRows' || patch.kind === 'orderRows';
}

/** Whether the patch moves cells from one slot or column to another, so that other patches name them differently after it. */
export function isShift(patch: Patch): patch is ShiftColumnsPatch | (RowPatch & { within: ShiftBand }) {
  return patch.kind === 'shiftColumns' || (isRowPatch(patch) && patch.within !== undefined);
}

export function columnHasFormulas({ formulas, fields }: SheetColumn): boolean {
  return formulas.size > 0 || Object.values(fields).some(({ formula }) => formula !== undefined);
}

export const isAnchored = (object?: SheetObject): boolean => Boolean(object?.ranges ?? object?.formulas);

/** Whether the patch carries any formula or anchor, whose references are relative to a layout. */
export function holdsFormulas(patch: Patch): patch is FormulaHoldingPatch {
  switch (patch.kind) {
    case 'formulas':
    case 'name':
      return true;
    case 'field':
      return patch.field?.formula !== undefined;
    case 'updateField':
      return patch.changes.formula !== undefined;
    case 'object':
      return isAnchored(patch.object);
    case 'addColumns':
      return patch.columns.some(columnHasFormulas);
    case 'addSheet':
      return patch.sheet.columns.some(columnHasFormulas) || patch.sheet.objects.some(isAnchored);
    default:
      return false;
  }
}

/** Whether references in other formulas may have to follow the patch. */
export function movesReferences(patch: Patch): boolean {
  switch (patch.kind) {
    case 'orderRows':
      return patch.isMove;
    case 'updateField':
      return patch.changes.header !== undefined;
    case 'updateTable':
      return 'name' in patch.changes || 'above' in patch.changes;
    case 'field':
      return !patch.field;
    case 'table':
      return !patch.table;
    case 'insertRows':
    case 'removeRows':
    case 'addColumns':
    case 'removeColumns':
    case 'orderColumns':
    case 'shiftColumns':
    case 'removeSheet':
    case 'moveSheet':
    case 'renameSheet':
      return true;
    default:
      return false;
  }
}
