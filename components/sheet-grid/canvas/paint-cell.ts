import { formatColor } from 'numfmt';
import { isStyleSet } from '../../../src/store/cell-style.js';
import type { CellStyle } from '../../../src/store/looks/style.js';
import type { Slot } from '../../../src/store/rows/slots.js';
import type { Column, Table } from '../../../src/store/tables/table.js';
import { isDateType, isError, type Scalar } from '../../../src/values/scalar.js';
import type { CellType, PaintedCell } from '../cell-types/cell-type.js';
import { contained, contentOf } from '../cell-types/content.js';
import type { CellDecorator, CellLook } from '../grid.js';
import { faceOf, isFromFile, sideOf } from './cell-text.js';
import { ICON_SIZE, type Align, type DrawingContext, type Lettering } from './drawing-context.js';
import { fitValue, type Content } from './fit-value.js';
import { CELL_PADDING, type PaintFrame } from './frame.js';
import type { Rect } from './layout.js';

const CORNER_MARK_SIZE = 7;

/** What is the same, in one frame, for a column's records in one table or for its cells outside any. */
export interface ColumnBrush {
  readonly table: Table | undefined;
  readonly column: Column;
  readonly decorators: readonly CellDecorator[];
  /** The types that draw its cells: first the host's, or its painter, and then the grid's. */
  readonly hostType: CellType | undefined;
  readonly builtInType: CellType | undefined;
}

/** One cell to paint. */
export interface CellPlace {
  readonly slot: Slot;
  readonly rect: Rect;
  /** What the draft does to its whole row or column. */
  readonly change?: 'added' | 'removed';
  /** For a table's header: the width at its end that its marks take. */
  readonly reserved?: number;
  /** Its table's style, which lies under its own. */
  readonly underlay?: CellStyle;
}

/** A cell's text, and where it goes. */
export interface CellText extends Content {
  readonly box: Rect;
  readonly lettering: Lettering;
}

/** What is left to do for a cell once its fill, marks and widgets are painted. */
export interface BegunCell {
  readonly look: CellLook;
  readonly fill: string | undefined;
  text?: CellText;
  /** Nothing but the fill was painted, so a later frame can repeat it from this. */
  isPlain: boolean;
}

export function inset({ x, y, width, height }: Rect, start: number, end = start): Rect {
  return { x: x + start, y, width: width - start - end, height };
}

/** The boxes of a small line above a regular one, if the row is tall enough for both. */
export function twoLines({ theme: { fontSize } }: DrawingContext, box: Rect): [above: Rect, below: Rect] | undefined {
  const middle = box.y + box.height / 2 - 1;
  if (box.height < 2 * fontSize) return undefined;
  return [
    { ...box, y: middle - fontSize, height: fontSize },
    { ...box, y: middle, height: fontSize + 1 },
  ];
}

function alignOf({ draw, screen }: PaintFrame, value: Scalar, column: Column): Align {
  if (isFromFile(screen.sheet) && typeof value !== 'string') return typeof value === 'number' ? 'right' : 'center';
  return typeof value === 'number' && !isDateType(column.type) ? 'right' : draw.startSide;
}

function inkOf({ theme }: DrawingContext, value: Scalar, look: CellLook, fill: string | undefined): string {
  if (isError(value) && !fill) return theme.colors.removed;
  const { color, numberFormat } = look;
  const isColoredByFormat = typeof value === 'number' && numberFormat?.includes('[');
  const formatted = isColoredByFormat ? formatColor(numberFormat ?? '', value, { throws: false }) : undefined;
  return theme.inkFor(typeof formatted === 'string' ? formatted : color, fill);
}

function paintCornerMark(draw: DrawingContext, { x, y }: Rect, color: string): void {
  draw.polygon(color, [
    [x, y],
    [x + CORNER_MARK_SIZE, y],
    [x, y + CORNER_MARK_SIZE],
  ]);
}

/** The cell shows its new format, so the mark keeps to its edge, inside any border. */
function paintProposedFormat(draw: DrawingContext, rect: Rect): void {
  const { added } = draw.theme.colors;
  draw.outline(
    added,
    { x: rect.x + 1, y: rect.y + 1, width: rect.width - 3, height: rect.height - 3 },
    { isDashed: true },
  );
  paintCornerMark(draw, rect, added);
}

/** The old value struck out and the new one: side by side if they fit, else one above the other. */
function paintDraftChange(
  draw: DrawingContext,
  box: Rect,
  before: Content,
  after: Content,
  lettering: Lettering,
): void {
  const { theme } = draw;
  const [measurer, small] = [theme.measurer(lettering.face), theme.measurer('small')];
  const old: Lettering = { face: 'small', color: theme.colors.removed, align: lettering.align, strikethrough: true };
  const fresh = { ...lettering, color: theme.colors.added };
  if (before.text === '') return draw.text(fitValue(measurer, after, box.width), box, fresh);
  if (after.text === '') return draw.text(fitValue(small, before, box.width), box, old);
  const [oldText, newText] = [fitValue(small, before, box.width), fitValue(measurer, after, box.width)];
  const [oldWidth, newWidth] = [small.width(oldText), measurer.width(newText)];
  const spare = box.width - oldWidth - ICON_SIZE - 4 - newWidth;
  if (spare >= 0) {
    const x = box.x + (lettering.align === draw.startSide ? 0 : lettering.align === 'center' ? spare / 2 : spare);
    draw.text(oldText, { ...box, x, width: oldWidth }, old);
    draw.icon(theme.isRtl ? 'toLeft' : 'toRight', theme.colors.muted, {
      ...box,
      x: x + oldWidth,
      width: ICON_SIZE + 4,
    });
    draw.text(newText, { ...box, x: x + oldWidth + ICON_SIZE + 4, width: newWidth }, fresh);
  } else {
    const [above, below = box] = twoLines(draw, box) ?? [];
    if (above) draw.text(oldText, above, old);
    draw.text(newText, below, fresh);
  }
}

function committedValue({ screen }: PaintFrame, column: Column, slot: Slot): Scalar {
  return screen.committedColumn(slot, column)?.values.get(slot) ?? null;
}

function paintedCell(
  { draw, screen }: PaintFrame,
  brush: ColumnBrush,
  place: CellPlace,
  content: Content,
): PaintedCell {
  const { x, y, width, height } = place.rect;
  const { context, theme } = draw;
  const onCanvas = { x: draw.left(x, width), y, width, height, context, colors: theme.colors, isRtl: theme.isRtl };
  return Object.assign(contentOf(screen, place.slot, brush.column, content, brush.table), onCanvas);
}

/** Whether the host's painter or cell type took the cell over. If that throws, the cell gets its text. */
function paintByHost(frame: PaintFrame, brush: ColumnBrush, place: CellPlace, content: Content): boolean {
  const { draw } = frame;
  const { hostType, column } = brush;
  let isPainted: boolean | undefined;
  if (!hostType) return false;
  draw.clip(place.rect, () => {
    const { font } = draw.theme.measurer('regular');
    Object.assign(draw.context, { font, fillStyle: draw.theme.colors.text, textAlign: 'left', textBaseline: 'middle' });
    isPainted = contained(
      hostType.draw ?? hostType,
      column,
      () => hostType.draw?.(paintedCell(frame, brush, place, content)) !== false,
      'painter',
    );
  });
  return isPainted === true;
}

/** A style over another. A field that only undoes a row's or column's lets the one below show. */
function over(underlay: CellStyle, style: CellStyle): CellStyle {
  const own = Object.entries(style).filter(([field, value]) => isStyleSet(field, value));
  return { ...underlay, ...Object.fromEntries(own), border: { ...underlay.border, ...style.border } };
}

/** Paints all of a cell but its lines and its plain text, which depend on its neighbours. */
export function beginCell(frame: PaintFrame, brush: ColumnBrush, place: CellPlace): BegunCell {
  const { draw, screen, looks } = frame;
  const { slot, rect, change, reserved, underlay } = place;
  const { theme } = draw;
  const { column } = brush;
  let cell = screen.cell(slot, column);
  const { value } = cell;
  const before =
    cell.before === undefined ? undefined : { value: committedValue(frame, column, slot), text: cell.before };
  let look: CellLook = underlay ? over(underlay, cell.style) : cell.style;
  for (const decorate of brush.decorators) look = { ...look, ...decorate(slot, value) };
  if (look.text !== undefined) cell = { ...cell, text: look.text };
  const { text } = cell;

  const isInDraft = before !== undefined && !change;
  const fill = change || isInDraft ? undefined : theme.fillFor(look.background, brush.table?.def.origin !== 'declared');
  if (fill) draw.fill(fill, rect);
  if (look.pattern && !change && !isInDraft) looks?.paintPattern(draw, { pattern: look.pattern, fill }, rect);
  if (isInDraft) draw.fill(theme.colors['added-soft'], rect);
  if (look.bar && !change && !isInDraft) {
    const { from, to, color } = look.bar;
    const room = rect.width - 6;
    draw.fill(
      color,
      { x: rect.x + 3 + from * room, y: rect.y + 4, width: (to - from) * room, height: rect.height - 9 },
      2,
    );
  }
  look.adorn?.(draw, rect);
  if (cell.saved) paintCornerMark(draw, rect, theme.colors[cell.saved === 'saved' ? 'muted' : 'warning']);
  const isRestyled = cell.isRestyled === true && !change && !isInDraft;
  if (isRestyled) paintProposedFormat(draw, rect);
  const isMarked =
    change !== undefined ||
    isRestyled ||
    isInDraft ||
    (look.bar ?? look.adorn) !== undefined ||
    cell.saved !== undefined;
  const begun: BegunCell = { look, fill, isPlain: !isMarked && !brush.hostType && reserved === undefined };
  if (!change && !isInDraft && paintByHost(frame, brush, place, cell)) return begun;
  if ((text === '' || look.hidesValue) && !isInDraft) return begun;

  const padding = looks?.padding ?? CELL_PADDING;
  const box = inset(rect, padding + (look.startRoom ?? 0), Math.max(padding, reserved ?? 0));
  const lettering: Lettering = {
    face: looks?.faceOf(look) ?? faceOf(look),
    color: change ? theme.colors[change] : inkOf(draw, value, look, fill),
    align: sideOf(look) ?? alignOf(frame, value ?? before?.value ?? null, column),
    underline: look.underline,
    strikethrough: look.strikethrough || change === 'removed',
  };
  // A pill would hide the cell's own fill.
  const type = change || (fill && column.type === 'select') ? undefined : brush.builtInType;
  if (isInDraft) paintDraftChange(draw, box, before, cell, lettering);
  else if (!type?.draw || type.draw(paintedCell(frame, brush, place, cell), { draw, rect, lettering }) === false)
    begun.text = { value, text, box, lettering };
  begun.isPlain &&= begun.text !== undefined;
  return begun;
}
