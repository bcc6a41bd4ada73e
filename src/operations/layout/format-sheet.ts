import { fail } from '../../base/failure.js';
import type { SheetSettings, TableLook } from '../../store/looks/settings.js';
import { checkSheetSize } from '../../store/patches/apply.js';
import { isDefined } from '../../store/tables/range-table.js';
import { areaAddress } from '../../values/address.js';
import type { WriteContext } from '../define.js';
import { checkGiven } from './check-given.js';
import type { SheetFormatInput, TableFormatInput } from './layout-input.js';

export function runFormatSheet(input: SheetFormatInput, { sheet, edit }: WriteContext): undefined {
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
}

export function runFormatTable({ style, ...parts }: TableFormatInput, { table, edit }: WriteContext): undefined {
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
}

export function runHideSheet(
  hidden: boolean,
  { workbook, sheet, edit, controls, activeSheetId }: WriteContext,
): undefined {
  if (hidden) {
    const other =
      workbook.sheets.find(({ id, settings }) => id !== sheet.id && !settings.isHidden) ??
      fail('conflict', 'A workbook needs one sheet that isn’t hidden. Show or add another first.');
    if (sheet.id === activeSheetId) controls.activateSheet(other.id);
  }
  if (hidden !== (sheet.settings.isHidden === true))
    edit.apply({ kind: 'sheetSettings', sheetId: sheet.id, changes: { isHidden: hidden || undefined } });
}
