// The cells and the values that a rule is given.

import { fail } from '../../base/failure.js';
import { areasOf, formulasOf } from '../../rules/anchors.js';
import type { Attachment } from '../../rules/attachment.js';
import { crossings, joined, runsOfPositions } from '../../rules/areas.js';
import { takesTwoValues } from '../../rules/comparison.js';
import { literalOf } from '../../rules/literals.js';
import { notationOf } from '../../store/cell-style.js';
import type { RuleOperator } from '../../store/looks/rules.js';
import { checkReadable } from '../../store/lookup.js';
import { sheetIndexOfColumn, tablesOf } from '../../store/tables/table.js';
import type { Sheet } from '../../store/workbook.js';
import { parseArea, type Area } from '../../values/address.js';
import { readTyped } from '../../values/reading/entry.js';
import { Formatted } from '../../values/reading/formatted.js';
import {
  areaOfBlock,
  locateRange,
  namedColumn,
  privateColumnsIn,
  targetBlocks,
  type SheetBlock,
  type SheetRange,
} from '../cells/blocks.js';
import type { Context } from '../define.js';
import type { RuleValue } from './inputs.js';

export interface Place {
  readonly sheet: Sheet;
  readonly areas: Area[];
}

/** A selection under a sort or a filter is scattered over the stored rows. */
function areasOfBlock(block: SheetBlock): Area[] {
  const { sheet, slots, columns, beyond, isWholeColumns, isWholeRows } = block;
  const whole = areaOfBlock(block);
  const past = (edge: number, start: number, end: number): [number, number][] =>
    end > start ? [[edge + start, edge + end]] : [];
  const rows = [...runsOfPositions(sheet.order.rowsOf(slots)), ...past(sheet.order.count, beyond.top, beyond.bottom)];
  const indexes = columns.map((column) => sheetIndexOfColumn(sheet, column));
  const across = [...runsOfPositions(indexes), ...past(sheet.columns.length, beyond.left, beyond.right)];
  // A table's header that is fixed at the top is no part of a selected column.
  const top = sheet.tables.some(({ origin }) => origin === 'declared') && whole.top === 1 ? 1 : 0;
  return crossings(isWholeColumns ? [[top, Infinity]] : rows, isWholeRows ? [[0, Infinity]] : across);
}

/** A column's records stand for those to come too, where its table ends the sheet. */
function locateOne(context: Context, text: string): SheetRange {
  const { sheet, area } = locateRange(context, text);
  const table = parseArea(text.trim().replace(/^=/, '')) ? undefined : namedColumn(context, text)?.table;
  return { sheet, area: table && table.def.below === undefined ? { ...area, bottom: Infinity } : area };
}

/** The cells of one range or several, or else those of the selection. */
export function placeOfRange(context: Context, range: string | undefined): Place {
  if (range === undefined) return { sheet: context.sheet, areas: joined(targetBlocks(context).flatMap(areasOfBlock)) };
  const pieces = range.match(/(?:'[^']*'|[^,'])+/g) ?? [];
  const isList = pieces.length > 1 && pieces.every((piece) => parseArea(piece.trim()));
  const ranges = (isList ? pieces : [range]).map((text) => locateOne(context, text));
  const { sheet } = ranges[0];
  if (ranges.some((other) => other.sheet !== sheet && other.sheet !== context.sheet))
    fail('invalid_argument', 'The ranges must all be on one sheet.');
  for (const { area } of ranges) privateColumnsIn({ sheet, area }).forEach(checkReadable);
  const areas = ranges.map(({ area }) => area).filter(({ top, bottom }) => top < bottom);
  return areas.length > 0 ? { sheet, areas } : fail('invalid_argument', 'The range holds no cells.');
}

/** The totals rows of a sheet's tables. */
export function totalsRowsOf(sheet: Sheet): Area[] {
  return tablesOf(sheet).flatMap(({ area, records }) =>
    area.bottom > records.bottom ? { ...area, top: records.bottom } : [],
  );
}

/** A value as the formula that a rule keeps. Text is read as if it were typed. */
export function formulaOfValue(value: RuleValue, { workbook }: Pick<Context, 'workbook'>): string {
  if (typeof value !== 'string') return `=${literalOf(value)}`;
  if (/^=./s.test(value)) return value;
  const entry = readTyped(value, notationOf({ type: 'any' }, workbook));
  return `=${literalOf(entry instanceof Formatted ? entry.value : entry)}`;
}

/** The formulas of what a comparison compares with. */
export function boundsOf(operator: RuleOperator, values: readonly RuleValue[] = [], context: Context): string[] {
  const count = takesTwoValues(operator) ? 2 : 1;
  if (values.length !== count || values.includes(''))
    fail(
      'invalid_argument',
      `The operator "${operator}" needs ${count === 1 ? 'one value' : 'two values'} in "values".`,
    );
  return values.map((value) => formulaOfValue(value, context));
}

/** Refuses a rule whose formulas are wrongly written, or name cells that the caller may not read. */
export function checkFormulasOf(rule: Attachment, { workbook, byAgent }: Context, sheet: Sheet): void {
  for (const formula of formulasOf(rule, { workbook, sheet, byAgent }))
    for (const area of areasOf(rule)) formula.check(area);
}
