// Excel's built-in table styles, which a file names without describing them.

import type { Screen } from '../../../../src/controller/view/screen.js';
import type { ScreenCell, ScreenRange } from '../../../../src/operations/view/selection.js';
import type { TableLook } from '../../../../src/store/looks/settings.js';
import type { CellStyle, Line } from '../../../../src/store/looks/style.js';
import { tablesOf } from '../../../../src/store/tables/table.js';
import { contains } from '../../ranges.js';

const [WHITE, BLACK] = ['#ffffff', '#000000'];
const OFFICE_ACCENTS = ['#4472c4', '#ed7d31', '#a5a5a5', '#ffc000', '#5b9bd5', '#70ad47'];

/** A colour made lighter or, below zero, darker. */
function tinted(color: string, tint: number): string {
  const channels = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return `rgb(${channels.map((level) => Math.round(level + (tint > 0 ? 255 - level : level) * tint)).join(' ')})`;
}

interface Parts {
  readonly whole?: CellStyle;
  readonly header: CellStyle;
  readonly totals?: CellStyle;
  readonly stripe?: CellStyle;
  /** The first or last column. */
  readonly edge?: CellStyle;
  /** The lines round the table, between its rows and between its columns. */
  readonly lines?: { readonly ends?: Line; readonly sides?: Line; readonly rows?: Line; readonly columns?: Line };
}

/** Each family has seven styles: one in black, and one for each accent. */
function partsOf(name: string, accents: readonly string[]): Parts | undefined {
  const [, weight, digits] = /^TableStyle(Light|Medium|Dark)([1-9]\d?)$/.exec(name) ?? [];
  const [family, hue] = [`${weight}${Math.ceil(+digits / 7)}`, (+digits - 1) % 7];
  const color = (family === 'Dark2' ? accents.at(2 * hue - 2) : accents.at(hue - 1)) ?? BLACK;
  const base = hue === 0 ? BLACK : color;
  const [pale, mild] = (hue === 0 ? [0.85, 0.65] : [0.8, 0.6]).map((tint) => ({ background: tinted(base, tint) }));
  const line = (style: Line['style'], ink = base): Line => ({ style, color: ink });
  const [thin, soft, white] = [line('thin'), line('thin', tinted(base, 0.4)), line('thin', WHITE)];
  const solid = (background = base): CellStyle => ({ background, color: WHITE });
  const [doubled, grey] = [{ border: { top: line('double') } }, { background: tinted(BLACK, 0.85) }];
  const grid = (all: Line): Parts['lines'] => ({ ends: all, sides: all, rows: all, columns: all });
  const families: Partial<Record<string, Parts>> = {
    Light1: {
      whole: { color: tinted(base, -0.25) },
      header: { border: { bottom: thin } },
      totals: { border: { top: thin } },
      stripe: pale,
      lines: { ends: thin },
    },
    Light2: {
      header: solid(),
      totals: doubled,
      stripe: { border: { top: thin, bottom: thin } },
      lines: { ends: thin, sides: thin },
    },
    Light3: { header: { border: { bottom: line('medium') } }, totals: doubled, stripe: pale, lines: grid(thin) },
    Medium1: { header: solid(), totals: doubled, stripe: pale, lines: { ends: soft, sides: soft, rows: soft } },
    Medium2: {
      whole: pale,
      header: { ...solid(), border: { bottom: line('thick', WHITE) } },
      totals: solid(),
      stripe: mild,
      edge: solid(),
      lines: { rows: white, columns: white },
    },
    Medium3: {
      header: { ...solid(), border: { bottom: line('medium', BLACK) } },
      totals: doubled,
      stripe: grey,
      edge: solid(),
      lines: { ends: line('medium', BLACK) },
    },
    Medium4: { whole: pale, header: {}, totals: { border: { top: line('medium') } }, stripe: mild, lines: grid(soft) },
    Dark1: {
      whole: solid(hue === 0 ? tinted(base, 0.45) : base),
      header: { ...solid(BLACK), border: { bottom: line('medium', WHITE) } },
      totals: solid(tinted(base, hue === 0 ? 0.15 : -0.5)),
      stripe: solid(tinted(base, hue === 0 ? 0.25 : -0.25)),
    },
    Dark2: { whole: pale, header: solid(hue === 0 ? BLACK : accents.at(2 * hue - 1)), totals: doubled, stripe: mild },
  };
  return families[family];
}

interface StyledTable {
  readonly look: TableLook;
  readonly parts: Parts;
  readonly range: ScreenRange;
  readonly records: Pick<ScreenRange, 'top' | 'bottom'>;
  /** A table has few different cells, so each is worked out once. */
  readonly known: Map<number, CellStyle>;
}

function styleIn({ look, parts, range, records, known }: StyledTable, { row, column }: ScreenCell): CellStyle {
  const [isHeader, isTotals] = [row < records.top, row >= records.bottom];
  const [isTop, isBottom] = [row === range.top, row === range.bottom - 1];
  const [isFirst, isLast] = [column === range.left, column === range.right - 1];
  const isStripe =
    (look.rowStripes === true && (row - records.top) % 2 === 0) ||
    (look.columnStripes === true && (column - range.left) % 2 === 0);
  const key = [isHeader, isTotals, isTop, isBottom, isFirst, isLast, isStripe].reduce(
    (bits, flag) => 2 * bits + Number(flag),
    0,
  );
  let style = known.get(key);
  if (style) return style;
  const { ends, sides, rows, columns } = parts.lines ?? {};
  const isEdge = (isFirst && look.firstColumn) || (isLast && look.lastColumn);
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
    isStripe && !isHeader && !isTotals && parts.stripe,
    isEdge && { bold: true, ...parts.edge },
    isHeader && { bold: true, ...parts.header },
    isTotals && { bold: true, ...parts.totals },
  ];
  style = layers.reduce<CellStyle>(
    (below, layer) => (layer ? { ...below, ...layer, border: { ...below.border, ...layer.border } } : below),
    {},
  );
  known.set(key, style);
  return style;
}

/** The styles that a sheet's tables lay under their cells. Stripes follow the rows as they are shown. */
export class TableStyles {
  readonly #tables: StyledTable[];

  constructor(screen: Screen) {
    const accents = screen.workbook.settings.theme?.colors.slice(4, 10) ?? OFFICE_ACCENTS;
    this.#tables = tablesOf(screen.sheet).flatMap((table) => {
      const { look = {} } = table.def;
      const parts = look.name === undefined ? undefined : partsOf(look.name, accents);
      const range = parts && screen.rangeOf(table);
      if (!parts || !range) return [];
      return { look, parts, range, records: screen.rangeOfArea(table.records), known: new Map() };
    });
  }

  at(cell: ScreenCell): CellStyle | undefined {
    const table = this.#tables.find(({ range }) => contains(range, cell));
    return table && styleIn(table, cell);
  }
}
