import type { Cells } from '../vectors/cells.js';
import type { Layout } from './layout.js';
import type { Slots } from '../rows/slots.js';
import type { CellFormula, CellStyle, Column, ColumnDef, NamedFormula, Sheet, SheetObject } from '../workbook.js';

interface InSheet {
  readonly sheetId: string;
}

interface InColumn extends InSheet {
  readonly columnId: string;
}

interface HoldsFormulas {
  /** The layout that the references were written for. An edit sets it, and translates from it on replay. */
  readonly layout?: Layout;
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

/** Puts rows in. Each goes right after its `previous` slot (-1 is the top), or at its `rows` position if that one is gone. */
export interface InsertRowsPatch extends InSheet {
  readonly kind: 'insertRows';
  readonly slots: Slots;
  /** Ascending positions in the result. */
  readonly rows: Uint32Array;
  readonly previous: Int32Array;
}

export interface RemoveRowsPatch extends InSheet {
  readonly kind: 'removeRows';
  readonly slots: Slots;
}

/** The listed rows take, in this sequence, the positions that they hold between them. */
export interface OrderRowsPatch extends InSheet {
  readonly kind: 'orderRows';
  readonly slots: Slots;
  /** True for a move, where references follow their rows. False for a sort, where formulas stay as they are. */
  readonly isMove: boolean;
}

/** Puts columns in. Each goes right after its `previous` one (null is the start), or at its index if that is gone. */
export interface AddColumnsPatch extends InSheet, HoldsFormulas {
  readonly kind: 'addColumns';
  readonly columns: readonly Column[];
  readonly places: readonly { readonly previous: string | null; readonly index: number }[];
}

export interface RemoveColumnsPatch extends InSheet {
  readonly kind: 'removeColumns';
  readonly columnIds: readonly string[];
}

/** The listed columns take, in this sequence, the positions that they hold between them. */
export interface OrderColumnsPatch extends InSheet {
  readonly kind: 'orderColumns';
  readonly columnIds: readonly string[];
}

/** Changes the listed fields of a definition; `undefined` unsets one. */
export interface UpdateColumnPatch extends InColumn, HoldsFormulas {
  readonly kind: 'updateColumn';
  readonly changes: Partial<Omit<ColumnDef, 'id'>>;
}

export interface AddSheetPatch extends InSheet, HoldsFormulas {
  readonly kind: 'addSheet';
  readonly sheet: Sheet;
  readonly index: number;
}

export interface RemoveSheetPatch extends InSheet {
  readonly kind: 'removeSheet';
}

export interface RenameSheetPatch extends InSheet {
  readonly kind: 'renameSheet';
  readonly name: string;
}

/** Adds (at `index`, else last), replaces or, with no `object`, removes a sheet's object. */
export interface ObjectPatch extends InSheet {
  readonly kind: 'object';
  readonly id: string;
  readonly object?: SheetObject;
  readonly index?: number;
}

/** Defines a name or, with no `definition`, removes it. */
export interface NamePatch extends HoldsFormulas {
  readonly kind: 'name';
  readonly name: string;
  readonly definition?: NamedFormula;
}

export interface TitlePatch {
  readonly kind: 'title';
  readonly title: string;
}

export type CellPatch = ValuesPatch | FormulasPatch | StylesPatch;
export type RowPatch = InsertRowsPatch | RemoveRowsPatch | OrderRowsPatch;
export type ColumnPatch = AddColumnsPatch | RemoveColumnsPatch | OrderColumnsPatch | UpdateColumnPatch;
export type FormulaHoldingPatch = FormulasPatch | AddColumnsPatch | UpdateColumnPatch | AddSheetPatch | NamePatch;

/**
 * One change to a workbook. Patches name things by slot and id, never by position alone, so they apply to other
 * versions than the one they were made for; what they name that is gone is passed over.
 */
export type Patch =
  | CellPatch
  | RowPatch
  | ColumnPatch
  | AddSheetPatch
  | RemoveSheetPatch
  | RenameSheetPatch
  | ObjectPatch
  | NamePatch
  | TitlePatch;

/** Something changed, and the patches that take the change back, in the order to apply them. */
export interface Patched<T> {
  readonly result: T;
  readonly inverse: Patch[];
}

export function isCellPatch(patch: Patch): patch is CellPatch {
  return patch.kind === 'values' || patch.kind === 'formulas' || patch.kind === 'styles';
}

const hasFormulas = (column: Column): boolean => column.formula !== undefined || column.formulas.size > 0;

/** Whether the patch carries any formula, whose references are relative to a layout. */
export function holdsFormulas(patch: Patch): patch is FormulaHoldingPatch {
  switch (patch.kind) {
    case 'formulas':
    case 'name':
      return true;
    case 'updateColumn':
      return patch.changes.formula !== undefined;
    case 'addColumns':
      return patch.columns.some(hasFormulas);
    case 'addSheet':
      return patch.sheet.columns.some(hasFormulas);
    default:
      return false;
  }
}

/** Whether references in other formulas may have to follow the patch. */
export function movesReferences(patch: Patch): boolean {
  switch (patch.kind) {
    case 'orderRows':
      return patch.isMove;
    case 'updateColumn':
      return patch.changes.header !== undefined;
    case 'insertRows':
    case 'removeRows':
    case 'addColumns':
    case 'removeColumns':
    case 'orderColumns':
    case 'removeSheet':
    case 'renameSheet':
      return true;
    default:
      return false;
  }
}
