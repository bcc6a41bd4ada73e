import { formatColor } from 'numfmt';
import type { Slot } from '../../../src/store/rows/slots.js';
import type { Column } from '../../../src/store/workbook.js';
import { toValue } from '../../../src/values/convert.js';
import { isDateType, isError, type Scalar } from '../../../src/values/scalar.js';
import type { CellDecorator, CellLook } from '../grid.js';
import { faceOf } from './cell-text.js';
import { fitValue, type Content } from './fit-value.js';
import { BUTTON_WIDTH, CELL_PADDING, CHECKBOX_SIZE, type CellPainter, type Frame, type PlainCell } from './frame.js';
import type { Rect } from './layout.js';
import { ICON_SIZE, type Align, type Lettering, type Pen } from './pen.js';

/** What is the same for all of a column's cells in one frame. */
export interface ColumnBrush {
  readonly column: Column;
  readonly decorators: readonly CellDecorator[];
  readonly painter: CellPainter | undefined;
  readonly plainCells: Map<Slot, PlainCell>;
}

export function inset({ x, y, width, height }: Rect, start: number, end = start): Rect {
  return { x: x + start, y, width: width - start - end, height };
}

/** The boxes of a small line above a regular one, if the row is tall enough for both. */
export function twoLines({ theme: { fontSize } }: Pen, box: Rect): [above: Rect, below: Rect] | undefined {
  const middle = box.y + box.height / 2 - 1;
  if (box.height < 2 * fontSize) return undefined;
  return [
    { ...box, y: middle - fontSize, height: fontSize },
    { ...box, y: middle, height: fontSize + 1 },
  ];
}

function alignOf(pen: Pen, value: Scalar, column: Column): Align {
  return typeof value === 'number' && !isDateType(column.type) ? 'right' : pen.startSide;
}

function inkOf({ theme }: Pen, value: Scalar, look: CellLook, fill: string | undefined): string {
  if (isError(value) && !fill) return theme.colors.removed;
  const { color, numberFormat } = look;
  const isColoredByFormat = typeof value === 'number' && numberFormat?.includes('[');
  const formatted = isColoredByFormat ? formatColor(numberFormat ?? '', value, { throws: false }) : undefined;
  return theme.inkFor(typeof formatted === 'string' ? formatted : color, fill);
}

function paintCheckbox(pen: Pen, { x, y, width, height }: Rect, isChecked: boolean): void {
  const { colors } = pen.theme;
  const size = CHECKBOX_SIZE;
  const place = { x: x + (width - size) / 2, y: y + (height - size) / 2, width: size, height: size };
  pen.stamp(isChecked ? 'checked' : 'unchecked', place, (own, box) => {
    if (!isChecked) return own.outline(colors.muted, box, { radius: 4 });
    own.fill(colors.accent, box, 4);
    own.icon('check', colors['on-accent'], box);
  });
}

function paintChoice(pen: Pen, rect: Rect, text: string, lettering: Lettering): void {
  const { theme } = pen;
  const ruler = theme.ruler(lettering.face);
  const fitted = ruler.fit(text, rect.width - 3 * CELL_PADDING - BUTTON_WIDTH / 2);
  const height = Math.min(rect.height - 4, theme.lineHeight + 4);
  const width = ruler.width(fitted) + 2 * CELL_PADDING;
  const pill = { x: rect.x + CELL_PADDING / 2 + 1, y: rect.y + (rect.height - height) / 2, width, height };
  pen.fill(theme.colors.hover, pill, height / 2);
  pen.text(fitted, pill, { ...lettering, align: 'center' });
}

function paintLines(pen: Pen, box: Rect, text: string, lettering: Lettering): void {
  const { lineHeight } = pen.theme;
  const maxLines = Math.max(1, Math.floor(box.height / lineHeight));
  const lines = pen.theme.ruler(lettering.face).wrap(text, box.width, maxLines);
  const top = box.y + (box.height - lines.length * lineHeight) / 2;
  lines.forEach((line, i) => pen.text(line, { ...box, y: top + i * lineHeight, height: lineHeight }, lettering));
}

/** The old value struck out and the new one: side by side if they fit, else one above the other. */
function paintProposal(pen: Pen, box: Rect, before: Content, after: Content, lettering: Lettering): void {
  const { theme } = pen;
  const [ruler, small] = [theme.ruler(lettering.face), theme.ruler('small')];
  const old: Lettering = { face: 'small', color: theme.colors.removed, align: lettering.align, strikethrough: true };
  const fresh = { ...lettering, color: theme.colors.added };
  if (before.text === '') return pen.text(fitValue(ruler, after, box.width), box, fresh);
  if (after.text === '') return pen.text(fitValue(small, before, box.width), box, old);
  const [oldText, newText] = [fitValue(small, before, box.width), fitValue(ruler, after, box.width)];
  const [oldWidth, newWidth] = [small.width(oldText), ruler.width(newText)];
  const spare = box.width - oldWidth - ICON_SIZE - 4 - newWidth;
  if (spare >= 0) {
    const x = box.x + (lettering.align === pen.startSide ? 0 : lettering.align === 'center' ? spare / 2 : spare);
    pen.text(oldText, { ...box, x, width: oldWidth }, old);
    pen.icon(theme.isRtl ? 'toLeft' : 'toRight', theme.colors.muted, { ...box, x: x + oldWidth, width: ICON_SIZE + 4 });
    pen.text(newText, { ...box, x: x + oldWidth + ICON_SIZE + 4, width: newWidth }, fresh);
  } else {
    const [above, below = box] = twoLines(pen, box) ?? [];
    if (above) pen.text(oldText, above, old);
    pen.text(newText, below, fresh);
  }
}

function committedValue({ screen }: Frame, column: Column, slot: Slot): Scalar {
  return screen.committedColumn(column)?.values.get(slot) ?? null;
}

const failedPainters = new WeakSet<CellPainter>();

/** Whether the host's painter took the cell over. One that throws is reported once, and the cell gets its text. */
function paintByHost({ pen, screen }: Frame, brush: ColumnBrush, slot: Slot, rect: Rect, content: Content): boolean {
  const { painter, column } = brush;
  const { context, theme } = pen;
  let isPainted = false;
  if (!painter) return false;
  try {
    pen.clip(rect, () => {
      const font = theme.ruler('regular').font;
      Object.assign(context, { font, fillStyle: theme.colors.text, textAlign: 'left', textBaseline: 'middle' });
      const { colors, isRtl } = theme;
      const cell = { ...rect, x: pen.left(rect.x, rect.width), context, colors, isRtl, text: content.text };
      const value = toValue(content.value, column.type);
      isPainted = painter({ ...cell, value, rowId: screen.sheet.rowIds.idOf(slot) }) !== false;
    });
  } catch (error) {
    if (!failedPainters.has(painter)) console.error(`The painter of column "${column.id}" failed.`, error);
    failedPainters.add(painter);
  }
  return isPainted;
}

/** Paints one cell of data. `change` is what the draft does to its whole row or column. */
export function paintCell(
  frame: Frame,
  brush: ColumnBrush,
  slot: Slot,
  rect: Rect,
  change?: 'added' | 'removed',
): void {
  const { pen, screen } = frame;
  const { theme } = pen;
  const { column } = brush;
  const cell = screen.cell(slot, column);
  const { value, text } = cell;
  const before =
    cell.before === undefined ? undefined : { value: committedValue(frame, column, slot), text: cell.before };
  let look: CellLook = cell.style;
  for (const decorate of brush.decorators) look = { ...look, ...decorate(slot, value) };

  const isProposed = before !== undefined && !change;
  const fill = change || isProposed ? undefined : theme.fillFor(look.background);
  if (fill) pen.fill(fill, rect);
  if (isProposed) pen.fill(theme.colors['added-soft'], rect);
  if (look.bar && !change && !isProposed) {
    const { from, to, color } = look.bar;
    const room = rect.width - 6;
    pen.fill(
      color,
      { x: rect.x + 3 + from * room, y: rect.y + 4, width: (to - from) * room, height: rect.height - 9 },
      2,
    );
  }
  if (brush.painter && !change && !isProposed && paintByHost(frame, brush, slot, rect, cell)) return;
  if (text === '' && !isProposed) return;

  const box = inset(rect, CELL_PADDING);
  const lettering: Lettering = {
    face: faceOf(look),
    color: change ? theme.colors[change] : inkOf(pen, value, look, fill),
    align: look.align ?? alignOf(pen, value ?? before?.value ?? null, column),
    underline: look.underline,
    strikethrough: look.strikethrough || change === 'removed',
  };
  if (isProposed) paintProposal(pen, box, before, cell, lettering);
  else if (column.type === 'boolean' && typeof value === 'boolean' && !change) paintCheckbox(pen, rect, value);
  else if (column.type === 'select' && !change && !fill) paintChoice(pen, rect, text, lettering);
  else if (look.wrap && typeof value === 'string') paintLines(pen, box, text, lettering);
  else {
    const plain = {
      ...lettering,
      text: fitValue(theme.ruler(lettering.face), cell, box.width, isDateType(column.type)),
    };
    pen.text(plain.text, box, plain);
    if (!fill && !change && !look.bar && !brush.painter) brush.plainCells.set(slot, plain);
  }
}
