// Where each piece of a cell's text goes: aligned, indented, wrapped, turned, shrunk, or run over its neighbours.

import { runsOf, type CellStyle, type TextRun } from '../../../../src/store/looks/style.js';
import { sideOf } from '../cell-text.js';
import { ALIGN_SHARES, BASELINE, type Align, type DrawingContext, type Lettering } from '../drawing-context.js';
import { fitValue } from '../fit-value.js';
import { INDENT_WIDTH } from '../frame.js';
import { clamp, type Rect } from '../layout.js';
import { inset, type CellText } from '../paint-cell.js';
import { ELLIPSIS } from '../text-measurer.js';
import type { Theme } from '../theme.js';
import type { Fonts } from './fonts.js';
import { RichText, type Stretch } from './rich-text.js';

/** What holds for all text on a sheet. Sizes are in pixels on screen. */
export interface TextSetting {
  readonly theme: Theme;
  readonly fonts: Fonts;
  readonly zoom: number;
  readonly padding: number;
  /** That of a row with no height of its own. */
  readonly rowHeight: number;
  /** The sheet has its file's density. */
  readonly isDense: boolean;
  /** The sheet is a host's table, whose text keeps to its cell and sits in the middle of its row. */
  readonly isRecords: boolean;
}

interface Piece {
  readonly text: string;
  readonly x: number;
  readonly baseline: number;
  readonly lettering: Lettering;
  /** The width that it is squeezed into. */
  readonly room?: number;
}

/** A cell's text, placed from the top left of its box on the canvas. */
export interface TextBlock {
  readonly pieces: readonly Piece[];
  /** How far it runs out of the box. */
  readonly overflow: { readonly left: number; readonly right: number };
  /** The point that the pieces are placed from and turned round, and the angle in radians. */
  readonly turn?: { readonly x: number; readonly y: number; readonly angle: number };
  readonly isTooTall?: boolean;
  /** An accounting underline, which runs across the box in place of the pieces' own. */
  readonly rule?: { readonly y: number; readonly lettering: Lettering };
}

/** A cell's text, with all that decides how it is laid out. */
export interface StyledText extends CellText {
  readonly look: CellStyle;
  readonly fill: string | undefined;
  /** The start of the text, if it stays at the left while the rest goes to the right. */
  readonly lead?: string;
  /** The width of the empty cells on one side, at least as far as is wanted. */
  freeRoom(side: 'left' | 'right', wanted: number): number;
}

/** Fonts differ between computers, so text that is too wide by up to this much is squeezed, not cut. */
const SQUEEZE = 1.14;
const LONGEST_TEXT = 4000;
const NO_OVERFLOW = { left: 0, right: 0 };
const SCRIPT_SCALE = 0.68;
const RISES = { superscript: 0.36, subscript: -0.14, baseline: 0 };

export function isWrapped({ wrap, align, verticalAlign }: CellStyle): boolean {
  return wrap === true || [align, verticalAlign].some((way) => way === 'justify' || way === 'distributed');
}

/** The room between a row's edge and its text. */
export function marginOf({ isDense, rowHeight, fonts, zoom }: TextSetting): number {
  return isDense ? zoom : clamp((rowHeight - fonts.size * 1.22) / 2, 0, 8 * zoom);
}

export const indentOf = ({ indent = 0 }: CellStyle, { zoom }: TextSetting): number => indent * INDENT_WIDTH * zoom;

/** A cell's text in its fonts. Line breaks count only where it wraps. */
export function richTextOf(
  { text, look, fill, lettering }: Pick<StyledText, 'text' | 'look' | 'fill' | 'lettering'>,
  { fonts, theme, isDense }: TextSetting,
  scale = 1,
): RichText {
  const isStacked = look.rotation === 'stacked';
  const whole = text.slice(0, LONGEST_TEXT).replace(/[\t\r]/g, ' ');
  const shown = isStacked
    ? Array.from(whole).join('\n')
    : isWrapped(look)
      ? whole
      : whole.replaceAll('\n', isDense ? ' ' : '↵');
  let to = 0;
  const runs = ((isStacked ? undefined : runsOf(look, text)) ?? [{ length: shown.length }]).map(
    ({ length, font }: TextRun) => {
      const { script = 'baseline' } = font ?? look;
      const face = fonts.of(font ?? look, script === 'baseline' ? scale : scale * SCRIPT_SCALE);
      const own = font && {
        color: theme.inkFor(font.color, fill),
        underline: font.underline,
        strikethrough: font.strikethrough,
      };
      const rise = RISES[script] * fonts.sizeOf(font ?? look) * scale;
      return { from: to, to: (to += length), rise, lettering: { ...lettering, ...own, face, align: 'left' as const } };
    },
  );
  return new RichText(shown, runs);
}

interface Line {
  readonly width: number;
  place(x: number, baseline: number): Piece[];
}

/** A line that fits a width: as it is, squeezed, or cut. */
function lineOf(rich: RichText, [from, end]: Stretch, room: number, { isRecords, isDense }: TextSetting): Line {
  const natural = rich.width(from, end);
  const newline = rich.text.indexOf('\n', from);
  const stop = newline < 0 ? end : Math.min(end, newline);
  const isCut = stop < end || natural > room * (isRecords ? 1 : SQUEEZE);
  const ellipsis = isCut ? rich.runs[0].lettering.face.width(ELLIPSIS) : 0;
  // In a file's narrow cells, two more letters say more than an ellipsis.
  const mark = isCut && !isDense && room > 3 * ellipsis ? ELLIPSIS : '';
  const to = isCut ? rich.endWithin([from, stop], mark ? room - ellipsis : room) : end;
  const squeeze = isCut || natural <= room ? 1 : room / natural;
  return {
    width: isCut ? rich.width(from, to) + (mark ? ellipsis : 0) : natural * squeeze,
    place: (x, baseline) =>
      rich.within([from, to]).map((run) => ({
        text: rich.text.slice(run.from, run.to) + (run.to === to ? mark : ''),
        x: x + rich.width(from, run.from) * squeeze,
        baseline: baseline - run.rise,
        lettering: run.lettering,
        room: squeeze < 1 ? rich.width(run.from, run.to) * squeeze : undefined,
      })),
  };
}

/** The lines of a text in a box. Where wrapped text needs more than there is room for, it is set a little tighter first. */
function linesIn(rich: RichText, look: CellStyle, width: number, height: number): Stretch[] {
  const all: Stretch = [0, rich.text.length];
  if (!isWrapped(look) && look.rotation !== 'stacked') return [all];
  const most = Math.max(1, Math.floor(height / Math.min(...rich.runs.map(({ lettering }) => lettering.face.size))));
  const lines = rich.wrap(width, most + 1);
  return lines.length > most ? rich.wrap(width * SQUEEZE, most) : lines;
}

/** Lines one under the other, in a box that is as tall as they are together. */
function stack(rich: RichText, lines: readonly (readonly [Stretch, Line])[], box: Rect, align: Align): Piece[] {
  const spacing = box.height / rich.height(lines.map(([stretch]) => stretch));
  let top = box.y;
  return lines.flatMap(([stretch, line]) => {
    const height = rich.height([stretch]) * spacing;
    const x = box.x + (box.width - line.width) * ALIGN_SHARES[align];
    return line.place(x, (top += height) - height / 2 + rich.size(stretch) * BASELINE);
  });
}

/** Where something of a height starts in its cell. */
function topOf(height: number, { box, look }: StyledText, setting: TextSetting): number {
  const { verticalAlign = setting.isRecords ? 'middle' : 'bottom' } = look;
  const spare = box.height - height;
  const margin = Math.min(marginOf(setting), spare / 2);
  if (verticalAlign === 'top' || verticalAlign === 'justify') return margin;
  return verticalAlign === 'bottom' ? spare - margin : spare / 2;
}

function turned(rich: RichText, cell: StyledText, degrees: number, setting: TextSetting): TextBlock {
  const { box, look } = cell;
  const angle = (-degrees * Math.PI) / 180;
  const [sine, cosine] = [Math.abs(Math.sin(angle)), Math.abs(Math.cos(angle))];
  const room = Math.max(0, box.height - 2 * marginOf(setting) - rich.size([0, 1]) * cosine) / sine;
  const stretches = linesIn(rich, look, room, box.width);
  const lines = stretches.map((stretch) => [stretch, lineOf(rich, stretch, room, setting)] as const);
  const [width, height] = [Math.max(...lines.map(([, line]) => line.width)), rich.height(stretches)];
  const [across, down] = [width * cosine + height * sine, width * sine + height * cosine];
  const share = ALIGN_SHARES[sideOf(look) ?? (degrees > 0 ? 'left' : 'right')];
  return {
    pieces: stack(rich, lines, { x: -width / 2, y: -height / 2, width, height }, 'left'),
    overflow: NO_OVERFLOW,
    turn: { x: (box.width - across) * share + across / 2, y: topOf(down, cell, setting) + down / 2, angle },
  };
}

/** A number is never cut, which would show another number. It loses decimals or, as in Excel, gives way to hashes. */
function fitNumber(cell: StyledText, value: number, room: number, setting: TextSetting): string {
  const face = setting.fonts.of(cell.look);
  const { numberFormat } = cell.look;
  if (face.width(cell.text) <= room) return cell.text;
  const fitted = fitValue(face, cell, room);
  if (!numberFormat && /^-?\d/.test(fitted)) return fitted;
  if (face.width(cell.text) <= room * SQUEEZE && !setting.isRecords) return cell.text;
  if (/^-?\d/.test(fitted)) return fitted;
  const isGeneral =
    !numberFormat && Number(cell.text.replace(',', '.')) !== 0 && /^-?[\d.,]+(?:e.\d+)?$/.test(cell.text);
  const powers = isGeneral ? [5, 4, 3, 2, 1, 0].map((places) => value.toExponential(places).toUpperCase()) : [];
  return powers.find((text) => face.width(text) <= room) ?? '#'.repeat(Math.max(1, Math.floor(room / face.width('#'))));
}

/** How far a line of text may run out of its box on each side. */
function overflowOf(
  cell: StyledText,
  excess: number,
  align: Align,
  { isDense, padding }: TextSetting,
): TextBlock['overflow'] {
  if (excess <= 0) return NO_OVERFLOW;
  const share = ALIGN_SHARES[align];
  const room = (side: 'left' | 'right', wanted: number): number =>
    wanted > 0 ? Math.min(wanted, cell.freeRoom(side, wanted) + (isDense ? padding / 2 : 0)) : 0;
  const left = room('left', excess * share);
  const right = room('right', align === 'center' ? excess - left : excess * (1 - share));
  return { left, right };
}

export function layOutText(cell: StyledText, setting: TextSetting): TextBlock {
  const { box, look, value, lettering } = cell;
  const align = look.rotation === 'stacked' ? (sideOf(look) ?? 'center') : lettering.align;
  const indent = align === 'center' ? 0 : indentOf(look, setting);
  const room = Math.max(0, box.width - indent);
  const isText = typeof value === 'string';
  const degrees = typeof look.rotation === 'number' ? look.rotation : 0;
  const isOneLine = !(isText && isWrapped(look)) && !look.rotation;
  const isShrunk = look.shrink === true && isOneLine;
  let { text } = cell;
  if (typeof value === 'number' && !isShrunk && !look.rotation) text = fitNumber(cell, value, room, setting);
  if (look.align === 'fill') text = text.repeat(clamp(Math.floor(room / setting.fonts.of(look).width(text)), 1, 500));
  const styled = text === cell.text ? cell : { ...cell, text };
  let rich = richTextOf(styled, setting);
  if (degrees !== 0) return turned(rich, cell, degrees, setting);

  const excess = isOneLine ? rich.width(0, rich.text.length) - room : 0;
  if (isShrunk && excess > 0) rich = richTextOf(styled, setting, room / (room + excess));
  const overflow =
    isText && !isShrunk && look.align !== 'fill' ? overflowOf(cell, excess, align, setting) : NO_OVERFLOW;
  const width = room + overflow.left + overflow.right + 0.01;
  const stretches = isOneLine ? [[0, rich.text.length] as const] : linesIn(rich, look, width, box.height);
  const lines = stretches.map((stretch) => [stretch, lineOf(rich, stretch, width, setting)] as const);
  const height = Math.min(rich.height(stretches), box.height);
  const x = (align === 'left' ? indent : 0) - overflow.left;
  const place = { x, y: topOf(height, cell, setting), width, height };
  const lead = text === cell.text && excess < 0 ? (cell.lead?.length ?? 0) : 0;
  const part = (stretch: Stretch, side: Align): Piece[] =>
    stack(rich, [[stretch, lineOf(rich, stretch, width, setting)]], place, side);
  const pieces =
    lead > 0 ? [...part([0, lead], 'left'), ...part([lead, text.length], 'right')] : stack(rich, lines, place, align);
  const block = { pieces, overflow, isTooTall: rich.size(stretches[0]) > box.height + 1 };
  const last = pieces.at(-1);
  if (!last || !String(last.lettering.underline).endsWith('Accounting')) return block;
  const y = Math.min(box.height - 3, last.baseline + rich.size(stretches[0]) / 4);
  const bare = pieces.map((piece) => ({ ...piece, lettering: { ...piece.lettering, underline: false } }));
  return { ...block, pieces: bare, rule: { y, lettering: last.lettering } };
}

export function paintText(
  draw: DrawingContext,
  { pieces, turn, isTooTall, overflow, rule }: TextBlock,
  box: Rect,
): void {
  const left = draw.left(box.x, box.width);
  const write = (x: number, y: number): void => {
    for (const piece of pieces) draw.write(piece.text, x + piece.x, y + piece.baseline, piece.lettering, piece.room);
  };
  if (rule) draw.underline(rule.lettering, left, box.y + rule.y, box.width);
  if (turn) {
    draw.isolate(() => {
      draw.context.translate(left + turn.x, box.y + turn.y);
      draw.context.rotate(turn.angle);
      write(0, 0);
    });
  } else if (isTooTall) {
    draw.clip(inset(box, -Math.max(overflow.left, overflow.right)), () => write(left, box.y));
  } else {
    write(left, box.y);
  }
}
