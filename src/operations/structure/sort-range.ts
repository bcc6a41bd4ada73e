import { fail } from '../../base/failure.js';
import { isSameList } from '../../base/same.js';
import type { Sliced } from '../../base/slices.js';
import { followSort } from '../../formula/structure/sort.js';
import { sortSlots } from '../../query/sort/sort.js';
import { sortAttachments } from '../../rules/attach.js';
import type { Edit } from '../../store/edit.js';
import { filledArea } from '../../store/filled-cells.js';
import { mergedAreas } from '../../store/looks/merges.js';
import { objectsOf } from '../../store/looks/objects.js';
import { findColumn } from '../../store/lookup.js';
import type { Patch } from '../../store/patches/patch.js';
import { filterSlots } from '../../store/rows/slots.js';
import { tableOver } from '../../store/tables/range-table.js';
import { ID_COLUMN, sheetIndexOfColumn, splitByTable, tablesOf, type Table } from '../../store/tables/table.js';
import {
  areaAddress,
  columnIndexOf,
  columnLetters,
  encloses,
  overlaps,
  parseArea,
  type Area,
} from '../../values/address.js';
import { quote } from '../../values/names.js';
import { areaOfBlock, locateRange, targetBlocks, type SheetRange } from '../cells/blocks.js';
import { checkNotPrivate } from '../cells/private-cells.js';
import type { Context, WriteContext } from '../define.js';
import { arrayAreas } from './shifted-cells.js';

interface SortInput {
  readonly range?: string;
  readonly by: readonly { readonly column: string; readonly direction: 'asc' | 'desc' }[];
  readonly hasHeader?: boolean;
}

function rangeToSort(context: Context, range: string | undefined): SheetRange {
  if (range !== undefined) return locateRange(context, range);
  const blocks = targetBlocks(context);
  const [{ sheet, slots, columns }, area] = [blocks[0], areaOfBlock(blocks[0])];
  const isApart =
    slots.length < Math.min(area.bottom, sheet.order.count) - area.top ||
    columns.length < Math.min(area.right, sheet.columns.length) - area.left;
  if (blocks.length > 1 || isApart)
    fail('invalid_argument', 'The selected cells lie apart on the sheet. Select one block, or sort the table.');
  return { sheet, area };
}

const tablesIn = ({ sheet, area }: SheetRange): Table[] =>
  tablesOf(sheet).filter((table) => overlaps(table.area, area));

/** The cells that change places: without the header, a table's totals, and the blank rows at the end. */
function bodyOf(range: SheetRange, hasHeader: boolean): Area {
  const { sheet, area } = range;
  const tables = tablesIn(range);
  const end = filledArea(sheet, area)?.bottom ?? area.top;
  const endsInTotals = tables.some(({ def, records }) => def.hasTotals && records.bottom === end - 1);
  const [top, right] = [area.top + Number(hasHeader), Math.min(area.right, sheet.columns.length)];
  return { top, left: area.left, bottom: Math.max(top, end - Number(endsInTotals)), right };
}

/** Whether a table's cells have to stay with their rows' ids, or are out of an agent's reach. */
function isTied({ columns }: Table): boolean {
  return columns.some(({ id, agentWritable, agentReadable, isForbidden }) => {
    return id === ID_COLUMN || agentWritable === false || agentReadable === false || isForbidden;
  });
}

function checkSortable({ sheet, area }: SheetRange): void {
  for (const table of tablesIn({ sheet, area })) {
    const { records, def } = table;
    const at = areaAddress(table.area);
    const staysInRecords = area.top >= records.top && area.bottom <= records.bottom;
    if (!staysInRecords && (def.origin !== 'found' || isTied(table)))
      fail(
        'conflict',
        `That would mix the records of the table at ${at} with other rows. Sort ${areaAddress(records)} instead.`,
      );
    if (isTied(table) && !encloses(area, { ...area, left: records.left, right: records.right }))
      fail(
        'conflict',
        `That would tear apart the records of the table at ${at}, which has ids or locked columns. Take in all its columns.`,
      );
  }
  const block = [...mergedAreas(sheet), ...arrayAreas(sheet)].find(
    (other) => overlaps(other, area) && (other.bottom - other.top > 1 || !encloses(area, other)),
  );
  if (block)
    fail('conflict', `${areaAddress(block)} is merged or holds one array formula, so its cells can't be sorted apart.`);
}

/** The position of the column that a letter, a header or a table's column id names. */
function keyColumn({ workbook }: Context, range: SheetRange, hasHeader: boolean, name: string): number {
  const { sheet, area } = range;
  const isInside = (index: number): boolean => index >= area.left && index < area.right;
  const letter = /^[A-Z]{1,3}$/.test(name) ? columnIndexOf(name) : -1;
  if (isInside(letter)) return letter;
  const headed = hasHeader ? [tableOver(sheet, { ...area, bottom: area.top + 1 }, workbook)] : [];
  const columns = [...tablesIn(range), ...headed].flatMap((table) => table.columns);
  const named = findColumn(
    columns.filter((column) => isInside(sheetIndexOfColumn(sheet, column))),
    name,
  );
  if (named) return sheetIndexOfColumn(sheet, named);
  if (/^[a-z]{1,3}$/.test(name) && isInside(columnIndexOf(name))) return columnIndexOf(name);
  const advice = `Give a letter from ${columnLetters(area.left)} on${hasHeader ? ', or a header' : ', or set hasHeader'}.`;
  return fail('not_found', `${areaAddress(area)} has no column ${quote(name)}. ${advice}`);
}

/** Notes, links and merges that lie within one row of the sorted cells go with that row. */
function moveAnnotations(edit: Edit, { sheet, area }: SheetRange): void {
  const { order } = edit.sheet(sheet.id);
  const objects = (['note', 'link', 'merge'] as const).flatMap((kind) => objectsOf(sheet, kind));
  edit.applyAll(
    objects.flatMap((object): Patch[] => {
      const old = object.ranges.length === 1 ? parseArea(object.ranges[0]) : undefined;
      if (!old || old.bottom - old.top > 1 || !encloses(area, old)) return [];
      const top = order.rowOf(sheet.order.slotAt(old.top));
      const ranges = [areaAddress({ ...old, top, bottom: top + 1 })];
      return top === old.top
        ? []
        : [{ kind: 'object', sheetId: sheet.id, id: object.id, object: { ...object, ranges } }];
    }),
  );
}

export function* runSortRange(
  { range: text, by, hasHeader: given }: SortInput,
  context: WriteContext,
): Sliced<undefined> {
  const { edit, workbook } = context;
  const range = rangeToSort(context, text);
  const { sheet } = range;
  const hasHeader = given ?? tablesIn(range).some(({ def, area }) => def.hasHeader && area.top === range.area.top);
  const indexes = by.map(({ column }) => keyColumn(context, range, hasHeader, column.trim()));
  const area = bodyOf(range, hasHeader);
  if (area.bottom - area.top < 2) return undefined;
  checkSortable({ sheet, area });

  const slots = filterSlots(
    sheet.order.slotsBetween(area.top, area.bottom),
    (slot) => !sheet.rowFormats.get(slot)?.isHidden,
  );
  const keys = indexes.flatMap((index, i) => {
    if (index >= sheet.columns.length) return [];
    const runs = splitByTable(sheet, index, slots);
    for (const run of runs) checkNotPrivate(context, [run.column], run.slots);
    const type = runs.length === 1 ? runs[0].column.type : 'any';
    return { cells: sheet.columns[index].values.gather(slots), type, isDescending: by[i].direction === 'desc' };
  });
  const sorted = yield* sortSlots(slots, keys, workbook.locale);
  if (isSameList(sorted, slots)) return undefined;

  const columns = sheet.columns.slice(area.left, area.right);
  const isAlone = columns.length === sheet.columns.length && sheet.rowFormats.size === 0;
  const within = isAlone ? undefined : { columnKeys: columns.map(({ key }) => key) };
  edit.apply({ kind: 'orderRows', sheetId: sheet.id, slots: sorted, isMove: false, ...(within && { within }) });
  followSort(edit, sheet, columns);
  sortAttachments(edit, sheet, columns);
  moveAnnotations(edit, { sheet, area });
  return undefined;
}
