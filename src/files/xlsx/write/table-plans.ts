// Which tables become Excel's own, and what they and their columns are called there.

import { hasFilledCells } from '../../../store/filled-cells.js';
import { objectsOf } from '../../../store/looks/objects.js';
import { headerText } from '../../../store/tables/range-table.js';
import { tablesOf, type Table } from '../../../store/tables/table.js';
import { isComputedSheet, type Workbook } from '../../../store/workbook.js';
import { overlaps, parseArea, type Area } from '../../../values/address.js';
import { foldCase } from '../../../values/compare.js';
import { unusedName } from '../../../values/names.js';

export interface TablePlan {
  readonly table: Table;
  readonly name: string;
  /** Excel wants each to be text, different from the others, and the same as its header cell. */
  readonly columnNames: readonly string[];
  /** With the blank row that Excel gives a table that has no records. */
  readonly area: Area;
}

const LONGEST_NAME = 255;

function allowedName(wanted: string): string {
  const name = wanted.replace(/[^\p{L}\p{N}\p{M}_.\\]+/gu, '_').slice(0, LONGEST_NAME - 8);
  const isAllowed = /^[\p{L}_\\]/u.test(name) && !/^(?:[A-Z]{1,3}\d+|R\d*(?:C\d*)?|C\d*|TRUE|FALSE)$/i.test(name);
  return isAllowed ? name : `_${name}`;
}

/** Makes the function that gives each name once, in any case. */
function namer(taken: Iterable<string>, separator: string): (wanted: string) => string {
  const used = new Set(Array.from(taken, foldCase));
  return (wanted) => {
    const name = unusedName(wanted, (other) => used.has(foldCase(other)), separator);
    used.add(foldCase(name));
    return name;
  };
}

function columnNamesOf({ columns, sheet, area, records }: Table, locale: string): string[] {
  const name = namer([], '');
  let blanks = 0;
  return columns.map((column) => {
    const slot = sheet.order.slotAt(area.top);
    const value = area.top < records.top ? column.values.get(slot) : null;
    const text = value === null ? '' : typeof value === 'string' ? value : headerText(column, slot, locale);
    // Excel wants text in every header cell, and spaces leave it looking blank.
    const standIn = (): string => (area.top < records.top ? ' '.repeat(++blanks) : column.header);
    return name((text || standIn()).slice(0, LONGEST_NAME));
  });
}

/** None if Excel allows no table there. */
function areaInFile({ sheet, area, records, columns }: Table): Area | undefined {
  const wanted = records.top < records.bottom ? area : { ...area, bottom: area.bottom + 1 };
  const under = { ...wanted, top: records.bottom };
  if (wanted !== area && (area.bottom > records.bottom || hasFilledCells(sheet, under))) return undefined;
  const merges = objectsOf(sheet, 'merge').flatMap(({ ranges }) => parseArea(ranges[0]) ?? []);
  const spills = sheet.spills.flatMap(({ columnKey, slot, height, width, isBlocked }) => {
    const [top, left] = [sheet.order.rowOf(slot), sheet.columns.findIndex(({ key }) => key === columnKey)];
    return isBlocked || height * width === 1 ? [] : { top, left, bottom: top + height, right: left + width };
  });
  const isWhole = columns.length > 0 && columns.length === area.right - area.left;
  return isWhole && ![...merges, ...spills].some((other) => overlaps(other, wanted)) ? wanted : undefined;
}

/** Found tables are only cells in the file, as they were when they were found. */
export function planTables({ sheets, names, locale }: Workbook): Map<string, TablePlan> {
  const tables = sheets
    .filter((sheet) => !isComputedSheet(sheet))
    .flatMap(tablesOf)
    .filter(({ def }) => def.origin !== 'found')
    .toSorted((a, b) => Number(!a.def.source) - Number(!b.def.source));
  const name = namer(
    names.map((defined) => defined.name),
    '_',
  );
  return new Map(
    tables.flatMap((table) => {
      const area = areaInFile(table);
      if (!area) return [];
      return [
        [table.id, { table, area, name: name(allowedName(table.name)), columnNames: columnNamesOf(table, locale) }],
      ];
    }),
  );
}
