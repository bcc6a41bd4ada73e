import { NAMESPACES } from '../excel.js';
import { addLink, linked, newPart, xmlOf, type Part } from '../package/parts.js';
import { child, children, element, ensureChild, putChildren, setAttributes, type XmlNode } from '../package/xml.js';
import { wordsOf } from '../sheet-xml.js';

const ORDER = wordsOf('metadataTypes metadataStrings mdxMetadata futureMetadata cellMetadata valueMetadata extLst');
const DYNAMIC_ARRAY = 'XLDAPR';
const BEHAVIOURS = wordsOf(
  'copy pasteAll pasteValues merge splitFirst rowColShift clearFormats clearComments assign coerce cellMeta',
);

/** Adds an item to a counted list, and gives its number, which counts from 1. */
function append(xml: XmlNode, name: string, item: XmlNode): number {
  const list = ensureChild(xml, ORDER, name);
  list.children.push(item);
  setAttributes(list, { count: children(list).length });
  return children(list).length;
}

function addDynamicArrayType(xml: XmlNode): number {
  const flags = Object.fromEntries(BEHAVIOURS.map((flag) => [flag, true]));
  const properties = element('xda:dynamicArrayProperties', {
    'xmlns:xda': 'http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray',
    fDynamic: true,
    fCollapsed: false,
  });
  const extension = element('ext', { uri: '{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}' }, [properties]);
  const block = element('bk', {}, [element('extLst', {}, [extension])]);
  const future = element('futureMetadata', { name: DYNAMIC_ARRAY, count: 1 }, [block]);
  putChildren(xml, ORDER, 'futureMetadata', [...children(xml, 'futureMetadata'), future]);
  return append(
    xml,
    'metadataTypes',
    element('metadataType', { name: DYNAMIC_ARRAY, minSupportedVersion: 120000, ...flags }),
  );
}

/** The number by which a cell says that its array formula spills. The workbook gets what that names if it lacks it. */
export function dynamicArrayIndex(book: Part): number {
  if (linked(book, 'sheetMetadata').length === 0)
    addLink(
      book,
      'sheetMetadata',
      newPart('xl/metadata.xml', 'sheetMetadata', element('metadata', { xmlns: NAMESPACES.main })),
    );
  const xml = xmlOf(linked(book, 'sheetMetadata')[0]);
  const types = children(child(xml, 'metadataTypes'));
  const type = types.findIndex(({ attributes }) => attributes.name === DYNAMIC_ARRAY) + 1 || addDynamicArrayType(xml);
  const known = children(child(xml, 'cellMetadata')).findIndex(
    (block) => child(block, 'rc')?.attributes.t === `${type}`,
  );
  return known + 1 || append(xml, 'cellMetadata', element('bk', {}, [element('rc', { t: type, v: 0 })]));
}
