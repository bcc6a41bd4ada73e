import { fail } from '../../base/failure.js';
import type { Edit } from '../../store/edit.js';
import { foldingOf, levelAt, linesOf, type Axis, type OutlineGroup } from '../../store/looks/lines.js';
import { MAX_OUTLINE_LEVEL, type RowFormat } from '../../store/looks/settings.js';
import { sheetIndexOfColumn } from '../../store/tables/table.js';
import type { Sheet } from '../../store/workbook.js';
import { areaOfBlock, targetBlocks, type SheetBlock } from '../cells/blocks.js';
import { grownTarget } from '../cells/targets.js';
import type { WriteContext } from '../define.js';
import { checkGiven } from './check-given.js';
import type { LayoutInput } from './layout-input.js';

const between = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, i) => from + i);

/** Changes fields of the formats of rows or columns, by stored position. `undefined` unsets one. */
function formatLines(
  edit: Edit,
  sheetId: string,
  axis: Axis,
  lines: readonly number[],
  change: (line: number) => RowFormat,
): void {
  const { order, rowFormats, columns } = edit.sheet(sheetId);
  const differs = (old: RowFormat | undefined, changes: RowFormat): boolean =>
    Object.entries(changes).some(([field, value]) => old?.[field as keyof RowFormat] !== value);
  if (axis === 'columns') {
    for (const line of lines.filter((at) => differs(columns[at], change(at))))
      edit.apply({ kind: 'formatColumn', sheetId, columnKey: columns[line].key, changes: change(line) });
    return;
  }
  const changed = lines.filter((line) => differs(rowFormats.get(order.slotAt(line)), change(line)));
  const known = new Map<RowFormat | undefined, RowFormat | undefined>();
  const formats = changed.map((line) => {
    const [old, changes] = [rowFormats.get(order.slotAt(line)), change(line)];
    if (!known.has(old) || differs(known.get(old), changes)) {
      const fields = Object.entries({ ...old, ...changes }).filter(([, value]) => value !== undefined);
      known.set(old, fields.length > 0 ? Object.fromEntries(fields) : undefined);
    }
    return known.get(old);
  });
  edit.apply({ kind: 'rowFormats', sheetId, slots: Uint32Array.from(changed, (line) => order.slotAt(line)), formats });
}

function visibility(axis: Axis, isHidden: boolean): RowFormat {
  return { isHidden: isHidden || undefined, ...(axis === 'rows' && { isFiltered: undefined }) };
}

function collapse(edit: Edit, sheetId: string, axis: Axis, group: OutlineGroup): void {
  const lines = linesOf(edit.sheet(sheetId), axis);
  const { from, to } = group;
  if (between(from, to).some((line) => levelAt(lines, line) === 0))
    fail('invalid_argument', `${lines.address(from, to)} isn't a group. Give grouped: true as well, or use hidden.`);
  const changes = foldingOf(lines, group);
  formatLines(edit, sheetId, axis, [...changes.keys()], (line) => {
    const change = changes.get(line) ?? {};
    return 'isHidden' in change ? visibility(axis, change.isHidden === true) : change;
  });
}

function showFurtherColumns(edit: Edit, { id: sheetId, settings: { furtherColumns: old } }: Sheet): void {
  if (!old?.format.isHidden) return;
  const { isHidden: _, ...format } = old.format;
  edit.apply({ kind: 'sheetSettings', sheetId, changes: { furtherColumns: { ...old, format } } });
}

function layOutAxis(context: WriteContext, block: SheetBlock, axis: Axis, input: LayoutInput): void {
  const { edit } = context;
  const { height, hidden, grouped, collapsed } = input;
  const area = areaOfBlock(block);
  const { sheet, slots, columns } = grownTarget(edit, block);
  const lines = linesOf(sheet, axis);
  const isRows = axis === 'rows';
  const chosen = isRows
    ? Array.from(slots, (slot): number => sheet.order.rowOf(slot))
    : columns.map((column) => sheetIndexOfColumn(sheet, column));
  const [from, to] = isRows ? [area.top, area.bottom] : [area.left, area.right];
  if (height !== undefined && isRows)
    formatLines(edit, sheet.id, axis, chosen, () => ({ height: height ?? undefined, fittedHeight: undefined }));
  if (grouped !== undefined) {
    formatLines(edit, sheet.id, axis, between(from, to), (line) => {
      const level = Math.max(0, levelAt(lines, line) + (grouped ? 1 : -1));
      if (level > MAX_OUTLINE_LEVEL) fail('invalid_argument', `An outline has at most ${MAX_OUTLINE_LEVEL} levels.`);
      return { outlineLevel: level || undefined };
    });
  }
  if (collapsed !== undefined) collapse(edit, sheet.id, axis, { from, to, isCollapsed: collapsed });
  if (hidden === undefined) return;
  // Hidden lines can't be selected, so a selection also means those that it touches.
  let [start, end] = [from, to];
  while (input.range === undefined && lines.at(start - 1)?.isHidden) start--;
  while (input.range === undefined && lines.at(end)?.isHidden) end++;
  formatLines(edit, sheet.id, axis, hidden ? chosen : between(start, end), () => visibility(axis, hidden));
  const reachesEnd = end >= lines.count && (input.range === undefined || block.isWholeRows === true);
  if (!isRows && !hidden && reachesEnd) showFurtherColumns(edit, sheet);
}

export function runSetLayout(input: LayoutInput, context: WriteContext): undefined {
  const { range, height, hidden, grouped, collapsed } = input;
  checkGiven({ height, hidden, grouped, collapsed }, 'height, hidden, grouped, collapsed');
  const isHeightOnly = (hidden ?? grouped ?? collapsed) === undefined;
  for (const block of targetBlocks(context, range)) {
    const isColumns = block.isWholeColumns || block.isFullHeight === true;
    const isRows = block.isWholeRows === true || isHeightOnly;
    if (isColumns && !isRows && height !== undefined)
      fail('invalid_argument', 'Columns have no height. For widths, use grid_resize_columns.');
    if (!isRows && !isColumns)
      fail('invalid_argument', 'Give whole rows, such as "3:9", or whole columns, such as "B:D".');
    if (isRows) layOutAxis(context, block, 'rows', input);
    if (isColumns && (!isRows || hidden === false)) layOutAxis(context, block, 'columns', input);
  }
  return undefined;
}
