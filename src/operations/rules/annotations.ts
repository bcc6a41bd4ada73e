import { fail } from '../../base/failure.js';
import { FIRST_CELL, writeSheetName } from '../../formula/syntax/area-reference.js';
import { areasOf, attachmentAt, valueOfCell } from '../../rules/anchors.js';
import { overlapsAny, without } from '../../rules/areas.js';
import { attachmentPatch, detach, newAttachmentId } from '../../rules/attach.js';
import { placeNamedBy } from '../../rules/links.js';
import { growTo } from '../../store/edits.js';
import type { CellNote, Link } from '../../store/looks/annotations.js';
import { objectsOf } from '../../store/looks/objects.js';
import { areaAddress, cellAddress, parseArea, type Area } from '../../values/address.js';
import { quote } from '../../values/names.js';
import { safeUrl } from '../../values/safe-url.js';
import { blockOfRange } from '../cells/blocks.js';
import { writeEntries } from '../cells/entries.js';
import { formatBlock } from '../cells/restyle.js';
import { reachedTarget } from '../cells/targets.js';
import type { WriteContext } from '../define.js';
import type { LinkInput, NoteInput } from './inputs.js';
import { placeOfRange, type Place } from './places.js';

const LINK_STYLE = { color: '#0563c1', underline: true };
const UNLINKED_STYLE = { color: '', underline: false };

function soleArea({ areas }: Place, what: string): Area {
  const [area] = areas;
  const isFinite = Number.isFinite(area.bottom) && Number.isFinite(area.right);
  return areas.length === 1 && isFinite ? area : fail('invalid_argument', `${what} goes on a cell, such as "B2".`);
}

function destinationOf(
  { url, place }: LinkInput,
  { sheet }: Place,
  { workbook }: WriteContext,
): Pick<Link, 'url' | 'formulas'> {
  if (!url === !place) fail('invalid_argument', 'Give either "url" or "place".');
  if (url)
    return { url: safeUrl(url) ?? fail('invalid_argument', `${quote(url)} isn't an http, https or mailto address.`) };
  const reference = (place ?? '').trim().replace(/^[#=]/, '');
  const area = parseArea(reference);
  const text = area ? `${writeSheetName(area.sheet ?? sheet.name)}!${areaAddress(area)}` : reference;
  const isPlace = (area ?? /^[\p{L}\p{N}_.\\]+$/u.test(text)) && placeNamedBy(text, FIRST_CELL, { workbook, sheet });
  if (!isPlace) fail('not_found', `There is no place ${quote(reference)}. Give one such as "Inputs!B2", or a name.`);
  return { formulas: [`=${text}`] };
}

export function runSetLink(input: LinkInput, context: WriteContext): { id?: string } {
  const { edit } = context;
  const place = placeOfRange(context, input.range);
  const { sheet } = place;
  const restyle = (area: Area, fields: typeof LINK_STYLE): void => {
    const mayFormat = context.allows({ type: 'grid.set_format', sheet: sheet.name, columnIds: [], rowCount: 1 });
    if (mayFormat && sheet.settings.protection?.allows.includes('formatCells') !== false)
      formatBlock(edit, blockOfRange({ sheet: edit.sheet(sheet.id), area }), { fields, isCleared: false });
  };
  detach(edit, sheet.id, 'link', place.areas);
  if (input.clear) {
    const linked = objectsOf(sheet, 'link').flatMap(areasOf);
    const cleared = linked.filter((area) => overlapsAny([area], place.areas));
    for (const area of without(cleared, without(cleared, place.areas))) restyle(area, UNLINKED_STYLE);
    return {};
  }
  const area = soleArea(place, 'A link');
  const destination = destinationOf(input, place, context);
  const [id, ranges] = [newAttachmentId('link'), [areaAddress(area)]];
  const corner = { row: area.top, column: area.left };
  if (valueOfCell(sheet, corner) === null) {
    const first = { ...area, bottom: area.top + 1, right: area.left + 1 };
    const { sheet: grown, slots, columns } = reachedTarget(context, blockOfRange({ sheet, area: first }));
    writeEntries(
      edit,
      { sheet: grown, column: columns[0], slots },
      () => input.url || destination.formulas?.[0].slice(1),
    );
  }
  edit.apply(
    attachmentPatch(sheet.id, id, { id, kind: 'link', ranges, ...destination, tooltip: input.tooltip || undefined }),
  );
  if (!attachmentAt(sheet, corner, 'link')) restyle(area, LINK_STYLE);
  return { id };
}

export function runSetNote({ range, text }: NoteInput, context: WriteContext): { id?: string } {
  const { edit, source } = context;
  const place = placeOfRange(context, range);
  const { sheet } = place;
  if (text.trim() === '') return (detach(edit, sheet.id, 'note', place.areas), {});
  const { top: row, left: column } = soleArea(place, 'A note');
  const old = attachmentAt(sheet, { row, column }, 'note');
  const id = old?.id ?? newAttachmentId('note');
  // An agent's words must not go under a person's name.
  const author = context.byAgent ? (source.name ?? 'Agent') : (old?.author ?? source.name);
  const note: CellNote = { id, kind: 'note', ranges: [cellAddress(row, column)], text, author, shape: old?.shape };
  // A note's mark is painted only on a cell that the sheet has.
  growTo(edit, sheet.id, row + 1, column + 1);
  if (old?.text !== text) edit.apply(attachmentPatch(sheet.id, id, note));
  return { id };
}
