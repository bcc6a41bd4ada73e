// How one structured reference follows its table and columns.

import { columnPositions, findColumn } from '../../store/lookup.js';
import type { Layout, SheetLayout, TableLayout } from '../../store/patches/layout.js';
import { foldCase } from '../../values/compare.js';
import { rowsOfSections, tableMeant } from '../evaluate/schema.js';
import { coordinateOf, type Anchor, type AreaReference } from '../syntax/area-reference.js';
import type { ColumnReference } from '../syntax/column-reference.js';
import { AxisMap } from './axis-map.js';
import type { Holder, Relayout } from './relayout.js';

interface PlacedTable {
  readonly sheet: SheetLayout;
  readonly table: TableLayout;
}

function findIn(layout: Layout, isWanted: (table: TableLayout) => boolean): PlacedTable | undefined {
  for (const sheet of layout) {
    const table = sheet.tables.find(isWanted);
    if (table) return { sheet, table };
  }
  return undefined;
}

/** The first row of a table, and the one after its last. */
export function edgesOfTable({ top, bottom, hasHeader, hasTotals }: TableLayout): [number, number] {
  return [top - Number(hasHeader), bottom + Number(hasTotals)];
}

function takesIn(table: TableLayout, { row, column }: Anchor): boolean {
  const [top, bottom] = edgesOfTable(table);
  return row >= top && row < bottom && table.columns.some(({ index }) => index === column);
}

/** The table that a reference means in a formula at `anchor`, where it has a cell. */
function tableNamedBy(
  layout: Layout,
  reference: ColumnReference,
  home: SheetLayout,
  anchor?: Anchor,
): PlacedTable | undefined {
  const own = anchor && home.tables.find((table) => takesIn(table, anchor));
  const meant = tableMeant(layout, reference, { sheet: Math.max(0, layout.indexOf(home)), table: own });
  if (!meant?.table) return undefined;
  const isUnknown =
    reference.sheet === undefined && columnPositions(meant.table.columns, reference.columns).includes(-1);
  return isUnknown ? undefined : { sheet: layout[meant.sheet], table: meant.table };
}

/** What a name means if it is a table's own: all its records. */
export function wholeTable(layout: Layout, name: string): ColumnReference | undefined {
  const isNamed = (sheet: SheetLayout): boolean =>
    sheet.tables.some((table) => table.name !== sheet.name && foldCase(table.name) === foldCase(name));
  return layout.some(isNamed) ? { sheet: name, columns: [], isThisRow: false } : undefined;
}

/** The same cells by position, as Excel's Convert to Range writes them. */
function asArea(
  { sheet, table }: PlacedTable,
  reference: ColumnReference,
  holder: Holder,
  origin: Anchor,
): AreaReference | undefined {
  const { columns, isThisRow, sections = ['Data'] } = reference;
  const named = columns.length === 0 ? [0, table.columns.length - 1] : columnPositions(table.columns, columns);
  const rows = isThisRow ? [holder.from.row, holder.from.row + 1] : rowsOfSections(table, sections);
  if (!rows || named.includes(-1)) return undefined;
  const [first, last] = [rows[0], Math.max(rows[0], Math.min(rows[1], sheet.order.count) - 1)];
  const [top, bottom] = [first, last].map((row) => coordinateOf(row, !isThisRow, origin.row));
  const [left, right] = [Math.min(...named), Math.max(...named)].map((at) =>
    coordinateOf(table.columns[at].index, true, 0),
  );
  const isAtHome = sheet === holder.home && holder.height !== Infinity;
  return {
    sheet: isAtHome ? undefined : sheet.name,
    top,
    bottom,
    left,
    right,
    isCell: first === last && left.index === right.index,
  };
}

/** The names of the columns that some names meant, in the spelling that they had if that still serves. */
function renamed(names: readonly string[], old: TableLayout, { columns }: TableLayout): readonly string[] | undefined {
  const named = columnPositions(old.columns, names);
  if (named.length === 0 || named.includes(-1)) return names;
  const [oldIds, ids] = [old.columns, columns].map((list) => list.map(({ id }) => id));
  const span = AxisMap.ofIds(oldIds, ids).span(Math.min(...named), Math.max(...named));
  if (!span) return undefined;
  if (named[0] > named[1]) span.reverse();
  return names.map((written, i) => {
    const column = columns[span[i]];
    return [written, column.header].find((name) => name.trim() && findColumn(columns, name) === column) ?? column.id;
  });
}

/**
 * A reference to the same columns, or none if they are gone. If their table is, it gives the `area` that they took up
 * in the old layout, counted from `origin`.
 */
export function followColumns(
  relayout: Relayout,
  reference: ColumnReference,
  holder: Holder,
  origin: Anchor,
): { columns?: ColumnReference; area?: AreaReference } {
  const hasCell = holder.height !== Infinity;
  const old = tableNamedBy(relayout.from, reference, holder.home, hasCell ? holder.from : undefined);
  if (!old) return { columns: reference };
  const next = findIn(relayout.to, ({ id }) => id === old.table.id)?.table;
  if (!next) return { area: asArea(old, reference, holder, origin) };
  const columns = renamed(reference.columns, old.table, next);
  if (!columns) return {};
  const kept = { ...reference, columns };
  const isMeant = tableNamedBy(relayout.to, kept, holder.newHome, hasCell ? holder.to : undefined)?.table === next;
  return { columns: isMeant ? kept : { ...kept, sheet: next.name } };
}
