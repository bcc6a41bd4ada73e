import { LIMITS } from '../../base/limits.js';
import { cellText } from '../../store/cell-style.js';
import { filledArea } from '../../store/filled-cells.js';
import { mergedAreas } from '../../store/looks/merges.js';
import { areaAddress, overlaps, type Area } from '../../values/address.js';
import type { Value } from '../../values/scalar.js';
import type { SheetRange } from '../cells/blocks.js';
import { savedValuesIn } from '../cells/saved-values.js';
import type { Context } from '../define.js';
import { listRulesOn } from '../rules/list-rules.js';
import {
  datesAsText,
  filledFormulas,
  rowReader,
  runsOfRow,
  sharedFormats,
  spillsIn,
  toldValue,
  withoutEmpty,
} from './dense-cells.js';
import { leading, lengthOf } from './excerpt.js';

interface DenseRead {
  readonly form?: string;
  readonly display?: boolean;
  readonly formats?: boolean;
}

/** The values leave room in one tool result for what is told of them. */
const ROOM = { values: LIMITS.bytesInToolResult * 0.75, formulas: LIMITS.bytesInToolResult * 0.6 };
const MOST_RANGES = 40;
const encoder = new TextEncoder();

/** What lies on the cells of a range. */
function looksOf({ sheet, area }: SheetRange, { workbook }: Context): object {
  const merges = mergedAreas(sheet).filter((merge) => overlaps(merge, area));
  return {
    formats: Object.fromEntries(sharedFormats(sheet, area)),
    merges: merges.map(areaAddress),
    ...listRulesOn(workbook, sheet, area),
  };
}

/** As much of a range as fits one tool result. `rest` is the range to read next. */
export function readDensely(range: SheetRange, { form, display, formats }: DenseRead, context: Context): object {
  const { sheet, area: asked } = range;
  const { workbook } = context;
  const { top, left } = asked;
  const filled = filledArea(sheet, asked) ?? { bottom: top, right: left };
  const read = rowReader(sheet, { ...asked, right: filled.right }, (rules, slot) =>
    display ? cellText(rules.column, slot, workbook) || null : toldValue(rules, slot, workbook),
  );
  const rows: Value[][] = [];
  const mostRows = Math.min(filled.bottom - top, LIMITS.cellsInQueryResult / (filled.right - left) / 10);
  for (let room = ROOM.values / (formats ? 2 : 1); rows.length < mostRows;) {
    const row = read(top + rows.length);
    const told = form === 'addressed' ? runsOfRow(row, top + rows.length, left).flat() : [row];
    if (told.length > 0) room -= encoder.encode(JSON.stringify(told)).length;
    if (room < 0 && rows.length > 0) break;
    rows.push(row);
  }
  const within = (bottom: number): Area => ({ top, left, bottom, right: Math.min(asked.right, sheet.columns.length) });
  const shown = within(top + rows.length);
  const isCut = shown.bottom < filled.bottom;
  const cells =
    form === 'addressed'
      ? { cells: Object.fromEntries(rows.flatMap((row, down) => runsOfRow(row, top + down, left))) }
      : { values: rows };
  const formulas = filledFormulas(sheet, shown);
  const told = leading(formulas, Math.max(ROOM.formulas / 4, ROOM.formulas + ROOM.values / 3 - lengthOf(cells)));
  const styled = within(isCut ? shown.bottom : Math.min(asked.bottom, top + LIMITS.cellsInRangeRead));
  const slots = sheet.order.slotsBetween(Math.min(top, sheet.order.count), shown.bottom);
  return {
    ...cells,
    ...(isCut && { truncated: true, total: filled.bottom - top }),
    ...withoutEmpty({
      rest: isCut && areaAddress({ top: shown.bottom, left, bottom: filled.bottom, right: filled.right }),
      formulas: Object.fromEntries(told),
      moreFormulasFrom: formulas.at(told.length)?.[0],
      spills: spillsIn(sheet, shown).slice(0, MOST_RANGES).map(areaAddress),
      datesAsText: !display && datesAsText(sheet, shown).slice(0, MOST_RANGES),
      ...((formats ?? display) && looksOf({ sheet, area: styled }, context)),
    }),
    ...savedValuesIn(workbook, sheet, sheet.columns.slice(left, shown.right), slots),
  };
}
