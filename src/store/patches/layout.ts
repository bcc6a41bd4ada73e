import type { RowOrder } from '../rows/row-order.js';
import type { Workbook } from '../workbook.js';

/** What the references in a formula mean: the names and positions of things, without their cells. */
export type Layout = readonly SheetLayout[];

export interface SheetLayout {
  readonly id: string;
  readonly name: string;
  readonly order: RowOrder;
  readonly columns: readonly { readonly id: string; readonly header: string }[];
}

export function layoutOf(workbook: Workbook): Layout {
  return workbook.sheets.map(({ id, name, order, columns }) => ({
    id,
    name,
    order,
    columns: columns.map((column) => ({ id: column.id, header: column.header })),
  }));
}

/** True only if every reference means the same in both. It may say false of equal layouts. */
export function isSameLayout(a: Layout, b: Layout): boolean {
  return (
    a.length === b.length &&
    a.every(({ id, name, order, columns }, i) => {
      const other = b[i];
      const isSameOrder =
        order === other.order || (order.isNatural && other.order.isNatural && order.count === other.order.count);
      const isSameColumns =
        columns.length === other.columns.length &&
        columns.every((column, at) => column.id === other.columns[at].id && column.header === other.columns[at].header);
      return id === other.id && name === other.name && isSameOrder && isSameColumns;
    })
  );
}
