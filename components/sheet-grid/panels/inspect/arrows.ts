import { html, nothing, svg } from 'lit';
import { regionAddress, type Link, type Region } from '../../../../src/formula/graph/trace.js';
import type { Box } from '../../canvas/layout.js';
import type { Grid } from '../../grid.js';

/** More arrows than this only hide the cells. The list beside them goes on. */
const MOST_ARROWS = 150;
const HEAD = 8;
/** Where the arrow to or from another sheet ends, from the cell on this one. */
const AWAY = { x: 56, y: 30, line: 14 };

interface Point {
  readonly x: number;
  readonly y: number;
}

/** Where some cells of the shown sheet lie, and the point in their first cell at which arrows end. None if they are hidden. */
function placeOf(grid: Grid, region: Region): (Point & { box: Box }) | undefined {
  const { screen } = grid;
  const range = screen.rangeOfArea(region);
  const { order } = screen.sheet;
  // A view may have moved a single row anywhere.
  const row =
    region.bottom - region.top === 1 && region.top < order.count
      ? screen.rows.rowOf(order.slotAt(region.top))
      : undefined;
  const { top, bottom, left, right } = row === undefined ? range : { ...range, top: row, bottom: row + 1 };
  if (top < 0 || top >= bottom || left >= right) return undefined;
  const box = grid.boxOfRange({ top, left, bottom, right });
  const first = grid.boxOfRange({ top, left, bottom: top + 1, right: left + 1 });
  return box && first && { box, x: first.x + Math.min(16, first.width / 2), y: first.y + first.height / 2 };
}

function arrow(from: Point, to: Point, className = ''): unknown {
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg`<circle cx=${from.x} cy=${from.y} r="2" />
    <line class=${className} x1=${from.x} y1=${from.y} x2=${to.x} y2=${to.y} />
    <path d="M0 0l${-HEAD} ${-HEAD / 3}v${(2 * HEAD) / 3}z" transform="translate(${to.x} ${to.y}) rotate(${degrees})" />`;
}

const outline = ({ x, y, width, height }: Box): unknown => svg`<rect x=${x} y=${y} width=${width} height=${height} />`;

/** The arrows of the links that touch the shown sheet. Each points from what is read to the formula that reads it. */
export function renderArrows(grid: Grid, links: readonly Link[]): unknown {
  const { workbook, sheet } = grid.screen;
  const here = workbook.sheets.findIndex(({ id }) => id === sheet.id);
  const awayCounts = new Map<string, number>();
  const draw = ({ source, reader }: Link): unknown => {
    const [from, to] = [source, reader].map((region) => (region.sheet === here ? placeOf(grid, region) : undefined));
    if (from && to) return [outline(from.box), outline(to.box), arrow(from, to)];
    const near = from ?? to;
    if (!near || source.sheet === reader.sheet) return nothing;
    const key = `${near.x} ${near.y}`;
    const count = awayCounts.get(key) ?? 0;
    awayCounts.set(key, count + 1);
    const far = { x: near.x + AWAY.x, y: near.y + AWAY.y + count * AWAY.line };
    return [
      outline(near.box),
      from ? arrow(near, far, 'sp-away') : arrow(far, near, 'sp-away'),
      svg`<text x=${far.x + 6} y=${far.y + 4}>${regionAddress(workbook, from ? reader : source)}</text>`,
    ];
  };
  const shown = links.filter(({ source, reader }) => source.sheet === here || reader.sheet === here);
  return html`<svg aria-hidden="true">${shown.slice(0, MOST_ARROWS).map(draw)}</svg>`;
}
