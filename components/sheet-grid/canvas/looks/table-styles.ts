import type { Screen } from '../../../../src/controller/view/screen.js';
import type { ScreenCell, ScreenRange } from '../../../../src/operations/view/selection.js';
import type { FilePivot } from '../../../../src/store/looks/file-pivot.js';
import { objectsOf } from '../../../../src/store/looks/objects.js';
import type { TableLook } from '../../../../src/store/looks/settings.js';
import type { CellStyle } from '../../../../src/store/looks/style.js';
import { accentsOf } from '../../../../src/store/looks/theme-colors.js';
import { tablesOf } from '../../../../src/store/tables/table.js';
import { parseArea } from '../../../../src/values/address.js';
import { contains, sheetRowAt } from '../../ranges.js';
import { partsOf, type Parts } from './style-parts.js';

interface StyledTable {
  readonly look: TableLook;
  readonly parts: Parts;
  readonly range: ScreenRange;
  readonly records: Pick<ScreenRange, 'top' | 'bottom'>;
  readonly isSubtotal?: (row: number) => boolean;
  /** A table has few different cells, so each is worked out once. */
  readonly known: Map<number, CellStyle>;
}

function styleIn(
  { look, parts, range, records, isSubtotal, known }: StyledTable,
  { row, column }: ScreenCell,
): CellStyle {
  const [isHeader, isTotals] = [row < records.top, row >= records.bottom];
  const [isTop, isBottom] = [row === range.top, row === range.bottom - 1];
  const [isFirst, isLast] = [column === range.left, column === range.right - 1];
  const isStripe =
    (look.rowStripes === true && (row - records.top) % 2 === 0) ||
    (look.columnStripes === true && (column - range.left) % 2 === 0);
  const isSummary = isSubtotal?.(row) === true;
  const key = [isSummary, isHeader, isTotals, isTop, isBottom, isFirst, isLast, isStripe].reduce(
    (bits, flag) => 2 * bits + Number(flag),
    0,
  );
  let style = known.get(key);
  if (style) return style;
  const { ends, sides, rows, columns } = parts.lines ?? {};
  const isStriped = !isHeader && !isTotals && (look.rowStripes ?? look.columnStripes);
  const layers: (CellStyle | false | undefined)[] = [
    {
      border: {
        top: isTop ? ends : rows,
        bottom: isBottom ? ends : rows,
        left: isFirst ? sides : columns,
        right: isLast ? sides : columns,
      },
    },
    parts.whole,
    isStriped && (isStripe ? parts.stripe : parts.secondStripe),
    isFirst && look.firstColumn && parts.edge,
    isLast && look.lastColumn && (parts.lastEdge ?? parts.edge),
    isSummary && parts.subtotal,
    isHeader && parts.header,
    isTotals && parts.totals,
  ];
  style = layers.reduce<CellStyle>(
    (below, layer) => (layer ? { ...below, ...layer, border: { ...below.border, ...layer.border } } : below),
    {},
  );
  known.set(key, style);
  return style;
}

function styledPivot(
  screen: Screen,
  { look = {}, ranges, rows }: FilePivot,
  accents: readonly string[],
): StyledTable | undefined {
  const [parts, area] = [partsOf(look, accents), parseArea(ranges[0])];
  if (!parts || !area) return undefined;
  const { lines, fields } = rows;
  const top = Math.max(area.top, area.bottom - lines.length);
  const totalCount = fields.length > 0 ? lines.filter(({ depth }) => depth === 0).length : 0;
  const isSubtotal = (row: number): boolean => {
    const stored = (sheetRowAt(screen, row) ?? -1) - top;
    const depth = stored < 0 ? 0 : (lines.at(stored)?.depth ?? 0);
    return depth > 0 && depth < fields.length;
  };
  const records = screen.rangeOfArea({ ...area, top, bottom: area.bottom - totalCount });
  // Every pivot says that its last column shows, which means its grand totals and makes nothing bold.
  const shown = { ...look, lastColumn: false };
  return { look: shown, parts, range: screen.rangeOfArea(area), records, isSubtotal, known: new Map() };
}

/** The styles that a sheet's tables and pivots lay under their cells. Stripes follow the rows as they are shown. */
export class TableStyles {
  readonly #tables: StyledTable[];

  constructor(screen: Screen) {
    const accents = accentsOf(screen.workbook.settings.theme);
    const pivots = objectsOf(screen.sheet, 'filePivot').flatMap((pivot) => styledPivot(screen, pivot, accents) ?? []);
    const tables = tablesOf(screen.sheet).flatMap((table) => {
      const { look = {} } = table.def;
      const parts = partsOf(look, accents);
      const range = parts && screen.rangeOf(table);
      if (!parts || !range) return [];
      return { look, parts, range, records: screen.rangeOfArea(table.records), known: new Map() };
    });
    this.#tables = [...tables, ...pivots];
  }

  at(cell: ScreenCell): CellStyle | undefined {
    const table = this.#tables.find(({ range }) => contains(range, cell));
    return table && styleIn(table, cell);
  }
}
