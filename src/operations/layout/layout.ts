import * as v from 'valibot';
import { defineAnswer, defineWrite } from '../define.js';
import { lazyBodies } from '../load-bodies.js';
import { layoutInput, sheetFormatInput, tableFormatInput, textFormatInput } from './layout-input.js';

export const setLayout = defineWrite({
  name: 'setLayout',
  kind: 'write',
  effects: ['grid.set_format'],
  description:
    'Hide, group or collapse whole rows ("3:9") or columns ("B:D"), or else the selected ones, or set rows’ height in pixels.',
  guide:
    'height: null fits the rows to their cells again. grouped: true takes the lines one level deeper into the outline, and ' +
    'false one level out. collapsed closes or opens a group; groups within it stay as they were. For widths, use resize_columns.',
  input: layoutInput,
  run: (input, context) => lazyBodies.get().runSetLayout(input, context),
});

export const formatText = defineWrite({
  name: 'formatText',
  kind: 'write',
  effects: ['grid.set_format'],
  description:
    'Give a font to a part of cells’ text: wherever text occurs in range or the selection, or at one occurrence.',
  input: textFormatInput,
  run: (input, context) => lazyBodies.get().runFormatText(input, context),
});

export const getLayout = defineAnswer({
  name: 'getLayout',
  kind: 'read',
  description:
    'Read a sheet’s merges, row heights, column widths, hidden and grouped lines, frozen panes, gridlines, zoom, tab colour and table styles.',
  guide: 'For the formats of cells, use read_range with display.',
  input: v.strictObject({}),
  run: (_, { sheet, workbook }) => lazyBodies.get().describeLayout(sheet, workbook.settings.theme),
});

export const formatSheet = defineWrite({
  name: 'formatSheet',
  kind: 'write',
  effects: ['grid.set_format'],
  description:
    'Freeze a sheet’s first rows and columns, show or hide its gridlines and zeros, or set its zoom in percent, its direction or its tab’s colour.',
  guide: 'freeze: { rows: 0, columns: 0 } unfreezes, and an empty tabColor removes it.',
  input: sheetFormatInput,
  run: (input, context) => lazyBodies.get().runFormatSheet(input, context),
});

export const formatTable = defineWrite({
  name: 'formatTable',
  kind: 'write',
  effects: ['grid.set_format'],
  takesTable: true,
  description:
    'Give a table one of Excel’s styles, such as "Medium2", "Light9" or "Dark1", and choose its stripes and bold edge columns.',
  guide: 'An empty style removes it. Cells’ own formats lie over the style.',
  input: tableFormatInput,
  run: (input, context) => lazyBodies.get().runFormatTable(input, context),
});
