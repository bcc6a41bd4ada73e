import { narrowPatch } from '../../store/patches/narrow.js';
import type { Patch } from '../../store/patches/patch.js';
import { SlotSet, type Slots } from '../../store/rows/slots.js';

/** Something that a patch touches. A missing field means all: without rows, for example, every row. */
export interface Touch {
  readonly sheetId?: string;
  readonly columnId?: string;
  readonly slots?: Slots;
  /** Which aspect is touched: content, style, definition, an order, or a named object. */
  readonly aspect?: string;
}

export function touchesOf(patch: Patch): Touch[] {
  if (patch.kind === 'title') return [{ aspect: 'title' }];
  if (patch.kind === 'name') return [{ aspect: `name ${patch.name.toLowerCase()}` }];
  const { sheetId } = patch;
  switch (patch.kind) {
    case 'values':
    case 'formulas':
    case 'styles':
      return [
        {
          sheetId,
          columnId: patch.columnId,
          slots: patch.slots,
          aspect: patch.kind === 'styles' ? 'style' : 'content',
        },
      ];
    case 'insertRows':
    case 'removeRows':
      return [{ sheetId, slots: patch.slots }];
    case 'addColumns':
      return patch.columns.map(({ id }) => ({ sheetId, columnId: id }));
    case 'removeColumns':
      return patch.columnIds.map((columnId) => ({ sheetId, columnId }));
    case 'updateColumn':
      return Object.keys(patch.changes).map((field) => ({
        sheetId,
        columnId: patch.columnId,
        // Changing a column's formula or type affects every cell in it.
        aspect: field === 'formula' || field === 'type' ? 'content' : `field ${field}`,
      }));
    case 'object':
      return [{ sheetId, aspect: `object ${patch.id}` }];
    case 'addSheet':
    case 'removeSheet':
      return [{ sheetId }];
    default:
      return [{ sheetId, aspect: patch.kind }];
  }
}

const isWholeSheet = ({ columnId, slots, aspect }: Touch): boolean => columnId === undefined && !slots && !aspect;

/** Whether two touches concern the same thing, rows aside. A row and a column only cross, which doesn't count. */
function meet(a: Touch, b: Touch): boolean {
  if (a.sheetId !== b.sheetId) return false;
  if (isWholeSheet(a) || isWholeSheet(b)) return true;
  if (a.aspect && b.aspect && a.aspect !== b.aspect) return false;
  if (a.columnId !== undefined && b.columnId !== undefined) return a.columnId === b.columnId;
  return Boolean(a.slots && b.slots) || (a.aspect !== undefined && a.aspect === b.aspect);
}

/** The rows of `touch` that one of `others` touches too: all, or a set that may be empty. */
function contested(touch: Touch, others: readonly Touch[]): SlotSet | 'all' {
  const met = others.filter((other) => meet(touch, other));
  if (met.some(({ slots }) => !slots || !touch.slots)) return 'all';
  return SlotSet.of(...met.flatMap(({ slots }) => (slots ? [slots] : [])));
}

/** The first thing that both the patches and the others touch. */
export function firstOverlap(patches: readonly Patch[], others: readonly Touch[]): Touch | undefined {
  if (others.length === 0) return undefined;
  return patches.flatMap(touchesOf).find((touch) => {
    const rows = contested(touch, others);
    return rows === 'all' || (rows.size > 0 && touch.slots?.some((slot) => rows.has(slot)));
  });
}

/** The patches without what the others have touched. A column whose redefinition is left out keeps its cells too. */
export function sparing(patches: readonly Patch[], touched: readonly Touch[]): Patch[] {
  const redefinitions = patches.filter((patch) => patch.kind === 'updateColumn' && firstOverlap([patch], touched));
  const others = [...touched, ...redefinitions.flatMap(touchesOf)];
  return patches.flatMap((patch) => {
    if (!('slots' in patch) || patch.kind === 'orderRows') return firstOverlap([patch], others) ? [] : patch;
    const rows = contested(touchesOf(patch)[0], others);
    return rows === 'all' ? [] : narrowPatch(patch, (slot) => !rows.has(slot));
  });
}

/** The same for touches that differ only in which rows they name. */
export function kindOfTouch({ sheetId, columnId, aspect, slots }: Touch): string {
  return JSON.stringify([sheetId, columnId, aspect, !slots]);
}

/** As few touches as cover the same things. */
export function mergeTouches(touches: readonly Touch[]): Touch[] {
  const merged = new Map<string, { touch: Touch; rows?: SlotSet }>();
  for (const touch of touches) {
    const key = kindOfTouch(touch);
    const group = merged.get(key) ?? { touch, rows: touch.slots && new SlotSet() };
    if (touch.slots) group.rows?.addAll(touch.slots);
    merged.set(key, group);
  }
  return Array.from(merged.values(), ({ touch, rows }) => ({ ...touch, slots: rows?.toSlots() }));
}
