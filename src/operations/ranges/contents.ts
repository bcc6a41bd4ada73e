import { filledArea, usedArea } from '../../store/filled-cells.js';
import { mergedAreas } from '../../store/looks/merges.js';
import { isAttachment } from '../../rules/attachment.js';
import { tablesOf } from '../../store/tables/table.js';
import type { CellStyle, Sheet, Workbook } from '../../store/workbook.js';
import { areaAddress, columnLetters, type Area } from '../../values/address.js';
import { describeLayout } from '../layout/describe-layout.js';
import { filledFormulas, sharedFormats, spillsIn, withoutEmpty } from './dense-cells.js';
import { excerptOf, leading, lengthOf } from './excerpt.js';

/** By sheet name: what is in its cells. */
export type Contents = Record<string, object>;

const CHARACTERS = 13_000;
/** With less room than this, a sheet would show nothing of use. */
const LEAST_CHARACTERS = 500;
/** A sheet with more rows is data to be queried, so a few rows do to show their shape. */
const MANY_ROWS = 2000;
const ROWS_SHOWN = { ofFew: 30, ofMany: 5 };
const ROWS_WITH_FORMATS = 300;
const MOST_COLUMN_ENDS = 40;
const LONGEST_RANGE_LIST = 160;

/** Whether the caller may read no column of a sheet's tables. Then nothing but its name is told unasked. */
export function isClosed(sheet: Sheet): boolean {
  const columns = tablesOf(sheet).flatMap((table) => table.columns);
  return columns.length > 0 && columns.every(({ isForbidden }) => isForbidden);
}

/** What a request may refer to ("the yellow cells"), and what tells how to read a number. */
const telling = ({ numberFormat, background, color, bold }: CellStyle): CellStyle => ({
  numberFormat: numberFormat === 'General' ? undefined : numberFormat,
  background: background === '#ffffff' ? undefined : background,
  color: color === '#000000' ? undefined : color,
  bold,
});

/** All that is told of a sheet beside its values, in about `room` characters. */
function remarksOn(sheet: Sheet, used: Area, room: number): object {
  const formulas = filledFormulas(sheet, used);
  const told = leading(formulas, room * 0.6);
  const { count } = sheet.order;
  const formats = sharedFormats(
    sheet,
    { top: 0, left: 0, bottom: count > ROWS_WITH_FORMATS ? used.top + ROWS_SHOWN.ofFew : count, right: Infinity },
    telling,
  ).map(([range, style]): [string, CellStyle] => [
    range.length > LONGEST_RANGE_LIST ? `${range.slice(0, range.lastIndexOf(',', LONGEST_RANGE_LIST))},…` : range,
    style,
  ]);
  const layout = count > MANY_ROWS ? undefined : describeLayout(sheet);
  const few = (ranges: string[] = []): string[] => leading(ranges, room * 0.1);
  return withoutEmpty({
    formulas: Object.fromEntries(told),
    moreFormulasFrom: formulas.at(told.length)?.[0],
    spills: few(spillsIn(sheet, used).map(areaAddress)),
    merges: few(mergedAreas(sheet).map(areaAddress)),
    hidden: few([...(layout?.rows.hidden ?? []), ...(layout?.columns.hidden ?? [])]),
    [count > ROWS_WITH_FORMATS ? 'formatsOfFirstRows' : 'formats']: Object.fromEntries(leading(formats, room * 0.3)),
    alsoHas: [...new Set(sheet.objects.filter(isAttachment).map(({ kind }) => kind))],
  });
}

/** The last filled row of each column that ends before the others, which an excerpt doesn't show. */
function shortColumns(sheet: Sheet, used: Area): [string, number][] {
  return Array.from({ length: Math.min(used.right - used.left, MOST_COLUMN_ENDS) }, (_, across): [string, number] => {
    const left = used.left + across;
    return [columnLetters(left), filledArea(sheet, { ...used, left, right: left + 1 })?.bottom ?? used.bottom];
  }).filter(([, row]) => row < used.bottom);
}

function contentsOfSheet(workbook: Workbook, sheet: Sheet, used: Area, room: number): object {
  const remarks = remarksOn(sheet, used, room / 2);
  const rows = used.bottom - used.top > MANY_ROWS ? ROWS_SHOWN.ofMany : ROWS_SHOWN.ofFew;
  const excerpt = excerptOf(workbook, sheet, used, { characters: room - lengthOf(remarks), rows });
  const columnsEndAtRow = excerpt.rowsLeftOut && Object.fromEntries(shortColumns(sheet, used));
  return { ...excerpt, ...withoutEmpty({ columnsEndAtRow }), ...remarks };
}

/** The cells, formulas and telling formats of a workbook, within a budget. Small sheets come whole, and leave the rest to large ones. */
export function contentsOf(workbook: Workbook, activeSheetId: string, isTold?: (sheet: Sheet) => boolean): Contents {
  const rank = ({ id, settings }: Sheet): number => (id === activeSheetId ? 0 : settings.isHidden ? 2 : 1);
  const sheets = workbook.sheets
    .filter((sheet) => isTold?.(sheet) ?? true)
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap((sheet) => {
      const used = sheet.remote || isClosed(sheet) ? undefined : usedArea(sheet);
      return used ? { sheet, used, size: (used.bottom - used.top) * (used.right - used.left) } : [];
    })
    .slice(0, CHARACTERS / LEAST_CHARACTERS);
  const told = new Map<Sheet, object>();
  let room = CHARACTERS;
  for (const { sheet, used } of sheets.toSorted((a, b) => a.size - b.size)) {
    const contents = contentsOfSheet(workbook, sheet, used, room / (sheets.length - told.size));
    told.set(sheet, contents);
    room -= lengthOf(contents);
  }
  return Object.fromEntries(sheets.map(({ sheet }) => [sheet.name, told.get(sheet) ?? {}]));
}
