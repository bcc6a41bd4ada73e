// A chart holds a copy of the cells that it shows.

import { numberFormatAt } from '../../../store/cell-style.js';
import type { Workbook } from '../../../store/workbook.js';
import { isError, type Scalar } from '../../../values/scalar.js';
import { displayText } from '../../../values/text.js';
import { toFileText } from '../package/text.js';
import {
  child,
  children,
  descendants,
  element,
  localName,
  removeChildren,
  textOf,
  type XmlNode,
} from '../package/xml.js';
import { areasOf, bounded, forEachValue, type SheetArea } from '../../../formula/cell-values.js';

const CACHES = new Set(['numCache', 'strCache', 'multiLvlStrCache', 'dlblRangeCache', 'lvl']);

interface Level {
  count: number;
  readonly points: [index: number, text: string][];
}

function pointText(
  value: Scalar,
  area: SheetArea,
  cell: [number, number],
  locale: string | undefined,
): string | undefined {
  if (locale === undefined) return typeof value === 'number' || isError(value) ? String(value) : undefined;
  const { columns, order } = area.sheet;
  const format = numberFormatAt(columns[area.left + cell[1]], order.slotAt(area.top + cell[0]));
  return toFileText(displayText(value, { type: 'any', format, locale }));
}

/**
 * The cells of some areas in a row, or in several `levels` of categories with the innermost first. With a `locale`
 * they are text as it is shown, and otherwise numbers.
 */
function levelsOf(areas: readonly SheetArea[], levels: number, locale?: string): Level[] {
  const found = Array.from({ length: levels }, (): Level => ({ count: 0, points: [] }));
  for (const area of areas.map(bounded)) {
    const [height, width] = [area.bottom - area.top, area.right - area.left];
    const isDown = levels > 1 ? width === levels || height !== levels : true;
    forEachValue(area, (value, row, column) => {
      const level = levels > 1 ? found[levels - 1 - (isDown ? column : row)] : found[0];
      const index = levels > 1 ? (isDown ? row : column) : column * height + row;
      const text = pointText(value, area, [row, column], locale);
      if (text !== undefined) level?.points.push([level.count + index, text]);
    });
    for (const level of found) level.count += levels > 1 ? (isDown ? height : width) : height * width;
  }
  return found;
}

/** Fills an ordinary chart's cache. */
function fillCache(cache: XmlNode, levelsAt: (depth: number) => Level[]): void {
  const like = child(cache, 'ptCount')?.name ?? cache.name;
  const named = (name: string): string => like.slice(0, like.indexOf(':') + 1) + name;
  const pointsOf = ({ points }: Level): XmlNode[] =>
    points.map(([idx, text]) => element(named('pt'), { idx }, [element(named('v'), {}, [text])]));
  const depth = children(cache, 'lvl').length;
  const levels = levelsAt(Math.max(1, depth));
  const items = depth > 0 ? levels.map((level) => element(named('lvl'), {}, pointsOf(level))) : pointsOf(levels[0]);
  cache.children = [...children(cache, 'formatCode'), element(named('ptCount'), { val: levels[0].count }), ...items];
}

function fill(holder: XmlNode, areas: readonly SheetArea[], locale: string): void {
  const isNumeric = localName(holder.name).startsWith('num');
  const levelsAt = (depth: number): Level[] => levelsOf(areas, depth, isNumeric ? undefined : locale);
  for (const cache of children(holder).filter(({ name }) => name.endsWith('Cache'))) fillCache(cache, levelsAt);
  // The kinds of chart that came with Excel 2016 have their levels, or one text, right beside the reference.
  const levels = children(holder, 'lvl');
  for (const [at, { count, points }] of levels.length > 0 ? levelsAt(levels.length).entries() : []) {
    levels[at].attributes.ptCount = String(count);
    levels[at].children = points.map(([idx, text]) => element(`${levels[at].name.slice(0, -3)}pt`, { idx }, [text]));
  }
  for (const name of children(holder, 'v'))
    name.children = [
      levelsAt(1)[0]
        .points.map(([, text]) => text)
        .join(' '),
    ];
}

/** Brings the copy beside a reference up to date. Where the cells can't be told it is emptied, for Excel to fill. */
export function refreshCache(holder: XmlNode, formula: string, workbook: Workbook): void {
  const areas = areasOf(formula, workbook);
  if (areas) return fill(holder, areas, workbook.locale);
  for (const cache of children(holder).filter(({ name }) => CACHES.has(localName(name))))
    removeChildren(cache, ({ name }) => ['pt', 'lvl'].includes(localName(name)));
}

/** A series or a label that a chart's filter hides has its reference in an extension, and a copy of its cells too. */
export function refreshFilteredCaches(chart: XmlNode, workbook: Workbook): void {
  for (const holder of descendants(chart).filter((node) => !child(node, 'f'))) {
    const reference = children(child(holder, 'extLst')).flatMap((node) => child(node, 'formulaRef', 'sqref') ?? []);
    if (reference.length > 0) refreshCache(holder, `=${textOf(reference[0])}`, workbook);
  }
}

/** A text box can show a cell, and holds a copy of its text. */
export function refreshLinkedText(shape: XmlNode, homeName: string, workbook: Workbook): void {
  const { textlink } = shape.attributes;
  const areas = areasOf(textlink.includes('!') ? textlink : `${homeName}!${textlink}`, workbook) ?? [];
  const text = child(shape, 'txBody', 'p', 'fld', 't');
  const shown = levelsOf(areas, 1, workbook.locale)[0].points.at(0)?.[1] ?? '';
  if (text && textOf(text) !== shown) text.children = [shown];
}
