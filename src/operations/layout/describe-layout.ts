import { isSameList } from '../../base/same.js';
import { linesOf, type SheetLines } from '../../store/looks/lines.js';
import { mergedAreas } from '../../store/looks/merges.js';
import {
  hidesFurtherColumns,
  zoomOf,
  type ColumnFormat,
  type RowFormat,
  type SheetSettings,
  type TableLook,
  type Theme,
} from '../../store/looks/settings.js';
import { OFFICE_COLORS, accentsOf, colorsOf } from '../../store/looks/theme-colors.js';
import { tablesOf } from '../../store/tables/table.js';
import type { Sheet } from '../../store/workbook.js';
import { areaAddress } from '../../values/address.js';

/** What a sheet's rows, or its columns, have set. Each is by A1 range, and left out if there is none. */
interface LinesLayout {
  readonly sizes?: Record<string, number>;
  readonly hidden?: string[];
  readonly outlineLevels?: Record<string, number>;
}

export interface LayoutAnswer {
  readonly gridlines: boolean;
  readonly zeros: boolean;
  readonly zoom: number;
  readonly rightToLeft?: boolean;
  readonly freeze?: SheetSettings['frozen'];
  readonly tabColor?: string;
  /** The theme's six colours, where they aren't Office's usual ones. */
  readonly accents?: readonly string[];
  readonly merges: string[];
  readonly rows: LinesLayout;
  readonly columns: LinesLayout;
  readonly tableStyles: Record<string, Omit<TableLook, 'name' | 'elements'> & { readonly style: string }>;
}

/** What the lines have, by the range of each run of neighbours that have the same. */
function runsIn(
  lines: SheetLines,
  valueOf: (format: ColumnFormat & RowFormat) => number | undefined,
): [string, number][] {
  const valueAt = (line: number): number | undefined => {
    const format = lines.at(line);
    return format && valueOf(format);
  };
  const runs: [string, number][] = [];
  for (let line = 0, from = 0; line < lines.count; line++) {
    const value = valueAt(line);
    if (value === valueAt(line + 1)) continue;
    if (value !== undefined) runs.push([lines.address(from, line + 1), value]);
    from = line + 1;
  }
  return runs;
}

function layoutOfLines(lines: SheetLines): LinesLayout {
  const sizes = runsIn(lines, ({ width, height = width }) => height && Math.round(height));
  const hidden = runsIn(lines, ({ isHidden }) => (isHidden ? 1 : undefined));
  const levels = runsIn(lines, ({ outlineLevel }) => outlineLevel);
  return {
    ...(sizes.length > 0 && { sizes: Object.fromEntries(sizes) }),
    ...(hidden.length > 0 && { hidden: hidden.map(([range]) => range) }),
    ...(levels.length > 0 && { outlineLevels: Object.fromEntries(levels) }),
  };
}

function layoutOfColumns(sheet: Sheet): LinesLayout {
  const lines = linesOf(sheet, 'columns');
  const layout = layoutOfLines(lines);
  const { end = 0 } = sheet.settings.furtherColumns ?? {};
  if (!hidesFurtherColumns(sheet.settings) || end <= lines.count) return layout;
  return { ...layout, hidden: [...(layout.hidden ?? []), lines.address(lines.count, end)] };
}

export function describeLayout(sheet: Sheet, theme?: Theme): LayoutAnswer {
  const { hidesGridlines, hidesZeros, isRightToLeft, frozen, tabColor } = sheet.settings;
  const styles = tablesOf(sheet).flatMap(({ name: table, def }) => {
    const { name, elements: _, ...parts } = def.look ?? {};
    return name ? [[table, { style: name.replace(/^TableStyle/, ''), ...parts }] as const] : [];
  });
  return {
    gridlines: !hidesGridlines,
    zeros: !hidesZeros,
    zoom: Math.round(zoomOf(sheet.settings) * 100),
    ...(isRightToLeft && { rightToLeft: true }),
    ...(frozen && { freeze: frozen }),
    ...(tabColor && { tabColor }),
    ...(!isSameList(colorsOf(theme), OFFICE_COLORS) && { accents: accentsOf(theme) }),
    merges: mergedAreas(sheet).map(areaAddress),
    rows: layoutOfLines(linesOf(sheet, 'rows')),
    columns: layoutOfColumns(sheet),
    tableStyles: Object.fromEntries(styles),
  };
}
