import { fail } from '../../base/failure.js';
import { numberFormatAt, usualFormat } from '../../store/cell-style.js';
import { findSheet, readableColumns, requireColumn } from '../../store/lookup.js';
import { checkSheetSize } from '../../store/patches/apply.js';
import { RowIds } from '../../store/rows/row-ids.js';
import { filterSlots, slotRange } from '../../store/rows/slots.js';
import { createTableSheet } from '../../store/tables/load.js';
import { ID_COLUMN, type Column, type Table } from '../../store/tables/table.js';
import { buildCells, cellAt, cellsOf, pickCells } from '../../store/vectors/cells.js';
import { Vector } from '../../store/vectors/vector.js';
import { areaAddress, type Area } from '../../values/address.js';
import { unusedName } from '../../values/names.js';
import { Formatted } from '../../values/reading/formatted.js';
import { isDateType, type Scalar } from '../../values/scalar.js';
import { locateRange } from '../cells/blocks.js';
import { plainDateFormat } from '../cells/cell-rules.js';
import { readForCopy } from '../cells/private-cells.js';
import { inheritedLock } from '../clean-up/column-checks.js';
import type { FilledColumn } from '../columns/new-columns.js';
import type { WriteContext } from '../define.js';
import { writeBlock } from '../ranges/write-block.js';
import { checkSheetName } from '../sheets/sheet-name.js';

interface UnpivotInput {
  readonly keep?: string[];
  readonly columns?: string[];
  readonly headers: string[];
  readonly keepBlanks?: boolean;
  readonly name?: string;
  readonly to?: string;
}

/** Where the long table is, with its header. */
interface Placed {
  readonly sheet: string;
  readonly range: string;
}

function chosenColumns(table: Table, { keep, columns }: UnpivotInput): { kept: Column[]; turned: Column[] } {
  if (!keep && !columns) fail('invalid_argument', 'Give the columns to "keep", or the "columns" to turn into rows.');
  const named = (names: string[] = []): Column[] => [...new Set(names.map((name) => requireColumn(table, name)))];
  const rest = (others: Column[]): Column[] => readableColumns(table).filter((column) => !others.includes(column));
  const kept = keep ? named(keep) : rest(named(columns));
  const turned = columns ? named(columns) : rest(kept).filter(({ id }) => id !== ID_COLUMN);
  if (turned.length === 0) fail('invalid_argument', 'No column is left to turn into rows.');
  return { kept, turned };
}

/** What all items have, if they agree. */
const common = <T>(items: readonly T[]): T | undefined => (new Set(items).size === 1 ? items[0] : undefined);

/** A header such as a month or a year stays the date or the number that its cell holds. */
function headingOf({ sheet, area, records }: Table, column: Column): { value: Scalar; format?: string } {
  const slot = sheet.order.slotAt(area.top);
  const value = area.top < records.top ? column.values.get(slot) : null;
  return typeof value === 'number' ? { value, format: numberFormatAt(column, slot) } : { value: column.header };
}

function longColumns(input: UnpivotInput, { workbook, table }: WriteContext): FilledColumn[] {
  const { kept, turned } = chosenColumns(table, input);
  const { slots } = table.order;
  const width = turned.length;
  const wide = turned.map((column) => readForCopy(column, slots));
  const valueOf = (cell: number): Scalar => cellAt(wide[cell % width], Math.floor(cell / width));
  const all = slotRange(0, slots.length * width);
  const cells = input.keepBlanks ? all : filterSlots(all, (cell) => (valueOf(cell) ?? '') !== '');
  checkSheetSize(cells.length, kept.length + 2, cells.length * (kept.length + 2));
  const rows = cells.map((cell) => cell / width);
  // Which rows there are tells of the turned cells, so every column is as private as they are.
  const lockOf = (...columns: Column[]): object =>
    inheritedLock(
      workbook,
      [...columns, ...turned].map((column) => [table, column]),
    );
  const headings = turned.map((column) => headingOf(table, column));
  return [
    ...kept.map((column) => ({
      header: column.header,
      type: column.type === 'select' ? ('text' as const) : column.type,
      zone: column.zone,
      format: usualFormat(table, column),
      ...lockOf(column),
      cells: pickCells(readForCopy(column, slots), rows),
    })),
    {
      header: input.headers[0],
      type: headings.every(({ value }) => typeof value === 'string') ? 'text' : 'any',
      format: common(headings.map(({ format }) => format)),
      ...lockOf(),
      cells: pickCells(
        cellsOf(headings.map(({ value }) => value)),
        cells.map((cell) => cell % width),
      ),
    },
    {
      header: input.headers[1],
      type: common(turned.map(({ type }) => (type === 'select' ? 'text' : type))) ?? 'any',
      zone: common(turned.map(({ zone }) => zone)),
      format: common(turned.map((column) => usualFormat(table, column))),
      ...lockOf(),
      cells: buildCells(cells.length, (row) => valueOf(cells[row])),
    },
  ];
}

const areaFrom = (top: number, left: number, columns: readonly FilledColumn[]): Area => ({
  top,
  left,
  bottom: top + columns[0].cells.length + 1,
  right: left + columns.length,
});

function addAsSheet({ workbook: { sheets }, edit }: WriteContext, columns: FilledColumn[], name?: string): Placed {
  const recordCount = columns[0].cells.length;
  const ids = new Set([ID_COLUMN]);
  const sheet = createTableSheet(
    checkSheetName(sheets, name ?? unusedName('Unpivoted', (other) => findSheet(sheets, other) !== undefined, ' ')),
    columns.map(({ cells, ...field }) => {
      const id = unusedName(field.header, (other) => ids.has(other));
      ids.add(id);
      return {
        field: { ...field, id },
        cells: Vector.from(cellsOf([field.header])).with(slotRange(1, recordCount + 1), cells),
      };
    }),
    { rowIds: new RowIds(recordCount + 1, undefined, 1), recordCount },
  );
  edit.apply({ kind: 'addSheet', sheetId: sheet.id, sheet, index: sheets.length });
  return { sheet: sheet.name, range: areaAddress(areaFrom(0, 0, columns)) };
}

function writeAt(context: WriteContext, columns: FilledColumn[], to: string): Placed {
  if (columns.some(({ agentReadable }) => agentReadable === false))
    fail('invalid_argument', 'Some of these columns are private, and stay so only on a new sheet. Leave out "to".');
  const { sheet, area: corner } = locateRange(context, to);
  const area = areaFrom(corner.top, corner.left, columns);
  writeBlock(context, sheet, area, (across) => {
    const {
      header,
      cells,
      type,
      format = isDateType(type) ? plainDateFormat(type === 'datetime') : undefined,
    } = columns[across];
    return (down) => {
      const value = down === 0 ? header : cellAt(cells, down - 1);
      return typeof value === 'number' && format ? new Formatted(value, format) : value;
    };
  });
  return { sheet: sheet.name, range: areaAddress(area) };
}

export function runUnpivot(input: UnpivotInput, context: WriteContext): Placed {
  const { name, to } = input;
  if (name !== undefined && to !== undefined) fail('invalid_argument', 'Give either "name" or "to".');
  const columns = longColumns(input, context);
  return to === undefined ? addAsSheet(context, columns, name) : writeAt(context, columns, to);
}
