import { TINTS, colorsOf, tinted } from '../../../../src/store/looks/theme-colors.js';
import type { CellStyle } from '../../../../src/store/workbook.js';
import { withDecimals } from '../../../../src/values/decimals.js';
import { isDateType } from '../../../../src/values/scalar.js';
import { displayText } from '../../../../src/values/text.js';
import { sideOf } from '../../canvas/cell-text.js';
import { shownColumnAt } from '../../ranges.js';
import { furtherFormatItems } from '../formats/cell-items.js';
import type { PanelContext } from '../panel-context.js';
import { bind, note, textField } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { ICONS } from '../widgets/icons.js';
import { choicesOf, radioItems, shortcut, type Menu, type MenuItem } from '../widgets/menu-item.js';

const tool = 'grid_set_format';

/** For each colour of the menus, a shade for text and one for a fill. */
const PALETTE = {
  red: { color: '#c62828', background: '#fde0df' },
  orange: { color: '#b45309', background: '#ffe6cc' },
  yellow: { color: '#8a6d00', background: '#fff4b8' },
  green: { color: '#1b7a3d', background: '#d9f3df' },
  blue: { color: '#1d5fd1', background: '#dbe9ff' },
  purple: { color: '#7b3fc4', background: '#ece0fb' },
  grey: { color: '#667085', background: '#e8eaee' },
};

const PLAIN_COLORS = { white: '#ffffff', black: '#000000' };

const PATTERNS = {
  automatic: '',
  integer: '#,##0',
  decimal: '#,##0.00',
  brackets: '#,##0_);(#,##0)',
  percent: '0.0%',
  dollar: '$#,##0.00',
  euro: '€#,##0.00',
  pound: '£#,##0.00',
  scientific: '0.00E+00',
  date: 'yyyy-mm-dd',
  longDate: 'd mmm yyyy',
  time: 'hh:mm',
};

/** The formats that Ctrl+Shift sets with the keys of the top row, as in Excel. */
export const FORMAT_KEYS: Readonly<Record<string, string | undefined>> = {
  Backquote: PATTERNS.automatic,
  Digit1: PATTERNS.decimal,
  Digit2: PATTERNS.time,
  Digit3: PATTERNS.longDate,
  Digit4: PATTERNS.dollar,
  Digit5: '0%',
  Digit6: PATTERNS.scientific,
};

/** The sample number for format previews, when the active cell holds none. */
const SAMPLE_NUMBER = 1234.5;

export type Toggle = 'bold' | 'italic' | 'underline' | 'strikethrough' | 'wrap';

export const TOGGLE_KEYS: Readonly<Record<string, Toggle | undefined>> = { b: 'bold', i: 'italic', u: 'underline' };

/** The active cell's style and value. Past the last row, the style is its column's. */
export function activeLook({ screen, activeCell }: PanelContext): { style: CellStyle; value?: unknown } {
  if (activeCell) return screen.cell(activeCell.slot, activeCell.column);
  return { style: shownColumnAt(screen, screen.selection.active.column)?.style ?? {} };
}

function example(context: PanelContext, format: string): string {
  const { value } = activeLook(context);
  return displayText(typeof value === 'number' ? value : SAMPLE_NUMBER, {
    type: 'number',
    format,
    locale: context.screen.locale,
  });
}

export function toggleItem(context: PanelContext, name: Toggle): MenuItem {
  const isChecked = Boolean(activeLook(context).style[name]);
  const key = Object.keys(TOGGLE_KEYS).find((letter) => TOGGLE_KEYS[letter] === name);
  return {
    label: context.strings.styles[name],
    icon: ICONS[name],
    detail: key && shortcut(key.toUpperCase()),
    tool,
    isChecked,
    run: () => context.run(tool, { [name]: !isChecked }),
  };
}

function customColorForm(context: PanelContext, field: 'color' | 'background', title: string): Form {
  const present = activeLook(context).style[field] ?? '';
  const values = { color: /^#[\da-f]{6}$/i.test(present) ? present : PALETTE.blue[field] };
  return {
    title,
    fields: () => textField(context.strings.customColor, bind(values, 'color'), { type: 'color' }),
    call: () => [tool, { [field]: values.color }],
  };
}

function colorMenu(context: PanelContext, field: 'color' | 'background', title: string): Menu {
  const { strings } = context;
  const present = activeLook(context).style[field] ?? '';
  const item = (label: string, color: string): MenuItem => ({
    label,
    swatch: color,
    isRadio: true,
    isChecked: color === present,
    run: () => context.run(tool, { [field]: color }),
  });
  const shades = (shade: typeof field): MenuItem[] =>
    choicesOf(strings.colors).map(([name, label]) => item(label, PALETTE[name][shade]));
  const themeItem = (label: string, at: number): MenuItem => {
    const swatch = colorsOf(context.screen.workbook.settings.theme)[at];
    const tints = TINTS.map((tint) => item(tint ? strings.tint(tint) : label, tinted(swatch, tint / 100)));
    // White gets no lighter, and black no darker.
    return { label, swatch, menu: () => [tints.filter((shade, i) => i === 0 || shade.swatch !== swatch)] };
  };
  return [
    [item(strings.none, ''), ...shades(field)],
    [
      ...choicesOf(strings.plainColors).map(([name, label]) => item(label, PLAIN_COLORS[name])),
      field === 'background' && { label: strings.darkFills, menu: () => [shades('color')] },
      { label: strings.themeColors, menu: () => [Object.values(strings.themeColorNames).map(themeItem)] },
    ],
    [
      {
        label: `${strings.customColor}…`,
        run: (anchor) => context.openForm(customColorForm(context, field, title), anchor),
      },
    ],
  ];
}

function customFormatForm(context: PanelContext): Form {
  const { strings } = context;
  const values = { numberFormat: activeLook(context).style.numberFormat ?? PATTERNS.decimal };
  return {
    title: strings.customFormat,
    fields: () => [
      textField(strings.formatPattern, bind(values, 'numberFormat'), { code: 'pattern' }),
      note(`${strings.preview} ${example(context, values.numberFormat)}`),
    ],
    call: () => [tool, values],
  };
}

/** As in Excel, the whole selection gets the active cell's format with the change. */
function decimalsItem(context: PanelContext, label: string, by: 1 | -1): MenuItem {
  const { screen, activeCell } = context;
  const { style, value } = activeLook(context);
  const column = activeCell && screen.columnAt(activeCell.slot, activeCell.column);
  const numberFormat = withDecimals(style.numberFormat ?? column?.format, value, by);
  return {
    label,
    detail: numberFormat && example(context, numberFormat),
    isDisabled: !numberFormat || (column !== undefined && isDateType(column.type)),
    run: () => context.run(tool, { numberFormat }),
  };
}

function numberFormatMenu(context: PanelContext): Menu {
  const { strings } = context;
  const present = activeLook(context).style.numberFormat ?? '';
  return [
    choicesOf(strings.numberFormats).map(([name, label]) => ({
      label,
      detail: PATTERNS[name] && example(context, PATTERNS[name]),
      isRadio: true,
      isChecked: PATTERNS[name] === present,
      run: () => context.run(tool, { numberFormat: PATTERNS[name] }),
    })),
    [decimalsItem(context, strings.moreDecimals, 1), decimalsItem(context, strings.fewerDecimals, -1)],
    [{ label: `${strings.customFormat}…`, run: (anchor) => context.openForm(customFormatForm(context), anchor) }],
  ];
}

/** The formats that the toolbar has buttons for. They show the active cell's state and act on the selection. */
export function formatItems(context: PanelContext): MenuItem[][] {
  const { strings } = context;
  const { style } = activeLook(context);
  const align = sideOf(style);
  const alignments = (): Menu => [
    choicesOf(strings.alignments).map(([side, label]) => ({
      label,
      icon: ICONS[side],
      isRadio: true,
      isChecked: side === style.align,
      run: () => context.run(tool, { align: side }),
    })),
    radioItems<CellStyle['align']>(choicesOf(strings.furtherAlignments), style.align ?? 'general', (way) =>
      context.run(tool, { align: way }),
    ),
  ];
  return [
    [toggleItem(context, 'bold'), toggleItem(context, 'italic'), toggleItem(context, 'underline')],
    [
      { label: strings.textColor, icon: ICONS.color, tool, menu: () => colorMenu(context, 'color', strings.textColor) },
      {
        label: strings.fillColor,
        icon: ICONS.fill,
        tool,
        menu: () => colorMenu(context, 'background', strings.fillColor),
      },
      { label: strings.align, icon: ICONS[align ?? 'left'], tool, menu: alignments },
      toggleItem(context, 'wrap'),
      { label: strings.numberFormat, icon: ICONS.number, tool, menu: () => numberFormatMenu(context) },
    ],
  ];
}

function clearItem(context: PanelContext): MenuItem {
  return { label: context.strings.clearFormat, icon: ICONS.erase, run: () => context.run(tool, { clear: true }) };
}

/** The formats that have no button in the toolbar. */
function furtherFormats(context: PanelContext): Menu {
  const [font, ...others] = furtherFormatItems(context, activeLook(context).style);
  return [[...font, toggleItem(context, 'strikethrough')], ...others, [clearItem(context)]];
}

export function moreFormatsItem(context: PanelContext): MenuItem {
  return { label: context.strings.moreFormats, icon: ICONS.format, tool, menu: () => furtherFormats(context) };
}

/** Every format, as one item with a menu. */
export function formatMenuItem(context: PanelContext): MenuItem {
  const menu = (): Menu => {
    const [styles, others] = formatItems(context);
    return [
      [...styles, toggleItem(context, 'strikethrough')],
      others,
      [moreFormatsItem(context), context.painter.item, clearItem(context)],
    ];
  };
  return { label: context.strings.format, icon: ICONS.format, tool, menu };
}
