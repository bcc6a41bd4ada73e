import type { Screen } from '../../../src/controller/view/screen.js';
import type { Column } from '../../../src/store/tables/table.js';
import { safeUrl } from '../../../src/values/safe-url.js';
import { isFromFile } from '../canvas/cell-text.js';
import { BUTTON_WIDTH, CELL_PADDING } from '../canvas/frame.js';
import type { CellType, PaintedCell, Pen } from './cell-type.js';

const CHECKBOX_SIZE = 16;

/** A spreadsheet file shows TRUE and FALSE as text, and Space still switches them. */
const toggle: CellType = {
  hit: () => false,
  click(cell) {
    if (cell.formula !== undefined || (cell.value !== null && typeof cell.value !== 'boolean')) return false;
    return cell.setValue(!cell.value);
  },
};

const checkbox: CellType = {
  ...toggle,
  draw({ value, colors }: PaintedCell, { draw, rect: { x, y, width, height } }: Pen) {
    if (typeof value !== 'boolean') return false;
    const size = CHECKBOX_SIZE;
    const place = { x: x + (width - size) / 2, y: y + (height - size) / 2, width: size, height: size };
    return draw.stamp(value ? 'checked' : 'unchecked', place, (own, box) => {
      if (!value) return own.outline(colors.muted, box, { radius: 4 });
      own.fill(colors.accent, box, 4);
      own.icon('check', colors['on-accent'], box);
    });
  },
  hit: ({ value, width, height, isEditable }, { x, y }) =>
    isEditable &&
    typeof value === 'boolean' &&
    Math.max(Math.abs(x - width / 2), Math.abs(y - height / 2)) <= CHECKBOX_SIZE / 2 + 2,
};

const tints = new Map<string, string | undefined>();

/** Light enough for the theme's text to be read on it. The canvas would ignore a colour that is none, and keep its last. */
function tintOf(color: string): string | undefined {
  if (!tints.has(color))
    tints.set(color, CSS.supports('color', color) ? `color-mix(in srgb, ${color} 28%, transparent)` : undefined);
  return tints.get(color);
}

const select: CellType = {
  draw({ text, option, colors }: PaintedCell, { draw, rect, lettering }: Pen) {
    const { theme } = draw;
    const measurer = theme.measurer(lettering.face);
    const fitted = measurer.fit(text, rect.width - 3 * CELL_PADDING - BUTTON_WIDTH / 2);
    const height = Math.min(rect.height - 4, theme.lineHeight + 4);
    const width = measurer.width(fitted) + 2 * CELL_PADDING;
    const pill = { x: rect.x + CELL_PADDING / 2 + 1, y: rect.y + (rect.height - height) / 2, width, height };
    draw.fill((option?.color && tintOf(option.color)) || colors.hover, pill, height / 2);
    draw.text(fitted, pill, { ...lettering, align: 'center' });
  },
  measure: ({ textWidth }) => textWidth + 2 * CELL_PADDING + 2 + BUTTON_WIDTH,
  hit: ({ width, isRtl, isActive, isEditable }, { x }) =>
    isActive && isEditable && (isRtl ? x : width - x) <= BUTTON_WIDTH,
  click: (cell, point) => point !== undefined && cell.openEditor(),
};

const urlOf = (value: unknown): string | undefined => (typeof value === 'string' ? safeUrl(value) : undefined);

/** An address that isn't http, https or mailto is plain text. */
const link: CellType = {
  draw({ value, text, colors }: PaintedCell, { draw, rect, lettering }: Pen) {
    if (!urlOf(value)) return false;
    const box = { ...rect, x: rect.x + CELL_PADDING, width: rect.width - 2 * CELL_PADDING };
    const fitted = draw.theme.measurer(lettering.face).fit(text, box.width);
    return draw.text(fitted, box, { ...lettering, color: colors.accent, align: draw.startSide, underline: true });
  },
  hit: ({ value, width, textWidth, isRtl }, { x }) =>
    (isRtl ? width - x : x) <= Math.min(CELL_PADDING + textWidth, width - CELL_PADDING) && urlOf(value) !== undefined,
  click({ value }) {
    const url = urlOf(value);
    return url !== undefined && window.open(url, '_blank', 'noopener,noreferrer');
  },
};

/** The type of a column's cells as far as the grid itself says. */
export function builtInTypeOf({ sheet }: Screen, { type, cell }: Column): CellType | undefined {
  if (cell === 'link') return link;
  if (type === 'boolean') return isFromFile(sheet) ? toggle : checkbox;
  return type === 'select' ? select : undefined;
}

export const hostTypeOf = ({ cell }: Column): CellType | undefined => (typeof cell === 'object' ? cell : undefined);

/** The type that answers for one member: the host's if it has that, else the grid's. */
export function typeWith(member: keyof CellType, screen: Screen, column: Column): CellType | undefined {
  return [hostTypeOf(column), builtInTypeOf(screen, column)].find((type) => type?.[member]);
}
