import type { Drawing, Offset, ShapeContent } from '../../../store/looks/drawings.js';
import { areaAddress } from '../../../values/address.js';
import { anchorsOf, chartsOf, readMarker, type Marker } from '../drawing-xml.js';
import { PIXELS_PER_POINT, UNITS_PER_PIXEL } from '../excel.js';
import { linkedById, xmlOf, type Part } from '../package/parts.js';
import { child, children, descendants, flagOf, linkIdOf, numberOf, textOf, type XmlNode } from '../package/xml.js';
import { defined, ifSet } from '../plain.js';
import type { Palette } from '../styles/colors.js';
import { paragraphsOf, readChart } from './charts.js';
import { asFormula, identity, type SheetSource } from './context.js';

const USUAL_CELL = { width: 64, height: 15 * PIXELS_PER_POINT };

const offsetOf = ({ colOff, rowOff }: Marker): Offset => ({ x: colOff / UNITS_PER_PIXEL, y: rowOff / UNITS_PER_PIXEL });

function placeOf(anchor: XmlNode | undefined): Pick<Drawing, 'ranges' | 'from' | 'to' | 'size'> {
  const pixels = (name: string, key: string): number => (numberOf(child(anchor, name), key) ?? 0) / UNITS_PER_PIXEL;
  const size = { width: pixels('ext', 'cx'), height: pixels('ext', 'cy') };
  const [from, to] = ['from', 'to'].map((name) => children(anchor, name).map(readMarker).at(0));
  if (!from) return { from: { x: pixels('pos', 'x'), y: pixels('pos', 'y') }, size };
  // One of a fixed size is given about the cells that it covers, so that it outlasts the deletion of its first.
  const right = to ? to.col : from.col + Math.floor(size.width / USUAL_CELL.width);
  const bottom = to ? to.row : from.row + Math.floor(size.height / USUAL_CELL.height);
  const area = {
    top: from.row,
    left: from.col,
    bottom: Math.max(from.row, bottom) + 1,
    right: Math.max(from.col, right) + 1,
  };
  return { ranges: [areaAddress(area)], from: offsetOf(from), ...(to ? { to: offsetOf(to) } : { size }) };
}

const ALIGNS: Readonly<Record<string, ShapeContent['align']>> = { ctr: 'center', r: 'right' };
const VERTICAL_ALIGNS: Readonly<Record<string, ShapeContent['verticalAlign']>> = { ctr: 'middle', b: 'bottom' };
const UNITS_PER_DEGREE = 60_000;

/** The cell that a text box shows. The copy of its text in the file isn't read, as the cell may be private. */
const textLinkOf = (anchor: XmlNode | undefined): string | undefined =>
  descendants(anchor, 'sp').find(({ attributes }) => attributes.textlink)?.attributes.textlink;

function letteringOf(shape: XmlNode | undefined, palette: Palette): Partial<ShapeContent> {
  const run = descendants(shape, 'rPr').at(0);
  const size = numberOf(run, 'sz');
  const color = palette.fill(run) ?? palette.drawingColor(child(shape, 'style', 'fontRef'));
  return {
    font: defined({ size: size && size / 100, color, bold: ifSet(flagOf(run, 'b')), italic: ifSet(flagOf(run, 'i')) }),
    align: ALIGNS[child(shape, 'txBody', 'p', 'pPr')?.attributes.algn ?? ''],
    verticalAlign: VERTICAL_ALIGNS[child(shape, 'txBody', 'bodyPr')?.attributes.anchor ?? ''],
  };
}

function contentOf(anchor: XmlNode | undefined, drawing: Part, palette: Palette): Drawing['content'] {
  const picture = child(anchor, 'pic', 'blipFill', 'blip');
  if (picture) return defined({ type: 'picture', part: linkedById(drawing, linkIdOf(picture, 'embed'))?.path });
  const shape = child(anchor, 'sp') ?? child(anchor, 'cxnSp');
  const paint = (owner: XmlNode | undefined, usual: string): string | undefined =>
    child(owner, 'noFill') ? undefined : (palette.fill(owner) ?? palette.drawingColor(child(shape, 'style', usual)));
  const frame = child(shape, 'spPr', 'xfrm');
  return defined({
    type: 'shape',
    geometry: child(shape, 'spPr', 'prstGeom')?.attributes.prst,
    text: textLinkOf(anchor) ? 0 : paragraphsOf(anchor),
    ...letteringOf(shape, palette),
    isRising: ifSet((flagOf(frame, 'flipV') ?? false) !== (flagOf(frame, 'flipH') ?? false)),
    rotation: (numberOf(frame, 'rot') ?? 0) / UNITS_PER_DEGREE || undefined,
    fill: paint(child(shape, 'spPr'), 'fillRef'),
    line: paint(child(shape, 'spPr', 'ln'), 'lnRef'),
  });
}

export function readDrawings({ packageId, part, frame, styles: { palette } }: SheetSource): Drawing[] {
  const drawing = linkedById(part, linkIdOf(child(frame, 'drawing')));
  if (!drawing) return [];
  return children(xmlOf(drawing)).map((item, index) => {
    const anchor = anchorsOf(item).at(0);
    const charts = chartsOf(item, drawing).map(xmlOf);
    const link = charts.length === 0 && textLinkOf(anchor);
    const about = descendants(anchor, 'cNvPr').at(0);
    return defined({
      ...identity('drawing'),
      ...placeOf(anchor),
      formulas: (link ? [link] : charts.flatMap((chart) => descendants(chart, 'f')).map(textOf)).map(asFormula),
      content: charts.length > 0 ? readChart(charts[0], palette) : contentOf(anchor, drawing, palette),
      name: about?.attributes.name,
      description: about?.attributes.descr,
      isHidden: ifSet(flagOf(about, 'hidden')),
      source: { package: packageId, part: drawing.path, index },
    });
  });
}

function controlOf(shape: XmlNode): Drawing | undefined {
  const data = child(shape, 'ClientData');
  const corners = textOf(child(data, 'Anchor')).split(',').map(Number);
  const kind = data?.attributes.ObjectType ?? 'Note';
  if (kind === 'Note' || corners.length !== 8 || !corners.every((number) => number >= 0)) return undefined;
  const [left, x, top, y, lastColumn, lastX, lastRow, lastY] = corners;
  const area = { top, left, bottom: Math.max(top, lastRow) + 1, right: Math.max(left, lastColumn) + 1 };
  const caption = descendants(child(shape, 'textbox'), 'font').map(textOf).join('').replace(/\s+/g, ' ').trim();
  const link = kind === 'Checkbox' ? textOf(child(data, 'FmlaLink')).trim() : '';
  // A linked box's state is a copy of its cell, which may be private.
  const control = defined({ kind, isChecked: ifSet(!link && textOf(child(data, 'Checked')) === '1') });
  return defined({
    ...identity('drawing'),
    ranges: [areaAddress(area)],
    from: { x, y },
    to: { x: lastX, y: lastY },
    formulas: link ? [asFormula(link)] : [],
    content: defined({ type: 'shape' as const, text: caption || undefined, control }),
    isHidden: ifSet(/visibility: *hidden/.test(shape.attributes.style ?? '')),
  });
}

/** Buttons, check boxes, lists and embedded objects, which share a VML drawing with the boxes of notes. */
export function readControls({ part, frame }: SheetSource): Drawing[] {
  const drawing = linkedById(part, linkIdOf(child(frame, 'legacyDrawing')));
  return descendants(drawing && xmlOf(drawing), 'shape').flatMap((shape) => controlOf(shape) ?? []);
}
