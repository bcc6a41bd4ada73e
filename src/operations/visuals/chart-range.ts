// Finds the series, their names and their categories in a range, as Excel does.

import { isDateFormat } from 'numfmt';
import { fail } from '../../base/failure.js';
import { absoluteReference, type SheetArea } from '../../formula/cell-values.js';
import type { SheetScope } from '../../formula/scope.js';
import { writeColumns } from '../../formula/syntax/column-reference.js';
import { filledArea } from '../../store/filled-cells.js';
import { findTable } from '../../store/lookup.js';
import { tablesOf } from '../../store/tables/table.js';
import type { Workbook } from '../../store/workbook.js';
import { encloses, type Area } from '../../values/address.js';
import { quote } from '../../values/names.js';
import { isDateType } from '../../values/scalar.js';
import { pivotOf } from '../analysis/pivot-object.js';
import { areasIn, pointAt, type Point } from './chart-cells.js';
import { MOST_SERIES } from './chart-input.js';

/** One series, as formulas. */
export interface SeriesCells {
  readonly name?: string;
  readonly categories?: string;
  readonly values: string;
}

const CELLS_SAMPLED = 50;
const YEARS = { first: 1900, last: 2200 };

/** A table's totals, and a pivot's Total columns, would dwarf what they add up. Asked for alone, they stay. */
function withoutTotals(area: SheetArea): SheetArea {
  let { bottom, right } = area;
  const pivot = pivotOf(area.sheet)?.spec;
  for (const { def, records } of tablesOf(area.sheet)) {
    if (area.left >= records.right || right <= records.left) continue;
    if (def.hasTotals && area.top < records.bottom && bottom === records.bottom + 1) bottom--;
    const firstTotal = pivot?.totals && pivot.columns.length > 0 ? records.right - pivot.values.length : Infinity;
    if (area.left < firstTotal) right = Math.min(right, firstTotal);
  }
  return { ...area, bottom, right };
}

/** The areas that a caller's text means. Whole rows and columns end with their last filled cell. */
export function requireAreas(scope: SheetScope, text: string): SheetArea[] {
  const areas = areasIn(scope, `=${text.replace(/^=/, '')}`);
  if (!areas)
    fail('invalid_argument', `${quote(text)} is no range. Give one such as A1:D9 or A1:F1,A7:F7, or a table's name.`);
  if (areas.some(({ sheet }) => sheet.remote))
    fail('unsupported', "A database's rows have no addresses. Chart them with x and y.");
  return areas.map((area) => {
    const filled = area.bottom === Infinity || area.right === Infinity ? filledArea(area.sheet, area) : area;
    if (!filled) fail('invalid_argument', `${quote(text)} has no cells to chart.`);
    const [bottom, right] = (['bottom', 'right'] as const).map(
      (edge) => (area[edge] === Infinity ? filled : area)[edge],
    );
    return withoutTotals({ ...area, bottom, right });
  });
}

/** The formula for an area. One that is a table's column is named as that, so that the chart grows with the table. */
export function referenceTo(workbook: Workbook, area: SheetArea): string {
  const { top, bottom, left, right } = area;
  const table = tablesOf(area.sheet).find(
    ({ records }) => encloses(records, area) && records.top === top && records.bottom === bottom,
  );
  const column = table?.columns.find(({ key }) => key === area.sheet.columns[left].key);
  if (!table || !column || right - left > 1 || findTable(workbook, table.name)?.id !== table.id)
    return absoluteReference(area);
  return writeColumns({ sheet: table.name, columns: [column.id], isThisRow: false });
}

const isAmount = ({ value, notation: { type, format } }: Point): boolean =>
  typeof value === 'number' && !isDateType(type) && !(format && isDateFormat(format));

/** Whether cells name things: they hold text or dates, or count years or periods. */
function areLabels(points: readonly Point[]): boolean {
  const amounts = points.filter(isAmount).map(({ value }) => value as number);
  if (amounts.length === 0) return points.some(({ value }) => value !== null);
  const isYear = (amount: number): boolean => Number.isInteger(amount) && amount >= YEARS.first && amount <= YEARS.last;
  const isRising = amounts.every((amount, i) => i === 0 || amount > amounts[i - 1]);
  const counts =
    amounts.length > 2 && amounts[0] <= 1 && amounts.every((amount, i) => amount === Math.round(amounts[0]) + i);
  return counts || (amounts.length > 1 && isRising && amounts.every(isYear));
}

const heightOf = ({ top, bottom }: Area): number => bottom - top;
const widthOf = ({ left, right }: Area): number => right - left;

/** Whether series run down the columns, where the caller doesn't say. */
function runsDown(areas: readonly SheetArea[]): boolean {
  const [first] = areas;
  if (areas.length > 1) return areas.every(({ top }) => top === first.top);
  const isTable = tablesOf(first.sheet).some(
    ({ def, area }) => def.origin !== 'found' && encloses(area, first) && area.top === first.top,
  );
  return heightOf(first) >= widthOf(first) || (isTable && heightOf(first) > 2);
}

export function seriesInRange(
  scope: SheetScope,
  text: string,
  seriesIn: 'rows' | 'columns' | undefined,
  hasXValues: boolean,
): SeriesCells[] {
  const { workbook } = scope;
  const areas = requireAreas(scope, text);
  const isDown = seriesIn ? seriesIn === 'columns' : runsDown(areas);
  const [lengthOf, countOf] = isDown ? [heightOf, widthOf] : [widthOf, heightOf];
  const length = lengthOf(areas[0]);
  if (areas.some((area) => lengthOf(area) !== length))
    fail(
      'invalid_argument',
      `The parts of ${quote(text)} must have as many ${isDown ? 'rows' : 'columns'} as each other.`,
    );
  if (areas.reduce((sum, area) => sum + countOf(area), 0) > MOST_SERIES + 1)
    fail('limit_exceeded', `A chart has at most ${MOST_SERIES} series. Give fewer cells, or the other seriesIn.`);
  const lines = areas.flatMap((area) =>
    Array.from({ length: countOf(area) }, (_, i) =>
      isDown
        ? { ...area, left: area.left + i, right: area.left + i + 1 }
        : { ...area, top: area.top + i, bottom: area.top + i + 1 },
    ),
  );
  const part = (line: SheetArea, from: number, to: number): SheetArea =>
    isDown
      ? { ...line, top: line.top + from, bottom: line.top + to }
      : { ...line, left: line.left + from, right: line.left + to };
  const cell = (line: SheetArea, at: number): Point => {
    const { sheet, top, left } = part(line, at, at + 1);
    return pointAt(workbook, sheet, top, left);
  };
  const cellsOf = (line: SheetArea, from: number): Point[] =>
    Array.from({ length: Math.min(length - from, CELLS_SAMPLED) }, (_, i) => cell(line, from + i));
  const [first, ...others] = lines;
  const isHeaderRow = ({ sheet, top, left }: SheetArea): boolean =>
    tablesOf(sheet).some(
      ({ def, area }) => def.hasHeader && area.top === top && left >= area.left && left < area.right,
    );
  const isCornerBlank = others.length > 0 && length > 1 && cell(first, 0).value === null;
  const heads = (others.length > 0 ? others : lines).map((line) => cell(line, 0));
  const isNamed =
    length > 1 &&
    (isCornerBlank ||
      (isDown && isHeaderRow(first)) ||
      (areLabels(heads) && !(heads.some(isAmount) && isAmount(cell(first, 0)))) ||
      typeof heads[0].value === 'string');
  const start = Number(isNamed);
  const hasCategories =
    others.length > 0 &&
    (hasXValues || isCornerBlank || (!isDown && isHeaderRow(first)) || areLabels(cellsOf(first, start)));
  const candidates = hasCategories ? others : lines;
  // A line of notes or a spacer among the numbers is no series. Blank lines are kept only if there is nothing else yet.
  const holding = (type: string): SheetArea[] =>
    candidates.filter((line) => cellsOf(line, start).some(({ value }) => typeof value === type));
  const [numeric, texts] = [holding('number'), holding('string')];
  const isWaiting = (line: SheetArea): boolean =>
    !texts.includes(line) && (numeric.length === 0 || (isNamed && cell(line, 0).value !== null));
  const plotted = candidates.filter((line) => numeric.includes(line) || isWaiting(line));
  if (plotted.length === 0)
    fail('invalid_argument', `${quote(text)} has no numbers to chart. To count texts, give x in place of range.`);
  const formulaOf = (area: SheetArea): string => `=${referenceTo(workbook, area)}`;
  return plotted.map((line) => ({
    name: isNamed ? `=${absoluteReference(part(line, 0, 1))}` : undefined,
    categories: hasCategories ? formulaOf(part(first, start, length)) : undefined,
    values: formulaOf(part(line, start, length)),
  }));
}
