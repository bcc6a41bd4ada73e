// The cells that a reference means, for charts and for the copies of them that a file holds.

import { definitionOf } from './evaluate/schema.js';
import { FIRST_CELL, areaAt, writeSheetName } from './syntax/area-reference.js';
import { tokenize } from './syntax/tokenize.js';
import { findColumn, findSheet, findTable } from '../store/lookup.js';
import { sheetIndexOfColumn } from '../store/tables/table.js';
import type { Sheet, Workbook } from '../store/workbook.js';
import { areaAddress, type Area } from '../values/address.js';
import type { Scalar } from '../values/scalar.js';

export interface SheetArea extends Area {
  readonly sheet: Sheet;
}

/** How many names may stand for one another before they count as a circle. */
const DEEPEST_NAME = 8;

/**
 * The areas that a reference, a list of them, a table or a name for any of those means. None for any other formula.
 * `scope` is the id of the sheet whose own names it sees.
 */
export function areasOf(formula: string, workbook: Workbook, scope?: string, depth = 0): SheetArea[] | undefined {
  const areas: SheetArea[] = [];
  for (const token of tokenize(formula, FIRST_CELL)) {
    if (token.kind === 'space' || '=(,)'.includes(token.text)) continue;
    let found: SheetArea[] | undefined;
    if (token.kind === 'area') {
      const [sheet, area] = [
        findSheet(workbook.sheets, token.reference.sheet ?? ''),
        areaAt(token.reference, FIRST_CELL),
      ];
      found = sheet && area && [{ ...area, sheet }];
    } else if (token.kind === 'columns') {
      const table = findTable(workbook, token.reference.sheet ?? '');
      const ends = token.reference.columns.map((name) => {
        const column = table && findColumn(table.columns, name);
        return column ? sheetIndexOfColumn(table.sheet, column) : NaN;
      });
      const span = ends.length > 0 && { left: Math.min(...ends), right: Math.max(...ends) + 1 };
      if (table && !ends.includes(NaN) && !token.reference.sections)
        found = [{ ...table.records, ...span, sheet: table.sheet }];
    } else if (token.kind === 'name' && depth < DEEPEST_NAME) {
      const owner = token.sheet === undefined ? scope : findSheet(workbook.sheets, token.sheet)?.id;
      const definition = definitionOf(workbook.names, token.name, owner);
      const table = findTable(workbook, token.name);
      // A table that is a pivot's source has its header with it.
      const whole = table && [{ ...table.area, bottom: table.records.bottom, sheet: table.sheet }];
      found = definition ? areasOf(definition.formula, workbook, definition.scope, depth + 1) : whole;
    }
    if (!found) return undefined;
    areas.push(...found);
  }
  return areas.length > 0 ? areas : undefined;
}

/** An area without the blank rows and columns past its sheet's edge, if it is open-ended. */
export function bounded(area: SheetArea): SheetArea {
  const { sheet, top, left, bottom, right } = area;
  return {
    ...area,
    bottom: bottom === Infinity ? Math.max(top, sheet.order.count) : bottom,
    right: right === Infinity ? Math.max(left, sheet.columns.length) : right,
  };
}

export function valueAt({ columns, order }: Sheet, row: number, column: number): Scalar {
  return row < order.count && column < columns.length ? columns[column].values.get(order.slotAt(row)) : null;
}

/** Visits the cells of an area that aren't blank, column by column. Positions count from the area's corner. */
export function forEachValue(area: SheetArea, visit: (value: Scalar, row: number, column: number) => void): void {
  const { sheet, top, left } = area;
  for (let column = left; column < Math.min(area.right, sheet.columns.length); column++) {
    if (sheet.columns[column].values.isEmpty) continue;
    for (let row = top; row < Math.min(area.bottom, sheet.order.count); row++) {
      const value = valueAt(sheet, row, column);
      if (value !== null) visit(value, row - top, column - left);
    }
  }
}

/** An area as a chart names it, such as `Sales!$B$2:$B$9`. */
export function absoluteReference(area: Area & { readonly sheet: Pick<Sheet, 'name'> }): string {
  return `${writeSheetName(area.sheet.name)}!${areaAddress(area).replace(/[A-Z]+|\d+/g, '$$$&')}`;
}
