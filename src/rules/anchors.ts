// Which things lie on which cells.

import { AnchoredFormula, refilled } from '../formula/anchored.js';
import type { SheetScope } from '../formula/scope.js';
import { FIRST_CELL, type Anchor } from '../formula/syntax/area-reference.js';
import type { AnchoredObject } from '../store/looks/sheet-object.js';
import type { Sheet } from '../store/workbook.js';
import { areaAddress, holdsCell, parseArea, type Area } from '../values/address.js';
import type { Scalar } from '../values/scalar.js';
import { joined } from './areas.js';
import { isAttachment, type Attachment, type AttachmentOf } from './attachment.js';

const parsedRanges = new WeakMap<AnchoredObject, readonly Area[]>();

export function areasOf(object: AnchoredObject): readonly Area[] {
  let areas = parsedRanges.get(object);
  if (!areas) parsedRanges.set(object, (areas = object.ranges.flatMap((range) => parseArea(range) ?? [])));
  return areas;
}

/** The cell that an object's formulas are written for. */
export function anchorOf(object: AnchoredObject): Anchor {
  const first = areasOf(object).at(0);
  return first ? { row: first.top, column: first.left } : FIRST_CELL;
}

export function formulasOf(object: AnchoredObject, scope: SheetScope): AnchoredFormula[] {
  return (object.formulas ?? []).map((text) => new AnchoredFormula(text, anchorOf(object), scope));
}

/** The object on other cells, with its formulas filled there. A link's place stays what it is. None on no cells. */
export function withAreas<T extends Attachment>(object: T, areas: readonly Area[]): T | undefined {
  if (areas.length === 0) return undefined;
  const moved = { ...object, ranges: joined(areas).map(areaAddress) };
  if (!object.formulas || object.kind === 'link') return moved;
  return { ...moved, formulas: object.formulas.map((text) => refilled(text, anchorOf(object), anchorOf(moved))) };
}

/** The attachments of one column: those on one cell by its row, since there can be thousands, and the others. */
interface ColumnIndex {
  readonly byRow: Map<number, Attachment[]>;
  readonly spanning: Attachment[];
}

const indexes = new WeakMap<Sheet['objects'], Map<number, ColumnIndex>>();

function indexOf({ objects }: Sheet, column: number): ColumnIndex {
  const columns = indexes.get(objects) ?? new Map<number, ColumnIndex>();
  let index = columns.get(column);
  if (index) return index;
  index = { byRow: new Map(), spanning: [] };
  for (const object of objects.filter(isAttachment)) {
    const areas = areasOf(object).filter(({ left, right }) => column >= left && column < right);
    if (areas.some(({ top, bottom }) => bottom - top > 1)) index.spanning.push(object);
    else for (const { top } of areas) index.byRow.set(top, [...(index.byRow.get(top) ?? []), object]);
  }
  indexes.set(objects, columns.set(column, index));
  return index;
}

/** Whether anything, or anything of one kind, lies on a column's cells. */
export function hasAttachments(sheet: Sheet, column: number, kind?: Attachment['kind']): boolean {
  const { byRow, spanning } = indexOf(sheet, column);
  if (!kind) return byRow.size + spanning.length > 0;
  return [spanning, ...byRow.values()].some((objects) => objects.some((object) => object.kind === kind));
}

export function attachmentsAt(sheet: Sheet, { row, column }: Anchor): Attachment[] {
  const { byRow, spanning } = indexOf(sheet, column);
  const over = spanning.filter((object) => areasOf(object).some((area) => holdsCell(area, row, column)));
  return over.concat(byRow.get(row) ?? []);
}

/** A cell's validation, link, note or sparkline. It has one of each at most. */
export function attachmentAt<Kind extends Attachment['kind']>(
  sheet: Sheet,
  cell: Anchor,
  kind: Kind,
): AttachmentOf<Kind> | undefined {
  return attachmentsAt(sheet, cell).findLast((object): object is AttachmentOf<Kind> => object.kind === kind);
}

export function valueOfCell({ columns, order }: Sheet, { row, column }: Anchor): Scalar {
  return row < order.count ? (columns.at(column)?.values.get(order.slotAt(row)) ?? null) : null;
}
