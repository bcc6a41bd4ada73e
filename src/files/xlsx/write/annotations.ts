import { valueAt } from '../../../formula/cell-values.js';
import type { Link } from '../../../store/looks/annotations.js';
import type { Sparkline } from '../../../store/looks/drawings.js';
import { objectsOf } from '../../../store/looks/objects.js';
import { parseArea, parseCell } from '../../../values/address.js';
import { kindOf, removeLinks } from '../package/parts.js';
import { toFileAttribute } from '../package/text.js';
import { child, countedList, element, parseXml, type XmlNode } from '../package/xml.js';
import { remembered } from '../plain.js';
import { rangeList, type SheetOutput } from './output.js';

export function writeMerges(out: SheetOutput): void {
  const merges = objectsOf(out.sheet, 'merge');
  // Deleting rows or columns can leave a merge with one cell.
  const nodes = merges.flatMap(({ ranges }) =>
    !ranges[0].includes(':') && parseCell(ranges[0]) ? [] : element('mergeCell', { ref: rangeList(ranges) }),
  );
  out.put('mergeCells', countedList('mergeCells', nodes));
  for (const merge of merges) out.written.add(merge);
}

function linkXml(link: Link, ref: string, out: SheetOutput): XmlNode {
  const { url, fragment, formulas = [], tooltip, display } = link;
  const { top = 0, left = 0 } = parseArea(ref) ?? {};
  const location = formulas.length > 0 ? out.spell(formulas[0], link) : fragment;
  // It is a copy of the cell's text, which must not outlive that.
  const isCurrent = [valueAt(out.sheet, top, left), url, location].includes(display);
  const target = url === undefined ? {} : out.link('hyperlink', url);
  const texts = Object.entries({ location, tooltip, display: isCurrent ? display : undefined }).map(
    ([key, text]): [string, string | undefined] => [key, text && toFileAttribute(text)],
  );
  return element('hyperlink', { ref, ...target, ...Object.fromEntries(texts) });
}

export function writeLinks(out: SheetOutput): void {
  removeLinks(out.part, (link) => kindOf(link) === 'hyperlink');
  const links = objectsOf(out.sheet, 'link');
  const nodes = links.flatMap((link) => link.ranges.map((range) => linkXml(link, rangeList([range]), out)));
  out.put('hyperlinks', nodes.length > 0 ? [element('hyperlinks', {}, nodes)] : []);
  for (const link of links) out.written.add(link);
}

function groupXml(members: readonly Sparkline[], out: SheetOutput): XmlNode {
  const [{ source, formulas: [, dates] = [] }] = members;
  const group = parseXml(source.group);
  const axis = child(group, 'f');
  if (axis && dates) axis.children = [out.spell(dates, members[0])];
  const items = members.map((member) => {
    const data = out.spell(member.formulas?.[0] ?? '', member);
    const hasData = data !== '' && !data.includes('#REF!');
    return element('x14:sparkline', {}, [
      hasData && element('xm:f', {}, [data]),
      element('xm:sqref', {}, [member.ranges[0].split(':')[0]]),
    ]);
  });
  return { ...group, children: [...group.children, element('x14:sparklines', {}, items)] };
}

export function writeSparklines(out: SheetOutput): void {
  const groups = new Map<string, Sparkline[]>();
  for (const sparkline of objectsOf(out.sheet, 'sparkline')) {
    remembered(groups, JSON.stringify(sparkline.source), () => []).push(sparkline);
    out.written.add(sparkline);
  }
  out.putExtension(
    'sparklineGroups',
    Array.from(groups.values(), (members) => groupXml(members, out)),
  );
}
