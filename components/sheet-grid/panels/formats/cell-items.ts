// Fonts, the placing of text, borders and merges.

import type { CellStyle } from '../../../../src/store/workbook.js';
import { isOneCell } from '../../ranges.js';
import type { GridStrings } from '../../strings.js';
import type { PanelContext } from '../panel-context.js';
import { bind, selectField, textField } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { ICONS } from '../widgets/icons.js';
import { choicesOf, radioItems, type Menu, type MenuItem } from '../widgets/menu-item.js';
import { textPartItem } from './text-part-form.js';

const tool = 'grid_set_format';

const FONTS = ['Aptos', 'Arial', 'Calibri', 'Cambria', 'Courier New', 'Georgia', 'Times New Roman', 'Verdana'];
const FONT_SIZES = [8, 9, 10, 11, 12, 14, 16, 18, 20, 24, 28, 36, 48];
const ANGLES = [90, 45, -45, -90];

type BorderPlace = keyof GridStrings['borderPlaces'];

const bordersAt = (place: BorderPlace, line: unknown): object =>
  place === 'all' ? { outline: line, inside: line } : { [place]: line };

function customBorderForm({ strings }: PanelContext): Form {
  const values = { place: 'outline' as BorderPlace, style: 'medium', color: '#000000' };
  return {
    title: strings.customBorder,
    fields: () => [
      selectField(strings.borderPlace, bind(values, 'place'), choicesOf(strings.borderPlaces)),
      selectField(strings.borderLine, bind(values, 'style'), choicesOf(strings.borderLines)),
      textField(strings.borderColor, bind(values, 'color'), { type: 'color' }),
    ],
    call: () => [tool, { border: bordersAt(values.place, { style: values.style, color: values.color }) }],
  };
}

function borderMenu(context: PanelContext): Menu {
  const { strings } = context;
  const item = (label: string, border: object): MenuItem => ({ label, run: () => context.run(tool, { border }) });
  return [
    choicesOf(strings.borderPlaces).map(([place, label]) => item(label, bordersAt(place, 'thin'))),
    [
      item(strings.totalBorders, { top: 'thin', bottom: 'double' }),
      { label: `${strings.customBorder}…`, run: (anchor) => context.openForm(customBorderForm(context), anchor) },
    ],
    [item(strings.noBorders, bordersAt('all', 'none'))],
  ];
}

function mergeMenu(context: PanelContext): Menu {
  const { strings, screen } = context;
  const inputs = {
    centre: { merge: true, align: 'center' },
    all: { merge: true },
    across: { merge: 'across' },
    none: { merge: false },
  };
  const { ranges } = screen.selection;
  return [
    choicesOf(strings.mergeWays).map(([way, label]) => ({
      label,
      isDisabled:
        way === 'none' ? ranges.every((range) => screen.merges.within(range).length === 0) : ranges.every(isOneCell),
      run: () => context.run(tool, inputs[way]),
    })),
  ];
}

/** The formats that have no button in the toolbar. `style` is the active cell's. */
export function furtherFormatItems(context: PanelContext, style: CellStyle): MenuItem[][] {
  const { strings } = context;
  const { font = '', fontSize = 0, indent = 0, rotation = 0, shrink = false } = style;
  const choice = <Value>(
    label: string,
    field: keyof CellStyle,
    present: Value,
    choices: [Value, string][],
  ): MenuItem => ({
    label,
    tool,
    menu: () => [radioItems(choices, present, (value) => context.run(tool, { [field]: value }))],
  });
  const named = <Value>(usual: Value[], present: Value): [Value, string][] =>
    [...new Set([...usual, present])].filter(Boolean).map((value) => [value, String(value)]);
  const angles = ANGLES.map((angle): [number, string] => [angle, strings.degrees(angle)]);
  const verticalAlign = style.verticalAlign ?? (context.screen.fixedTable ? 'middle' : 'bottom');
  return [
    [
      { ...choice(strings.font, 'font', font, [['', strings.defaultFont], ...named(FONTS, font)]), detail: font },
      choice(strings.fontSize, 'fontSize', fontSize, [[0, strings.defaultFont], ...named(FONT_SIZES, fontSize)]),
      choice<CellStyle['underline']>(strings.underlineStyle, 'underline', style.underline ?? false, [
        [false, strings.none],
        [true, strings.singleUnderline],
        ...choicesOf(strings.underlineStyles),
      ]),
      textPartItem(context),
    ],
    [
      choice(strings.verticalAlign, 'verticalAlign', verticalAlign, choicesOf(strings.verticalAlignments)),
      { label: strings.indentMore, tool, run: () => context.run(tool, { indent: indent + 1 }) },
      {
        label: strings.indentLess,
        tool,
        isDisabled: indent === 0,
        run: () => context.run(tool, { indent: indent - 1 }),
      },
      choice(strings.textRotation, 'rotation', rotation, [
        [0, strings.none],
        ...angles,
        ['stacked', strings.stackedText],
      ]),
      { label: strings.shrinkToFit, tool, isChecked: shrink, run: () => context.run(tool, { shrink: !shrink }) },
    ],
    [
      { label: strings.borders, icon: ICONS.borders, tool, menu: () => borderMenu(context) },
      { label: strings.mergeCells, icon: ICONS.merge, tool, menu: () => mergeMenu(context) },
    ],
  ];
}
