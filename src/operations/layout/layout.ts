import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import type { SheetSettings, TableLook } from '../../store/looks/settings.js';
import { checkSheetSize } from '../../store/patches/apply.js';
import { isDefined } from '../../store/tables/range-table.js';
import { areaAddress } from '../../values/address.js';
import { defineAnswer, defineWrite } from '../define.js';
import { colour, describedAs, position } from '../input/fields.js';
import { lazyBodies } from '../load-bodies.js';
import { layoutInput, textFormatInput } from './layout-input.js';

const flag = v.optional(v.boolean());

/** Refuses a call that would change nothing. */
function checkGiven(fields: object, names: string): void {
  if (Object.values(fields).every((value) => value === undefined)) fail('invalid_argument', `Give one of: ${names}.`);
}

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
  run({ range, ...changes }, context) {
    checkGiven(changes, 'height, hidden, grouped, collapsed');
    return lazyBodies.get().runSetLayout({ range, ...changes }, context);
  },
});

export const formatText = defineWrite({
  name: 'formatText',
  kind: 'write',
  effects: ['grid.set_format'],
  description: 'Give a font to a part of cells’ text: wherever text occurs in range or the selection, or at one occurrence.',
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
  run: (_, { sheet }) => lazyBodies.get().describeLayout(sheet),
});

export const formatSheet = defineWrite({
  name: 'formatSheet',
  kind: 'write',
  effects: ['grid.set_format'],
  description:
    'Freeze a sheet’s first rows and columns, show or hide its gridlines and zeros, or set its zoom in percent, its direction or its tab’s colour.',
  guide: 'freeze: { rows: 0, columns: 0 } unfreezes, and an empty tabColor removes it.',
  input: v.strictObject({
    freeze: v.optional(v.strictObject({ rows: v.optional(position, 0), columns: v.optional(position, 0) })),
    gridlines: flag,
    zeros: flag,
    rightToLeft: flag,
    zoom: v.optional(v.pipe(v.number(), v.integer(), v.minValue(10), v.maxValue(400))),
    tabColor: v.optional(colour),
  }),
  run(input, { sheet, edit }) {
    checkGiven(input, 'freeze, gridlines, zeros, rightToLeft, zoom, tabColor');
    const { freeze, gridlines, zeros, rightToLeft, zoom, tabColor } = input;
    if (freeze) checkSheetSize(freeze.rows + 1, freeze.columns + 1, 0);
    const changes: SheetSettings = {
      ...(freeze && { frozen: freeze.rows + freeze.columns > 0 ? freeze : undefined }),
      ...(gridlines !== undefined && { hidesGridlines: !gridlines || undefined }),
      ...(zeros !== undefined && { hidesZeros: !zeros || undefined }),
      ...(rightToLeft !== undefined && { isRightToLeft: rightToLeft || undefined }),
      ...(zoom !== undefined && { zoom: zoom === 100 ? undefined : zoom / 100 }),
      ...(tabColor !== undefined && { tabColor: tabColor || undefined }),
    };
    edit.apply({ kind: 'sheetSettings', sheetId: sheet.id, changes });
    return undefined;
  },
});

const tableStyle = v.pipe(
  v.string(),
  v.regex(
    /^(?:(?:TableStyle)?(?:Light(?:1?[1-9]|10|2[01])|Medium(?:1?[1-9]|10|2[0-8])|Dark(?:[1-9]|1[01])))?$/,
    'Expected Light1 to Light21, Medium1 to Medium28, Dark1 to Dark11, or "" for none.',
  ),
);

export const formatTable = defineWrite({
  name: 'formatTable',
  kind: 'write',
  effects: ['grid.set_format'],
  takesTable: true,
  description:
    'Give a table one of Excel’s styles, such as "Medium2", "Light9" or "Dark1", and choose its stripes and bold edge columns.',
  guide: 'An empty style removes it. Cells’ own formats lie over the style.',
  input: v.strictObject({
    style: v.optional(describedAs(tableStyle, { type: 'string' })),
    rowStripes: flag,
    columnStripes: flag,
    firstColumn: flag,
    lastColumn: flag,
  }),
  run({ style, ...parts }, { table, edit }) {
    checkGiven({ style, ...parts }, 'style, rowStripes, columnStripes, firstColumn, lastColumn');
    if (!isDefined(table) || table.def.origin === 'found')
      fail(
        'conflict',
        `${areaAddress(table.area)} wasn't made a table, so no file would keep its style. Use grid_make_table first.`,
      );
    const name = style?.replace(/^(?=[LMD])/, 'TableStyle');
    const renamed = style !== undefined && { name, elements: undefined };
    const fields = Object.entries({ ...(table.def.look ?? { rowStripes: true }), ...parts, ...renamed });
    const look: TableLook = Object.fromEntries(fields.filter(([, value]) => value));
    edit.apply({ kind: 'updateTable', sheetId: table.sheet.id, tableId: table.id, changes: { look } });
    return undefined;
  },
});
