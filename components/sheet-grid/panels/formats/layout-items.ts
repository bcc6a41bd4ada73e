// Row heights, hidden and grouped lines, a sheet's own settings, and table styles.

import { isSameData } from '../../../../src/base/same.js';
import { groupSummedBy, levelAt, type Axis, type OutlineGroup } from '../../../../src/store/looks/lines.js';
import { sheetIndexOfColumn } from '../../../../src/store/tables/table.js';
import type { Sheet } from '../../../../src/store/workbook.js';
import { setZoom, shownLines, toggleGroup } from '../../canvas/looks/screen-layout.js';
import { rangeBetween } from '../../ranges.js';
import type { PanelContext } from '../panel-context.js';
import { bind, textField } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { ICONS } from '../widgets/icons.js';
import { choicesOf, radioItems, type Menu, type MenuItem } from '../widgets/menu-item.js';

const ZOOMS = [50, 75, 90, 100, 125, 150, 200];
const TAB_COLORS = {
  red: '#d92d20',
  orange: '#ed7d31',
  yellow: '#ffc000',
  green: '#3f9c35',
  blue: '#2f6fde',
  purple: '#7b3fc4',
  grey: '#7f7f7f',
};
const TABLE_STYLE_COUNTS = { Light: 21, Medium: 28, Dark: 11 };

function rowHeightForm({ strings, screen, grid }: PanelContext): Form {
  const { active } = screen.selection;
  const shown = grid.boxOfRange(rangeBetween(active, active))?.height ?? 0;
  const values = { height: String(Math.round(shown / screen.zoom)) };
  return {
    title: strings.rowHeight,
    fields: () => textField(strings.rowHeightInPixels, bind(values, 'height'), { isRequired: true }),
    call: () => ['grid_set_layout', values],
  };
}

/** The group whose button is on the active row or column, else the innermost one that it is in. */
function activeGroup({ screen, activeCell }: PanelContext, axis: Axis): OutlineGroup | undefined {
  if (!activeCell) return undefined;
  const lines = shownLines(screen, axis);
  const at: number =
    axis === 'rows' ? screen.sheet.order.rowOf(activeCell.slot) : sheetIndexOfColumn(screen.sheet, activeCell.column);
  const level = groupSummedBy(lines, at) ? 0 : levelAt(lines, at);
  let summary = at;
  while (level > 0 && levelAt(lines, summary) >= level) summary += lines.isSummaryBefore ? -1 : 1;
  return groupSummedBy(lines, summary);
}

/** What can be done to the selected rows or columns as whole lines of the sheet. */
export function lineMenuItem(context: PanelContext, axis: Axis): MenuItem | false {
  const { strings, screen } = context;
  const tool = 'grid_set_layout';
  const isWhole = screen.selection.ranges.every((range) => range[axis === 'rows' ? 'right' : 'bottom'] === Infinity);
  const item = (label: string, input: object): MenuItem => ({ label, tool, run: () => context.run(tool, input) });
  const { hide, unhide, group, ungroup, collapse, expand } = strings.lineActions;
  const menu = (): Menu => {
    const active = activeGroup(context, axis);
    const heights: MenuItem[] = [
      { label: `${strings.rowHeight}…`, tool, run: (anchor) => context.openForm(rowHeightForm(context), anchor) },
      item(strings.fitRows, { height: null }),
    ];
    return [
      axis === 'rows' ? heights : [],
      [item(hide, { hidden: true }), item(unhide, { hidden: false })],
      [
        item(group, { grouped: true }),
        item(ungroup, { grouped: false }),
        active && { label: active.isCollapsed ? expand : collapse, run: () => toggleGroup(context.grid, axis, active) },
      ],
    ];
  };
  return isWhole && { label: axis === 'rows' ? strings.rowLayout : strings.columnLayout, icon: ICONS.group, menu };
}

export function tabColorItem(context: PanelContext, { name, settings }: Sheet): MenuItem {
  const { strings } = context;
  const tool = 'grid_format_sheet';
  const item = (label: string, tabColor: string): MenuItem => ({
    label,
    swatch: tabColor,
    isRadio: true,
    isChecked: tabColor === (settings.tabColor ?? ''),
    run: () => context.run(tool, { sheet: name, tabColor }),
  });
  const menu = (): Menu => [
    [item(strings.none, ''), ...choicesOf(strings.colors).map(([color, label]) => item(label, TAB_COLORS[color]))],
  ];
  return { label: strings.tabColor, icon: ICONS.fill, tool, menu };
}

export function freezeItem(context: PanelContext): MenuItem {
  const { strings, screen, activeCell } = context;
  const tool = 'grid_format_sheet';
  const { frozen = { rows: 0, columns: 0 } } = screen.sheet.settings;
  const freezes = {
    row: { rows: 1, columns: 0 },
    column: { rows: 0, columns: 1 },
    cell: activeCell && {
      rows: screen.storedRowOf(activeCell.slot),
      columns: screen.storedColumnOf(activeCell.column),
    },
    none: { rows: 0, columns: 0 },
  };
  const menu = (): Menu => [
    choicesOf(strings.freezeWays).map(([way, label]) => ({
      label,
      isRadio: true,
      isChecked: way !== 'cell' && isSameData(freezes[way], frozen),
      isDisabled: !freezes[way],
      run: () => context.run(tool, { freeze: freezes[way] }),
    })),
  ];
  return { label: strings.freeze, icon: ICONS.pin, tool, menu };
}

export function sheetLayoutItem(context: PanelContext): MenuItem {
  const { strings, screen } = context;
  const tool = 'grid_format_sheet';
  const { hidesGridlines = false, hidesZeros = false, isRightToLeft = false } = screen.sheet.settings;
  const zooms = ZOOMS.map((percent) => [percent, `${percent}%`] as const);
  const menu = (): Menu => [
    [
      {
        label: strings.zoom,
        icon: ICONS.search,
        menu: () => [radioItems(zooms, Math.round(screen.zoom * 100), (chosen) => setZoom(context.grid, chosen))],
      },
      {
        label: strings.gridlines,
        tool,
        isChecked: !hidesGridlines,
        run: () => context.run(tool, { gridlines: hidesGridlines }),
      },
      { label: strings.showZeros, tool, isChecked: !hidesZeros, run: () => context.run(tool, { zeros: hidesZeros }) },
      {
        label: strings.rightToLeft,
        tool,
        isChecked: isRightToLeft,
        run: () => context.run(tool, { rightToLeft: !isRightToLeft }),
      },
    ],
  ];
  return { label: strings.sheetLayout, icon: ICONS.table, menu };
}

export function tableStyleItem(context: PanelContext): MenuItem | false {
  const { strings, table } = context;
  const tool = 'grid_format_table';
  const { look = {}, origin } = table.def;
  const styles = (weight: keyof typeof TABLE_STYLE_COUNTS, label: string): Menu => {
    const choices = Array.from(
      { length: TABLE_STYLE_COUNTS[weight] },
      (_, i) => [`TableStyle${weight}${i + 1}`, `${label} ${i + 1}`] as const,
    );
    return [radioItems<string>(choices, look.name, (style) => context.run(tool, { style }))];
  };
  const menu = (): Menu => [
    [
      { label: strings.none, run: () => context.run(tool, { style: '' }) },
      ...choicesOf(strings.tableStyleWeights).map(([weight, label]) => ({ label, menu: () => styles(weight, label) })),
    ],
    choicesOf(strings.tableStyleParts).map(([part, label]) => ({
      label,
      isChecked: look[part] === true,
      isDisabled: look.name === undefined,
      run: () => context.run(tool, { [part]: !look[part] }),
    })),
  ];
  return origin !== 'found' && { label: strings.tableStyle, icon: ICONS.fill, tool, menu };
}
