import { narrowPatch } from '../../store/patches/narrow.js';
import { isShift, type Patch } from '../../store/patches/patch.js';
import { SlotSet, type Slots } from '../../store/rows/slots.js';

/** Something that a patch touches. A missing field means all: without rows, for example, every row. */
export interface Touch {
  readonly sheetId?: string;
  readonly columnKey?: string;
  readonly slots?: Slots;
  /** Which aspect is touched: content, style, definition, an order, or a named object. */
  readonly aspect?: string;
}

export function touchesOf(patch: Patch): Touch[] {
  if (patch.kind === 'title' || patch.kind === 'workbookSettings') return [{ aspect: patch.kind }];
  if (patch.kind === 'name') return [{ aspect: `name ${patch.name.toLowerCase()} ${patch.scope}` }];
  const { sheetId } = patch;
  // After a shift, other patches would name the sheet's cells by the wrong slots or columns.
  if (isShift(patch)) return [{ sheetId }];
  if ('isAppended' in patch && patch.isAppended) return [];
  switch (patch.kind) {
    case 'values':
    case 'formulas':
    case 'styles':
      return [
        {
          sheetId,
          columnKey: patch.columnKey,
          slots: patch.slots,
          aspect: patch.kind === 'styles' ? 'style' : 'content',
        },
      ];
    case 'insertRows':
    case 'removeRows':
    case 'resizeTable':
      return [{ sheetId, slots: patch.slots }];
    case 'addColumns':
      return patch.columns.map(({ key }) => ({ sheetId, columnKey: key }));
    case 'removeColumns':
      return patch.columnKeys.map((columnKey) => ({ sheetId, columnKey }));
    case 'rowFormats':
      return [{ sheetId, slots: patch.slots, aspect: 'row format' }];
    case 'field':
      return [{ sheetId, columnKey: patch.columnKey, aspect: `field of ${patch.tableId}` }];
    case 'table':
    case 'updateTable':
      return [{ sheetId, aspect: `table ${patch.tableId}` }];
    case 'formatColumn':
    case 'updateField':
      return Object.keys(patch.changes).map((field) => ({
        sheetId,
        columnKey: patch.columnKey,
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

/** What patches touch, apart from the cells that a new type merely converts. */
export function workOf(patches: readonly Patch[]): Touch[] {
  const retyped = new Set(
    patches.map((patch) => patch.kind === 'updateField' && patch.changes.type && patch.columnKey),
  );
  return patches.flatMap((patch) => (patch.kind === 'values' && retyped.has(patch.columnKey) ? [] : touchesOf(patch)));
}

const isWholeSheet = ({ columnKey, slots, aspect }: Touch): boolean => columnKey === undefined && !slots && !aspect;

/** Whether two touches concern the same thing, rows aside. A row and a column only cross, which doesn't count. */
function meet(a: Touch, b: Touch): boolean {
  if (a.sheetId !== b.sheetId) return false;
  if (isWholeSheet(a) || isWholeSheet(b)) return true;
  if (a.aspect && b.aspect && a.aspect !== b.aspect) return false;
  if (a.columnKey !== undefined && b.columnKey !== undefined) return a.columnKey === b.columnKey;
  return Boolean(a.slots && b.slots) || (a.aspect !== undefined && a.aspect === b.aspect);
}

/** The rows of `touch` that one of `others` touches too: all, or a set that may be empty. */
export function contestedRows(touch: Touch, others: readonly Touch[]): SlotSet | 'all' {
  const met = others.filter((other) => meet(touch, other));
  if (met.some(({ slots }) => !slots || !touch.slots)) return 'all';
  return SlotSet.of(...met.flatMap(({ slots }) => (slots ? [slots] : [])));
}

/** The first thing that both the patches and the others touch. */
export function firstOverlap(patches: readonly Patch[], others: readonly Touch[]): Touch | undefined {
  if (others.length === 0) return undefined;
  return patches.flatMap(touchesOf).find((touch) => {
    const rows = contestedRows(touch, others);
    return rows === 'all' || (rows.size > 0 && touch.slots?.some((slot) => rows.has(slot)));
  });
}

/** Whether other patches on the same column or sheet are right only together with this one. */
const isBuiltOn = (patch: Patch): boolean =>
  patch.kind === 'updateField' || patch.kind === 'removeColumns' || patch.kind === 'removeSheet' || isShift(patch);

/** Whether any of the patches changes more than how many blank rows and columns a sheet ends in. */
export function hasEffect(patches: readonly Patch[]): boolean {
  return patches.some((patch) => !('slots' in patch && patch.slots.length === 0) && touchesOf(patch).length > 0);
}

/** Parts patches into what the others have touched too and what they haven't. */
export function splitByTouches(
  patches: readonly Patch[],
  touched: readonly Touch[],
  isExempt?: (patch: Patch) => boolean,
): { free: Patch[]; contested: Patch[] } {
  const foundations = patches.filter((patch) => isBuiltOn(patch) && firstOverlap([patch], touched));
  const others = [...touched, ...foundations.flatMap(touchesOf)];
  const sides = { free: [] as Patch[], contested: [] as Patch[] };
  for (const patch of patches) {
    if (isExempt?.(patch)) {
      sides.free.push(patch);
      continue;
    }
    const [touch] = touchesOf(patch);
    if (!touch || !('slots' in patch) || patch.kind === 'orderRows' || patch.kind === 'shiftColumns') {
      sides[firstOverlap([patch], others) ? 'contested' : 'free'].push(patch);
      continue;
    }
    const rows = contestedRows(touch, others);
    if (rows === 'all' || rows.size === 0) {
      sides[rows === 'all' ? 'contested' : 'free'].push(patch);
      continue;
    }
    sides.free.push(narrowPatch(patch, (slot) => !rows.has(slot)));
    const taken = narrowPatch(patch, (slot) => rows.has(slot));
    if (taken.slots.length > 0) sides.contested.push(taken);
  }
  return sides;
}

/** The patches without what the others have touched. */
export function sparing(patches: readonly Patch[], touched: readonly Touch[]): Patch[] {
  return splitByTouches(patches, touched).free;
}

/** The same for touches that differ only in which rows they name. */
export function kindOfTouch({ sheetId, columnKey, aspect, slots }: Touch): string {
  return JSON.stringify([sheetId, columnKey, aspect, !slots]);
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
