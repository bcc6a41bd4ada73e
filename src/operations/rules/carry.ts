// Conditional formats, validations, links and notes go where their cells are copied.

import { checkLimit } from '../../base/limits.js';
import { areasOf, withAreas } from '../../rules/anchors.js';
import { isAttachment, type Attachment } from '../../rules/attachment.js';
import { crossings, overlapsAny, runsOfPositions, without } from '../../rules/areas.js';
import { attachmentPatch, detach, newAttachmentId } from '../../rules/attach.js';
import { objectsOf } from '../../store/looks/objects.js';
import { sheetIndexOfColumn } from '../../store/tables/table.js';
import { encloses, type Area } from '../../values/address.js';
import type { SheetCells } from '../cells/targets.js';
import type { WriteContext } from '../define.js';

/** How cells were copied. The source repeats over the target every `height` rows and `width` columns. */
export interface Copying {
  readonly height: number;
  readonly width: number;
  /** Filling leaves notes behind. A move has taken along whatever lay wholly within the source. */
  readonly by: 'paste' | 'fill' | 'move';
  /** For a fill up or to the left: how far into the repeats the target starts. */
  readonly start?: { readonly row: number; readonly column: number };
}

const rowsOf = ({ sheet, slots }: SheetCells): Uint32Array => slots.map((slot) => sheet.order.rowOf(slot));
const columnsOf = ({ sheet, columns }: SheetCells): Uint32Array =>
  Uint32Array.from(columns, (column) => sheetIndexOfColumn(sheet, column));

/** Makes the function that gives the runs of target positions whose source lies from `start` to `end`. */
function landing(
  from: Uint32Array,
  to: Uint32Array,
  period: number,
  first = 0,
): (start: number, end: number) => [number, number][] {
  const offset = ((first % period) + period) % period;
  return (start, end) =>
    runsOfPositions(
      to.filter((_, at) => {
        const position = from[(at + offset) % period];
        return position >= start && position < end;
      }),
    );
}

const isSameCells = (a: readonly Area[], b: readonly Area[]): boolean =>
  without(a, b).length + without(b, a).length === 0;

function cellsOfArea({ top, left, bottom, right }: Area): Area[] {
  const units = (start: number, end: number): [number, number][] =>
    Array.from({ length: end - start }, (_, at) => [start + at, start + at + 1]);
  return crossings(units(top, bottom), units(left, right));
}

/** A link for each area that it lands on, and a note or a sparkline for each cell. */
function copiesOf(object: Attachment, areas: readonly Area[]): Attachment[] {
  const count = areas.reduce((sum, area) => sum + (area.bottom - area.top) * (area.right - area.left), 0);
  if (object.kind !== 'link') checkLimit('notesInPaste', count, 'Paste into fewer cells.');
  const places = object.kind === 'link' ? areas : areas.flatMap(cellsOfArea);
  return places.flatMap((place) => withAreas({ ...object, id: newAttachmentId(object.kind) }, [place]) ?? []);
}

/**
 * Gives the target what lies on the source, in place of what it had. A validation is only ever replaced by another,
 * so that pasting is no way round one.
 */
export function carryAttachments(
  context: WriteContext,
  source: SheetCells,
  target: SheetCells,
  copying: Copying,
): void {
  const { edit } = context;
  const sheetId = target.sheet.id;
  if (![source, target].some(({ sheet }) => sheet.objects.some(isAttachment)) || target.sheet.settings.protection)
    return;
  if (!context.allows({ type: 'grid.set_object', sheet: target.sheet.name, columnIds: [], rowCount: 0 })) return;
  const [from, to] = [source, target].map((cells) => ({ rows: rowsOf(cells), columns: columnsOf(cells) }));
  const [origin, covered] = [from, to].map(({ rows, columns }) =>
    crossings(runsOfPositions(rows), runsOfPositions(columns)),
  );
  const down = landing(from.rows, to.rows, copying.height, copying.start?.row);
  const across = landing(from.columns, to.columns, copying.width, copying.start?.column);
  const isLeft = (area: Area): boolean => copying.by !== 'move' || !origin.some((cut) => encloses(cut, area));
  const carried = new Map<Attachment, Area[]>();
  for (const object of source.sheet.objects.filter(isAttachment)) {
    if (object.kind === 'note' && copying.by === 'fill') continue;
    const areas = areasOf(object).filter((area) => isLeft(area) && overlapsAny([area], origin));
    const landed = areas.flatMap(({ top, left, bottom, right }) => crossings(down(top, bottom), across(left, right)));
    if (landed.length > 0) carried.set(object, landed);
  }

  const validated = [...carried].flatMap(([{ kind }, areas]) => (kind === 'validation' ? areas : []));
  const isOwnSheet = source.sheet.id === sheetId;
  const landedOf = new Map(isOwnSheet ? Array.from(carried, ([{ id }, areas]) => [id, areas]) : []);
  for (const rule of edit.sheet(sheetId).objects.filter(isAttachment)) {
    if (rule.kind !== 'validation' && rule.kind !== 'conditionalFormat') continue;
    const [old, gained] = [areasOf(rule), landedOf.get(rule.id) ?? []];
    const lost = rule.kind === 'validation' ? validated : copying.by === 'move' ? gained : covered;
    const areas = [...without(old, lost), ...gained];
    if (!isSameCells(old, areas)) edit.apply(attachmentPatch(sheetId, rule.id, withAreas(rule, areas)));
  }
  const replaced = { paste: ['link', 'note', 'sparkline'], fill: ['link', 'sparkline'], move: [] } as const;
  for (const kind of replaced[copying.by]) detach(edit, sheetId, kind, covered);

  const last = Math.max(0, ...objectsOf(edit.sheet(sheetId), 'conditionalFormat').map(({ priority }) => priority));
  const added = [...carried].flatMap(([object, areas]): Attachment[] => {
    if (object.kind !== 'validation' && object.kind !== 'conditionalFormat') return copiesOf(object, areas);
    const copy = isOwnSheet ? undefined : withAreas({ ...object, id: newAttachmentId(object.kind) }, areas);
    return copy ? [copy.kind === 'conditionalFormat' ? { ...copy, priority: last + copy.priority } : copy] : [];
  });
  edit.applyAll(added.map((object) => attachmentPatch(sheetId, object.id, object)));
}
