/** Something that belongs to a sheet and has no cells, such as a chart, a merge or a conditional format. Plain JSON. */
export interface SheetObject {
  readonly id: string;
  readonly kind: string;
  /** The A1 ranges that it is anchored to. They follow their cells, and the object goes when the last of them does. */
  readonly ranges?: readonly string[];
  /** Its formulas, as A1 text for the first cell of its first range. They follow their cells as a cell's formula does. */
  readonly formulas?: readonly string[];
  /** The table whose columns it names by id. */
  readonly tableId?: string;
  /** The sheet's rows, columns and cells are this object's results, as a pivot's are. No patch changes them. */
  readonly computesSheet?: boolean;
}

/** An object that lies on cells. */
export interface AnchoredObject extends SheetObject {
  readonly ranges: readonly string[];
}
