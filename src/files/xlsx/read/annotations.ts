import type { CellNote, Link, Merge } from '../../../store/looks/annotations.js';
import type { Sparkline } from '../../../store/looks/drawings.js';
import type { EditableRange } from '../../../store/looks/rules.js';
import { cellAddress, hullOf, parseCell, type Area } from '../../../values/address.js';
import { COLUMN_COUNT, ROW_COUNT } from '../excel.js';
import { linkedById, linkedXml, xmlOf, type Part } from '../package/parts.js';
import { fromFileText } from '../package/text.js';
import { child, children, flagOf, fragmentsOf, linkIdOf, localName, textOf, type XmlNode } from '../package/xml.js';
import { defined, ifSet } from '../plain.js';
import { extensionItems, rangesOf } from '../sheet-xml.js';
import { asFormula, identity, type SheetSource } from './context.js';
import { textOfItem } from './strings.js';

export function readMerges({ frame }: SheetSource): Merge[] {
  return children(child(frame, 'mergeCells')).map(({ attributes }) => ({
    ...identity('merge'),
    ranges: [attributes.ref],
  }));
}

/** Those that ask for a password, or are open to named users only, stay locked. */
export function readEditableRanges({ frame }: SheetSource): EditableRange[] {
  const isOpen = (node: XmlNode): boolean => {
    const { password = '', hashValue, securityDescriptor } = node.attributes;
    return !parseInt(password, 16) && !hashValue && !securityDescriptor && !child(node, 'securityDescriptor');
  };
  return children(child(frame, 'protectedRanges'))
    .filter(isOpen)
    .map((node) => ({ ...identity('editableRange'), ranges: rangesOf(node) }));
}

export function readLinks({ frame, part }: SheetSource): Link[] {
  const targets = new Map(part.links.map(({ id, target }) => [id, typeof target === 'string' ? target : undefined]));
  return children(child(frame, 'hyperlinks')).map((node) => {
    const { ref } = node.attributes;
    const [location, tooltip, display] = ['location', 'tooltip', 'display'].map((key) =>
      key in node.attributes ? fromFileText(node.attributes[key]) : undefined,
    );
    const url = targets.get(linkIdOf(node) ?? '');
    const place = url === undefined && location ? { formulas: [asFormula(location)] } : { url, fragment: location };
    return defined({ ...identity('link'), ranges: [ref], ...place, tooltip, display });
  });
}

/** Whether a VML shape is the box of a note, and not a button or the like. */
export const isNoteBox = (shape: XmlNode): boolean => child(shape, 'ClientData')?.attributes.ObjectType === 'Note';

/** The VML of each note's box, by the address of its cell. */
function noteBoxesOf({ frame, part }: SheetSource): Map<string, string> {
  const drawing = linkedById(part, linkIdOf(child(frame, 'legacyDrawing')));
  if (!drawing) return new Map();
  const fragment = fragmentsOf(xmlOf(drawing));
  const boxes = children(xmlOf(drawing)).filter(isNoteBox);
  const position = (box: XmlNode, name: string): number => Number(textOf(child(box, 'ClientData', name))) || 0;
  return new Map(boxes.map((box) => [cellAddress(position(box, 'Row'), position(box, 'Column')), fragment(box)]));
}

export function readNotes(source: SheetSource): CellNote[] {
  const comments = linkedXml(source.part, 'comments');
  if (!comments) return [];
  const [authors, boxes, fragment] = [children(child(comments, 'authors')), noteBoxesOf(source), fragmentsOf(comments)];
  return children(child(comments, 'commentList')).map((node) =>
    defined({
      ...identity('note'),
      ranges: [node.attributes.ref],
      text: textOfItem(child(node, 'text')),
      author: fromFileText(textOf(authors[Number(node.attributes.authorId)])) || undefined,
      source: fragment(node),
      shape: boxes.get(node.attributes.ref),
    }),
  );
}

export function readSparklines({ frame, fragment, styles }: SheetSource): Sparkline[] {
  return extensionItems(frame, 'sparklineGroups').flatMap((group, index) => {
    const settings = children(group).filter(({ name }) => localName(name) !== 'sparklines');
    const look = {
      type: (group.attributes.type ?? 'line') as Sparkline['type'],
      color: styles.palette.color(child(group, 'colorSeries')),
      negativeColor: flagOf(group, 'negative') ? styles.palette.color(child(group, 'colorNegative')) : undefined,
      hasMarkers: ifSet(flagOf(group, 'markers')),
      source: { group: fragment({ ...group, children: settings }), index },
    };
    return children(child(group, 'sparklines')).map((node) => {
      // A group can name the dates of its axis, which each of its members follows as a second formula.
      const formulas = [child(node, 'f'), ...children(group, 'f')].map((formula) => asFormula(textOf(formula)));
      return defined({ ...identity('sparkline'), ranges: rangesOf(node), formulas, ...look });
    });
  });
}

/** The smallest area that holds the notes and sparklines. A sheet has to reach them, although their cells are empty. */
export function markedArea(frame: XmlNode, part: Part): Area | undefined {
  const sparklines = extensionItems(frame, 'sparklineGroups').flatMap((group) => children(child(group, 'sparklines')));
  const notes = children(child(linkedXml(part, 'comments'), 'commentList'));
  return [...sparklines.flatMap(rangesOf), ...notes.map(({ attributes: { ref = '' } }) => ref)]
    .flatMap((range) => parseCell(range) ?? [])
    .filter(({ row, column }) => row < ROW_COUNT && column < COLUMN_COUNT)
    .map(({ row, column }) => ({ top: row, left: column, bottom: row + 1, right: column + 1 }))
    .reduce<Area | undefined>(hullOf, undefined);
}
