// The parts of table and pivot styles: Excel's own, which a file names without describing them, and those of the file.

import type { TableLook } from '../../../../src/store/looks/settings.js';
import type { Border, CellStyle, Line } from '../../../../src/store/looks/style.js';
import { tinted } from '../../../../src/store/looks/theme-colors.js';

const [WHITE, BLACK] = ['#ffffff', '#000000'];

export interface Parts {
  readonly whole?: CellStyle;
  readonly header: CellStyle;
  readonly totals?: CellStyle;
  readonly stripe?: CellStyle;
  readonly secondStripe?: CellStyle;
  /** The first column, and the last unless that has its own. */
  readonly edge?: CellStyle;
  readonly lastEdge?: CellStyle;
  /** A pivot's subtotals, and the headings of its groups. */
  readonly subtotal?: CellStyle;
  /** The lines round the table, between its rows and between its columns. */
  readonly lines?: { readonly ends?: Line; readonly sides?: Line; readonly rows?: Line; readonly columns?: Line };
}

/** Each family has seven styles: one in black, and one for each accent. */
function builtInParts(name: string, accents: readonly string[]): Parts | undefined {
  const [, kind, weight, digits] = /^(Table|Pivot)Style(Light|Medium|Dark)([1-9]\d?)$/.exec(name) ?? [];
  const [family, hue] = [`${weight}${Math.ceil(+digits / 7)}`, (+digits - 1) % 7];
  const color = (kind === 'Table' && family === 'Dark2' ? accents.at(2 * hue - 2) : accents.at(hue - 1)) ?? BLACK;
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
  const strong = { header: solid(), totals: solid(), subtotal: pale };
  const pivots: typeof families = {
    Light1: {
      header: { border: { bottom: thin } },
      totals: { border: { top: thin } },
      stripe: pale,
      lines: { ends: thin },
    },
    Light2: { header: { border: { bottom: soft } }, totals: pale, subtotal: pale, lines: { ends: thin, sides: thin } },
    Light3: { header: pale, totals: { ...pale, border: { top: soft } }, stripe: grey },
    Light4: { header: {}, stripe: pale, lines: { ends: thin, sides: thin, columns: thin } },
    Medium1: { ...strong, totals: doubled, lines: { ends: thin, rows: line('thin', tinted(base, 0.8)) } },
    Medium2: strong,
    Medium3: { whole: pale, header: solid(BLACK), totals: solid(BLACK), subtotal: mild },
    Medium4: { whole: pale, header: {}, subtotal: mild, lines: { columns: white } },
  };
  const dark = { ...strong, whole: pale, header: solid(tinted(base, -0.5)), subtotal: mild };
  const parts: Parts | undefined = kind === 'Pivot' ? (pivots[family] ?? dark) : families[family];
  const bold = (part?: CellStyle): CellStyle => ({ bold: true, ...part });
  return (
    parts && {
      ...parts,
      header: bold(parts.header),
      totals: bold(parts.totals),
      edge: bold(parts.edge),
      subtotal: bold(parts.subtotal),
    }
  );
}

function customParts(elements: NonNullable<TableLook['elements']>): Parts {
  /** A part's borders go round all of it, so a cell keeps only those that run along it. */
  const part = (name: string, ...sides: (keyof Border)[]): CellStyle | undefined => {
    const { border = {}, ...look } = elements[name]?.style ?? {};
    const lines = Object.entries(border).filter(([side]) => sides.includes(side as keyof Border));
    return elements[name] && { ...look, border: Object.fromEntries(lines) };
  };
  const row = (name: string): CellStyle | undefined => part(name, 'top', 'bottom');
  const column = (name: string): CellStyle | undefined => part(name, 'left', 'right');
  const { style, rows, columns } = elements.wholeTable ?? {};
  return {
    whole: part('wholeTable'),
    header: row('headerRow') ?? {},
    totals: row('totalRow'),
    stripe: row('firstRowStripe') ?? column('firstColumnStripe'),
    secondStripe: row('secondRowStripe') ?? column('secondColumnStripe'),
    edge: column('firstColumn'),
    lastEdge: column('lastColumn') ?? {},
    subtotal: row('firstSubtotalRow') ?? row('firstRowSubheading'),
    lines: { ends: style?.border?.top ?? style?.border?.bottom, sides: style?.border?.left, rows, columns },
  };
}

export function partsOf({ name, elements }: TableLook, accents: readonly string[]): Parts | undefined {
  if (elements) return customParts(elements);
  return name === undefined ? undefined : builtInParts(name, accents);
}
