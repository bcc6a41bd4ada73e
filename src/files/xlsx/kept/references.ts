// The references in the parts of a sheet that aren't modelled. One walk finds them when a file is opened, and puts
// in where they point now when it is saved.

import { FIRST_CELL, writeSheetName } from '../../../formula/syntax/area-reference.js';
import { tokenize } from '../../../formula/syntax/tokenize.js';
import { areaAddress, columnLetters, parseArea, type Area } from '../../../values/address.js';
import { readMarker, setMarker } from '../drawing-xml.js';
import { ROW_COUNT } from '../excel.js';
import { kindOf, linked, xmlOf, type Part } from '../package/parts.js';
import { child, children, descendants, linkIdOf, localName, numberOf, textOf } from '../package/xml.js';
import { removeChildren, type XmlNode } from '../package/xml.js';
import { wordsOf } from '../sheet-xml.js';

/** Gives the current text of a formula, with no equals sign. */
export type Follow = (formula: string) => string;

/** These are written anew from the model, or are about the screen and not about cells. */
const PASSED_OVER = new Set(
  wordsOf(`dimension sheetViews sheetData mergeCells conditionalFormatting conditionalFormattings dataValidations
    hyperlinks sparklineGroups pane selection`),
);
const NAMING_CELLS = new Set(['cellWatch', 'inputCells', 'cellSmartTags', 'singleXmlCell']);
const FORMULA_ATTRIBUTES = wordsOf('linkedCell listFillRange fmlaLink fmlaRange fmlaGroup fmlaTxbx textlink');
const FORMULA_ELEMENTS = new Set(
  wordsOf('calculatedColumnFormula totalsRowFormula FmlaLink FmlaRange FmlaGroup FmlaTxbx FmlaPict'),
);
/** The parts of a sheet whose references are walked. */
const WALKED_KINDS = new Set(
  wordsOf('table tableSingleCells pivotTable threadedComment ctrlProp vmlDrawing namedSheetView'),
);

function absolute({ top, left, bottom, right }: Area): string {
  const corner = (row: number, column: number): string =>
    (right === Infinity ? '' : `$${columnLetters(column)}`) + (bottom === Infinity ? '' : `$${row + 1}`);
  return `${corner(top, left)}:${corner(bottom - 1, right - 1)}`;
}

const cellArea = (row: number, column: number): Area => ({
  top: row,
  left: column,
  bottom: row + 1,
  right: column + 1,
});

class Walk {
  constructor(private readonly follow: Follow) {}

  /** Where an area of the sheet is now. None if it is gone, or was moved to another sheet. */
  area(area: Area): Area | undefined {
    const followed = parseArea(this.follow(absolute(area)));
    return followed?.sheet === undefined ? followed : undefined;
  }

  ranges(list: string): string {
    const followed = wordsOf(list).flatMap((text) => {
      const area = parseArea(text);
      const now = area && this.area(area);
      return !area || (now && areaAddress(now) === areaAddress(area)) ? text : now ? areaAddress(now) : [];
    });
    return followed.join(' ');
  }

  /** Moves the references in a node's children, and removes those whose cells are gone. */
  within(node: XmlNode): void {
    const count = children(node).length;
    node.children = node.children.filter((item) => typeof item === 'string' || this.#stays(item, node));
    if ('count' in node.attributes && children(node).length < count)
      node.attributes.count = String(children(node).length);
  }

  #stays(node: XmlNode, parent: XmlNode): boolean {
    const name = localName(node.name);
    if (PASSED_OVER.has(name)) return true;
    if (name === 'brk') return this.#pageBreak(node, localName(parent.name) === 'rowBreaks');
    if (name === 'autoFilter') this.#filterColumns(node);
    if (!this.own(node)) return false;
    const hadItems = children(node).length > 0;
    if (name === 'ClientData') this.#vmlAnchor(node);
    if (name === 'anchor') this.#anchor(node);
    this.within(node);
    if ('manualBreakCount' in node.attributes)
      node.attributes.manualBreakCount = String(children(node).filter(({ attributes }) => attributes.man).length);
    if (name === 'sqref' && textOf(node) === '') return false;
    // The schema allows no empty list.
    return name === 'autoFilter' || !hadItems || children(node).length > 0;
  }

  /** Moves the references in a node's attributes and text. False if its cells are gone. */
  own(node: XmlNode): boolean {
    const [name, { attributes }] = [localName(node.name), node];
    for (const key of FORMULA_ATTRIBUTES) if (attributes[key]) attributes[key] = this.follow(attributes[key]);
    if (FORMULA_ELEMENTS.has(name) && textOf(node)) node.children = [this.follow(textOf(node))];
    if (name === 'dataRef') return (this.source(node), true);
    const list = child(node, 'sqref');
    if (list) list.children = [this.ranges(textOf(list))];
    const keys = ['ref', 'sqref', ...(NAMING_CELLS.has(name) ? ['r'] : [])].filter((key) => attributes[key]);
    for (const key of keys) attributes[key] = this.ranges(attributes[key]);
    return keys.every((key) => attributes[key] !== '') && !(list && textOf(list) === '');
  }

  /** Moves a source of data, which names a table, a name, or a range and its sheet. It stays as it was if that is gone. */
  source(node: XmlNode): void {
    const { ref = '', sheet, name } = node.attributes;
    const area = parseArea(ref);
    if (linkIdOf(node)) return;
    if (name) {
      const [token] = tokenize(this.follow(`${name}[#All]`), FIRST_CELL);
      if (token.kind === 'columns' && token.reference.sheet) node.attributes.name = token.reference.sheet;
    }
    const now = area && sheet ? parseArea(this.follow(`${writeSheetName(sheet)}!${absolute(area)}`)) : undefined;
    if (area && now?.sheet) {
      node.attributes.sheet = now.sheet;
      if (areaAddress(now) !== areaAddress(area)) node.attributes.ref = areaAddress(now);
    }
  }

  /** Moves what a chart names besides the cells that it shows: those that its filter hides, and its pivot table. */
  chart(space: XmlNode): void {
    for (const node of descendants(space, 'sqref')) node.children = [this.follow(textOf(node))];
    const name = child(space, 'pivotSource', 'name');
    const [, file, sheet, pivot] = /^((?:\[[^\]]*\])?)(.+)!(.+)$/.exec(textOf(name)) ?? [];
    if (!name || !sheet) return;
    const now = parseArea(this.follow(`${writeSheetName(sheet)}!$1:$${ROW_COUNT}`))?.sheet;
    if (now) name.children = [`${file}${now}!${pivot}`];
    else removeChildren(space, (node) => localName(node.name) === 'pivotSource');
  }

  /** A filter's criteria count their columns from its first. */
  #filterColumns(filter: XmlNode): void {
    const area = parseArea(filter.attributes.ref ?? '');
    const now = area && this.area(area);
    if (!area || !now) return;
    filter.children = children(filter).filter((node) => {
      if (localName(node.name) !== 'filterColumn') return true;
      const left = area.left + (numberOf(node, 'colId') ?? 0);
      const column = this.area({ ...area, left, right: left + 1 });
      if (column) node.attributes.colId = String(column.left - now.left);
      return column && column.left >= now.left && column.left < now.right;
    });
  }

  /** A break goes with the row or the column that starts the page. */
  #pageBreak(node: XmlNode, isRow: boolean): boolean {
    const at = numberOf(node, 'id') ?? 0;
    const line = isRow ? { ...cellArea(at, 0), right: Infinity } : { ...cellArea(0, at), bottom: Infinity };
    const now = this.area(line);
    if (now) node.attributes.id = String(isRow ? now.top : now.left);
    return now !== undefined;
  }

  /** The corners of a control. One whose cells are all gone stays where it was. */
  #corners(top: number, left: number, lastRow: number, lastColumn: number): Area {
    const area = { top, left, bottom: Math.max(top, lastRow) + 1, right: Math.max(left, lastColumn) + 1 };
    return this.area(area) ?? area;
  }

  #anchor(anchor: XmlNode): void {
    const [from, to] = [child(anchor, 'from'), child(anchor, 'to')];
    if (!from || !to) return;
    const [first, last] = [readMarker(from), readMarker(to)];
    const { top, left, bottom, right } = this.#corners(first.row, first.col, last.row, last.col);
    setMarker(from, { row: top, col: left });
    setMarker(to, { row: bottom - 1, col: right - 1 });
  }

  #vmlAnchor(data: XmlNode): void {
    const anchor = child(data, 'Anchor');
    const numbers = textOf(anchor).split(',').map(Number);
    if (!anchor || data.attributes.ObjectType === 'Note' || numbers.length !== 8 || !numbers.every((n) => n >= 0))
      return;
    const [column, x, row, y, lastColumn, lastX, lastRow, lastY] = numbers;
    const { top, left, bottom, right } = this.#corners(row, column, lastRow, lastColumn);
    anchor.children = [[left, x, top, y, right - 1, lastX, bottom - 1, lastY].join(', ')];
  }
}

/** The pivot caches that a sheet's pivot tables read. */
export const cachesOf = (sheet: Part): Part[] =>
  linked(sheet, 'pivotTable').flatMap((pivot) => linked(pivot, 'pivotCacheDefinition'));

/**
 * Rewrites the references in a sheet's part and in those that belong to it. Sheets can share pivot caches, so those
 * in `done` are passed over, and the rest are added to it.
 */
export function followKeptReferences(sheet: Part, follow: Follow, done = new Set<Part>()): void {
  const walk = new Walk(follow);
  walk.within(xmlOf(sheet));
  for (const link of sheet.links) {
    if (typeof link.target === 'string') continue;
    if (kindOf(link) === 'drawing') {
      for (const shape of descendants(xmlOf(link.target), 'sp')) walk.own(shape);
      for (const chart of linked(link.target, 'chart')) walk.chart(xmlOf(chart));
    }
    if (!WALKED_KINDS.has(kindOf(link))) continue;
    if (kindOf(link) === 'ctrlProp') walk.own(xmlOf(link.target));
    // A pivot table's other references count from its own corner.
    if (kindOf(link) === 'pivotTable') for (const place of children(xmlOf(link.target), 'location')) walk.own(place);
    else walk.within(xmlOf(link.target));
  }
  for (const cache of cachesOf(sheet)) {
    if (done.has(cache)) continue;
    done.add(cache);
    const source = child(xmlOf(cache), 'cacheSource');
    for (const node of [...descendants(source, 'worksheetSource'), ...descendants(source, 'rangeSet')])
      walk.source(node);
  }
}
