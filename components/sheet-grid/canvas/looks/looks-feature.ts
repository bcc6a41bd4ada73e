import { isSameList } from '../../../../src/base/same.js';
import type { Screen } from '../../../../src/controller/view/screen.js';
import { mergedAreas } from '../../../../src/store/looks/merges.js';
import type { SheetColumn } from '../../../../src/store/workbook.js';
import type { Grid } from '../../grid.js';
import type { LooksFeature, SheetLooks } from '../frame.js';
import { Looks } from './sheet-looks.js';

const LAYOUT_PATCHES = ['rowFormats', 'formatColumn', 'updateTable'];

/** A host's table with no formats but those of whole columns' numbers, which the first download paints by itself. */
function isPlainTable({ sheet, fixedTable, zoom, changes }: Screen): boolean {
  const hasLooks = ({ style, styles, isHidden, outlineLevel }: SheetColumn): boolean =>
    Boolean(style ?? isHidden ?? outlineLevel) || styles.size > 0;
  const { hidesGridlines, hidesZeros } = sheet.settings;
  return (
    fixedTable !== undefined &&
    zoom === 1 &&
    !changes?.patches.some(({ kind }) => LAYOUT_PATCHES.includes(kind)) &&
    !(hidesGridlines ?? hidesZeros ?? fixedTable.def.look) &&
    sheet.rowFormats.size + mergedAreas(sheet).length === 0 &&
    !sheet.columns.some(hasLooks)
  );
}

export function createFeature(grid: Grid): LooksFeature {
  let [inputs, looks]: [readonly unknown[], SheetLooks | undefined] = [[], undefined];
  return {
    looksOf(theme, rowHeight) {
      const { screen } = grid;
      const present = [
        screen,
        screen.workbook,
        screen.sheet,
        screen.rows,
        screen.columns,
        screen.layout,
        theme,
        rowHeight,
      ];
      if (!isSameList(inputs, present)) looks = isPlainTable(screen) ? undefined : new Looks(screen, theme, rowHeight);
      inputs = present;
      return looks;
    },
  };
}
