import type { FilePivot, PivotAxis, PivotLine } from '../../../store/looks/file-pivot.js';
import { linked, xmlOf, type Part } from '../package/parts.js';
import { fromFileText } from '../package/text.js';
import { child, children, flagOf, numberOf, type XmlNode } from '../package/xml.js';
import { readDefinition } from '../pivots/read-definition.js';
import { identity, type SheetSource } from './context.js';
import { lookOf } from './tables.js';

function lineOf(item: XmlNode): PivotLine {
  const [repeated, type] = [numberOf(item, 'r') ?? 0, item.attributes.t ?? 'data'];
  const depth = type === 'grand' ? 0 : type === 'blank' ? -1 : repeated + children(item).length;
  // A subtotal's label is made from its item, which an earlier line has given.
  return { repeated: type === 'data' ? repeated : depth, depth, value: numberOf(item, 'i') ?? 0 };
}

function pivotOf(part: Part, { epoch, styles }: SheetSource): FilePivot {
  const xml = xmlOf(part);
  const cache = linked(part, 'pivotCacheDefinition').at(0);
  const location = child(xml, 'location');
  const cached = children(child(cache && xmlOf(cache), 'cacheFields'));
  const fields = children(child(xml, 'pivotFields'));
  const nameOf = (index: number): string =>
    fromFileText(fields[index]?.attributes.name ?? cached[index]?.attributes.name ?? '');
  const isCompact = (node: XmlNode | undefined): boolean =>
    flagOf(node, 'compact') !== false && flagOf(node, 'outline') !== false;

  const axisOf = (axis: 'row' | 'col', first: number): PivotAxis => {
    let next = first;
    const listed = children(child(xml, `${axis}Fields`)).map((node) => {
      const [index, labelsAt] = [numberOf(node, 'x') ?? 0, next];
      // A compact row field shares its column with the next.
      if (
        axis === 'col' ||
        !(index < 0 ? flagOf(xml, 'compactData') !== false && flagOf(xml, 'outlineData') : isCompact(fields[index]))
      )
        next++;
      return index < 0 ? { labelsAt } : { name: nameOf(index), labelsAt };
    });
    const lines = children(child(xml, `${axis}Items`)).map(lineOf);
    return {
      fields: listed,
      lines:
        lines.length > 0
          ? lines.map((line) => ({ ...line, depth: Math.min(line.depth, listed.length) }))
          : [{ repeated: 0, depth: 0, value: 0 }],
    };
  };

  const columnFieldCount = children(child(xml, 'colFields')).length;
  return {
    ...identity('filePivot'),
    name: fromFileText(xml.attributes.name ?? ''),
    parts: { table: part.path, cache: cache?.path ?? '' },
    ...readDefinition(xml, cache && xmlOf(cache), epoch),
    ranges: location?.attributes.ref ? [location.attributes.ref] : [],
    values: children(child(xml, 'dataFields')).map((node) => [
      fromFileText(node.attributes.name ?? ''),
      nameOf(numberOf(node, 'fld') ?? -1),
    ]),
    rows: axisOf('row', 0),
    columns: axisOf('col', Math.max(0, (numberOf(location, 'firstDataRow') ?? 0) - columnFieldCount)),
    filterCount: children(child(xml, 'pageFields')).length,
    look: lookOf(child(xml, 'pivotTableStyleInfo'), styles),
  };
}

/** What a sheet's pivot tables compute, and where their values are. Their parts are kept with the package. */
export function readPivots(source: SheetSource): FilePivot[] {
  return linked(source.part, 'pivotTable').map((table) => pivotOf(table, source));
}
