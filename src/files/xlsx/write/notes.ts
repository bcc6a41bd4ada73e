// A note is a comment in one part, and a box for it in a VML drawing that also holds the sheet's buttons.

import type { CellNote } from '../../../store/looks/annotations.js';
import { objectsOf } from '../../../store/looks/objects.js';
import { cellAddress, parseArea } from '../../../values/address.js';
import { NAMESPACES } from '../excel.js';
import { addLink, kindOf, linked, linkedById, newPart, removeLinks, xmlOf, type Part } from '../package/parts.js';
import { toFileText } from '../package/text.js';
import { child, children, element, linkIdOf, parseXml, removeChildren, setAttributes, textOf } from '../package/xml.js';
import type { XmlNode } from '../package/xml.js';
import { isNoteBox } from '../read/annotations.js';
import { textOfItem } from '../read/strings.js';
import type { SheetOutput } from './output.js';

const VML_NAMESPACES =
  'xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office" xmlns:x="urn:schemas-microsoft-com:office:excel"';
const BOX_TYPE_ID = '_x0000_t202';
const BOX_TYPE = `<v:shapetype ${VML_NAMESPACES} id="${BOX_TYPE_ID}" coordsize="21600,21600" o:spt="202" path="m,l,21600r21600,l21600,xe"><v:stroke joinstyle="miter"/><v:path gradientshapeok="t" o:connecttype="rect"/></v:shapetype>`;
/** A box beside A1. */
const PLAIN_BOX = `<v:shape ${VML_NAMESPACES} type="#${BOX_TYPE_ID}" style="position:absolute;width:108pt;height:60pt;visibility:hidden" fillcolor="#ffffe1" o:insetmode="auto"><v:textbox/><x:ClientData ObjectType="Note"><x:MoveWithCells/><x:SizeWithCells/><x:Anchor>1, 15, 0, 2, 3, 31, 4, 2</x:Anchor><x:AutoFill>False</x:AutoFill><x:Row>0</x:Row><x:Column>0</x:Column></x:ClientData></v:shape>`;
/** Each drawing numbers its shapes within its own block of this many. */
const IDS_PER_DRAWING = 1024;

function cellOf({ ranges }: CellNote): { row: number; column: number } {
  const { top = 0, left = 0 } = parseArea(ranges[0]) ?? {};
  return { row: top, column: left };
}

const addressOf = (note: CellNote): string => cellAddress(cellOf(note).row, cellOf(note).column);

/** A note's comment in its file, unless its text has changed. */
function keptComment({ source, text }: CellNote): XmlNode | undefined {
  const comment = source === undefined ? undefined : parseXml(source);
  return comment && textOfItem(child(comment, 'text')) === text ? comment : undefined;
}

function commentsXml(notes: readonly CellNote[]): XmlNode {
  const authors = [...new Set(notes.map(({ author = '' }) => author))];
  const comments = notes.map((note) => {
    const space = note.text === note.text.trim() ? undefined : 'preserve';
    const text = element('text', {}, [element('t', { 'xml:space': space }, [toFileText(note.text)])]);
    const node = keptComment(note) ?? element('comment', {}, [text]);
    return setAttributes(node, { ref: addressOf(note), authorId: authors.indexOf(note.author ?? '') });
  });
  return element('comments', { xmlns: NAMESPACES.main }, [
    element(
      'authors',
      {},
      authors.map((author) => element('author', {}, [toFileText(author)])),
    ),
    element('commentList', {}, comments),
  ]);
}

/** A note's box, moved as far as its cell has. */
function boxXml(note: CellNote): XmlNode {
  const box = parseXml(note.shape ?? PLAIN_BOX, true);
  const [anchor, rowNode, columnNode] = ['Anchor', 'Row', 'Column'].map((name) => child(box, 'ClientData', name));
  const { row, column } = cellOf(note);
  const [down, across] = [row - Number(textOf(rowNode)), column - Number(textOf(columnNode))];
  // The anchor lists a column, an offset, a row and an offset, for each of two corners.
  const moved = textOf(anchor)
    .split(',')
    .map((number, at) => Math.max(0, Number(number) + [across, 0, down, 0][at % 4]));
  if (anchor) anchor.children = [moved.join(', ')];
  if (rowNode) rowNode.children = [`${row}`];
  if (columnNode) columnNode.children = [`${column}`];
  return box;
}

function newDrawing(out: SheetOutput): Part {
  const layout = `<o:shapelayout v:ext="edit"><o:idmap v:ext="edit" data="${out.index + 1}"/></o:shapelayout>`;
  const drawing: Part = {
    path: 'xl/drawings/vmlDrawing1.vml',
    contentType: 'application/vnd.openxmlformats-officedocument.vmlDrawing',
    content: parseXml(`<xml ${VML_NAMESPACES}>${layout}</xml>`),
    links: [],
  };
  out.put('legacyDrawing', [element('legacyDrawing', out.link('vmlDrawing', drawing))]);
  return drawing;
}

function writeBoxes(notes: readonly CellNote[], out: SheetOutput): void {
  const known = linkedById(out.part, linkIdOf(child(out.xml, 'legacyDrawing')));
  if (!known && notes.length === 0) return;
  const xml = xmlOf(known ?? newDrawing(out));
  removeChildren(xml, isNoteBox);
  const ids = new Set(children(xml).flatMap(({ attributes }) => [attributes.id, attributes['o:spid']]));
  if (notes.length > 0 && !ids.has(BOX_TYPE_ID)) xml.children.push(parseXml(BOX_TYPE));
  let number = (parseInt(child(xml, 'shapelayout', 'idmap')?.attributes.data ?? '') || 1) * IDS_PER_DRAWING;
  for (const note of notes) {
    while (ids.has(`_x0000_s${++number}`));
    xml.children.push(setAttributes(boxXml(note), { id: `_x0000_s${number}`, 'o:spid': undefined }));
  }
}

export function writeNotes(out: SheetOutput): void {
  const all = objectsOf(out.sheet, 'note');
  const byCell = new Map(all.map((note) => [addressOf(note), note]));
  const notes = [...byCell.values()];
  const path = linked(out.part, 'comments').at(0)?.path ?? 'xl/comments1.xml';
  removeLinks(out.part, (link) => kindOf(link) === 'comments');
  if (notes.length > 0) addLink(out.part, 'comments', newPart(path, 'comments', commentsXml(notes)));
  writeBoxes(notes, out);
  // A thread shows as a note too, and goes when that does or gets another text.
  for (const threads of linked(out.part, 'threadedComment').map(xmlOf)) {
    const lasting = new Set(notes.filter(keptComment).map(addressOf));
    removeChildren(threads, ({ attributes }) => 'ref' in attributes && !lasting.has(attributes.ref));
  }
  for (const note of all) out.written.add(note);
}
